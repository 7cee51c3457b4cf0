package bot

import (
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

// Names for what has no route of its own, in logs and metrics.
const (
	unknownRoute      = "unknown"
	reactionRoute     = "reaction"
	refreshRoute      = "refresh"
	duelCardRoute     = "duel card"
	autocompleteRoute = "autocomplete"
)

// handler either arranges an answer, or returns an error that is then explained to the player.
type handler func(*bot, context.Context, *request) error

// permissions is a set of which a member needs any one. Zero lets everybody in.
type permissions int64

const (
	admins     permissions = discordgo.PermissionAdministrator | discordgo.PermissionManageServer
	moderators             = admins | discordgo.PermissionModerateMembers
)

// route is a handler, and the conditions under which it runs.
type route struct {
	handle handler
	needs  permissions
	anyone bool // may be clicked by others than the control's owner
	long   bool // gets longBudget in place of storeBudget, and holds up the user's other inputs meanwhile
	// offLane is for a handler that waits on Discord. It gets longBudget too, but runs beside the user's
	// other inputs, in order only with their other offLane routes. It must not touch their games.
	offLane bool
	// notIdempotent is for a handler that does not store the input's id, and so cannot detect a repeat.
	// It is skipped if another process has answered the same interaction.
	notIdempotent bool
}

var commandRoutes = map[string]route{
	"2048 play":        {handle: (*bot).openBoard},
	"2048 move":        {handle: (*bot).typeMoves},
	"2048 leaderboard": {handle: (*bot).leaderboard},
	"2048 stats":       {handle: (*bot).stats},
	"2048 daily":       {handle: turning(enter(match.ModeDaily))},
	"2048 event":       {handle: turning(enter(match.ModeEvent))},
	"2048 duel":        {handle: (*bot).invite},
	"2048 puzzle":      {handle: turning((*bot).openPuzzle)},
	"2048 relay":       {handle: turning((*bot).postRelay)},
	"2048 hint":        {handle: (*bot).hintCommand},
	"2048 review":      {handle: turning((*bot).review)},
	"2048 replay":      {handle: (*bot).replay},
	"2048 settings":    {handle: (*bot).settings},
	"2048 export":      {handle: (*bot).export},
	"2048 forget":      {handle: (*bot).askForget},
	"2048 help":        {handle: (*bot).quickStart},

	"Duel at 2048":  {handle: onMember("opponent", (*bot).invite)},
	"Stats at 2048": {handle: onMember("user", (*bot).stats)},

	"2048-admin remove":   {handle: askAbout((*render.Printer).AskRemove), needs: moderators},
	"2048-admin block":    {handle: askAbout((*render.Printer).AskBlock), needs: moderators},
	"2048-admin unblock":  {handle: (*bot).unblock, needs: moderators, notIdempotent: true},
	"2048-admin event":    {handle: (*bot).manageEvent, needs: moderators, offLane: true},
	"2048-admin results":  {handle: results(readOptions), needs: admins, offLane: true, notIdempotent: true},
	"2048-admin reset":    {handle: (*bot).askReset, needs: admins},
	"2048-admin channels": {handle: (*bot).showChannels, needs: admins},
}

var panelRoute = route{handle: results(readControl), needs: admins, offLane: true, notIdempotent: true}

// formRoutes serve the submission of a modal, which has the custom id of the button that opened it.
var formRoutes = map[render.Verb]route{
	render.VerbResultsZone: {handle: results(readZoneForm), needs: admins, offLane: true, notIdempotent: true},
}

var controlRoutes = map[render.Verb]route{
	render.VerbLeft:    {handle: arrow(engine.Left)},
	render.VerbUp:      {handle: arrow(engine.Up)},
	render.VerbDown:    {handle: arrow(engine.Down)},
	render.VerbRight:   {handle: arrow(engine.Right)},
	render.VerbForward: {handle: (*bot).fastForward},
	render.VerbUndo:    {handle: (*bot).undo},
	render.VerbUndoYes: {handle: (*bot).undo},
	render.VerbHint:    {handle: (*bot).hint},
	render.VerbHintYes: {handle: (*bot).hint},
	render.VerbNew:     {handle: (*bot).restart},
	render.VerbNewYes:  {handle: (*bot).restart},
	render.VerbKeep:    {handle: turning((*bot).redraw)},

	render.VerbPlay:       {handle: (*bot).openBoard},
	render.VerbResume:     {handle: turning((*bot).resume)},
	render.VerbCommands:   {handle: (*bot).listCommands},
	render.VerbHintGame:   {handle: (*bot).hintCommand},
	render.VerbReview:     {handle: turning((*bot).review)},
	render.VerbReviewMove: {handle: turning((*bot).reviewMove)},
	render.VerbWatch:      {handle: (*bot).replayDaily},
	render.VerbReplay:     {handle: turning((*bot).replayEnded)},
	render.VerbTry:        {handle: (*bot).tryFrom},
	render.VerbStandings:  {handle: turning((*bot).contestStandings)},
	render.VerbShare:      {handle: turning((*bot).shareResult)},
	render.VerbPrevious:   {handle: (*bot).turnPage, anyone: true},
	render.VerbPeriod:     {handle: (*bot).turnPage, anyone: true},
	render.VerbSize:       {handle: (*bot).turnPage, anyone: true},
	render.VerbNext:       {handle: (*bot).turnPage, anyone: true},

	render.VerbDaily:     {handle: turning(enter(match.ModeDaily))},
	render.VerbEvent:     {handle: turning(enter(match.ModeEvent))},
	render.VerbReviewDay: {handle: turning((*bot).reviewDay)},
	render.VerbPlayWeek:  {handle: (*bot).openForWeek},
	render.VerbRemind:    {handle: (*bot).remind, offLane: true, notIdempotent: true},
	render.VerbRanking:   {handle: (*bot).turnPage},

	render.VerbPuzzle:      {handle: turning((*bot).openPuzzle)},
	render.VerbRetry:       {handle: (*bot).retryPuzzle},
	render.VerbRetryYes:    {handle: (*bot).retryPuzzle},
	render.VerbSolution:    {handle: turning((*bot).showSolution)},
	render.VerbAnother:     {handle: turning((*bot).anotherPuzzle)},
	render.VerbSharePuzzle: {handle: turning((*bot).sharePuzzle)},

	render.VerbRelay:        {handle: turning((*bot).postRelay)},
	render.VerbTurn:         {handle: turning((*bot).takeTurn)},
	render.VerbTurnOnCard:   {handle: turning((*bot).takeTurn)},
	render.VerbRelayRefresh: {handle: turning((*bot).refreshRelay)},
	render.VerbRelayReplay:  {handle: (*bot).replayRelay},

	render.VerbAccept:  {handle: turning((*bot).answerDuel)},
	render.VerbDecline: {handle: (*bot).answerDuel},
	render.VerbDuel:    {handle: turning((*bot).playDuel)},
	render.VerbRefresh: {handle: (*bot).playDuel},
	render.VerbRematch: {handle: (*bot).rematch},
	render.VerbResult:  {handle: turning((*bot).duelResult)},

	render.VerbControls: {handle: (*bot).chooseSetting},
	render.VerbPrivacy:  {handle: (*bot).chooseSetting},
	render.VerbTheme:    {handle: (*bot).chooseSetting},
	render.VerbLanguage: {handle: (*bot).chooseSetting},

	render.VerbSetup:           {handle: results(readOptions), needs: admins, offLane: true},
	render.VerbResultsChannel:  panelRoute,
	render.VerbResultsRole:     panelRoute,
	render.VerbResultsWinner:   panelRoute,
	render.VerbResultsLanguage: panelRoute,
	render.VerbResultsHour:     panelRoute,
	render.VerbResultsPing:     panelRoute,
	render.VerbResultsPage:     panelRoute,
	render.VerbResultsOn:       panelRoute,
	render.VerbResultsOff:      panelRoute,
	render.VerbResultsZone:     {handle: (*bot).askZone, needs: admins},

	render.VerbCancel:      {handle: (*bot).cancel},
	render.VerbForget:      {handle: (*bot).forget, long: true, notIdempotent: true},
	render.VerbReset:       {handle: (*bot).reset, needs: admins, long: true, notIdempotent: true},
	render.VerbChannels:    {handle: (*bot).limitChannels, needs: admins},
	render.VerbAnywhere:    {handle: (*bot).limitChannels, needs: admins},
	render.VerbRemove:      {handle: (*bot).removeScores, needs: moderators, long: true},
	render.VerbBlock:       {handle: (*bot).block, needs: moderators, long: true},
	render.VerbOpenEvent:   {handle: (*bot).openFormat, needs: moderators, offLane: true},
	render.VerbEndEvent:    {handle: closeEvent(match.Early, "notice.event_ended"), needs: moderators},
	render.VerbCancelEvent: {handle: closeEvent(match.Cancelled, "notice.event_cancelled"), needs: moderators},
}

// Routes names all that the bot serves, for the benchmark that must cover it: each command with a
// slash before it, each control by its verb, and each form by its verb and " form".
func Routes() (names []string) {
	for command := range commandRoutes {
		names = append(names, "/"+command)
	}
	for verb := range controlRoutes {
		names = append(names, string(verb))
	}
	for verb := range formRoutes {
		names = append(names, string(verb)+" form")
	}
	slices.Sort(names)
	return names
}
