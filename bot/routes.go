package bot

import (
	"context"

	"twenty48/engine"
	"twenty48/render"
)

// Names for what has no route of its own, in logs and metrics.
const (
	unknownRoute  = "unknown"
	reactionRoute = "reaction"
	refreshRoute  = "refresh"
	duelCardRoute = "duel card"
)

// handler either arranges an answer, or returns an error that is then explained to the player.
type handler func(*bot, context.Context, *request) error

type route struct {
	handle handler
	admin  bool // needs Manage Server
	anyone bool // is not only for the control's owner
	long   bool // may take longer than the store's budget
	// destructive routes leave no mark of the input in the store, and must not run again in a second
	// process that hears it later.
	destructive bool
}

var commandRoutes = map[string]route{
	"2048 play":        {handle: (*bot).openBoard},
	"2048 move":        {handle: (*bot).typeMoves},
	"2048 leaderboard": {handle: (*bot).leaderboard},
	"2048 stats":       {handle: (*bot).stats},
	"2048 daily":       {handle: (*bot).daily},
	"2048 duel":        {handle: (*bot).invite},
	"2048 hint":        {handle: (*bot).hintLatest},
	"2048 review":      {handle: (*bot).review},
	"2048 replay":      {handle: (*bot).replay},
	"2048 settings":    {handle: (*bot).settings},
	"2048 export":      {handle: (*bot).export},
	"2048 forget":      {handle: (*bot).askForget},
	"2048 help":        {handle: (*bot).help},

	"2048-admin remove":   {handle: (*bot).removeScores, admin: true, long: true},
	"2048-admin reset":    {handle: (*bot).askReset, admin: true},
	"2048-admin channels": {handle: (*bot).showChannels, admin: true},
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
	render.VerbKeep:    {handle: (*bot).redraw},

	render.VerbPlay:      {handle: (*bot).openBoard},
	render.VerbReview:    {handle: (*bot).review},
	render.VerbReplay:    {handle: (*bot).replay},
	render.VerbTry:       {handle: (*bot).tryFrom},
	render.VerbStandings: {handle: (*bot).dailyStandings},
	render.VerbShare:     {handle: (*bot).shareDaily},
	render.VerbPrevious:  {handle: (*bot).turnPage, anyone: true},
	render.VerbNext:      {handle: (*bot).turnPage, anyone: true},

	render.VerbAccept:  {handle: (*bot).answerDuel},
	render.VerbDecline: {handle: (*bot).answerDuel},
	render.VerbDuel:    {handle: (*bot).playDuel},
	render.VerbRefresh: {handle: (*bot).refreshDuel},
	render.VerbResult:  {handle: (*bot).duelResult},

	render.VerbControls: {handle: (*bot).chooseSetting},
	render.VerbPrivacy:  {handle: (*bot).chooseSetting},
	render.VerbTheme:    {handle: (*bot).chooseSetting},

	render.VerbCancel:   {handle: (*bot).cancel},
	render.VerbForget:   {handle: (*bot).forget, long: true, destructive: true},
	render.VerbReset:    {handle: (*bot).reset, admin: true, destructive: true},
	render.VerbChannels: {handle: (*bot).limitChannels, admin: true},
	render.VerbAnywhere: {handle: (*bot).limitChannels, admin: true},
}
