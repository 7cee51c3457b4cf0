package render

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"twenty48/engine"
	"twenty48/engine/match"
)

// Verb is what a button or a select does. Posted messages keep their verbs for ever, so none may
// be renamed or given another meaning.
type Verb string

// The verbs.
const (
	VerbLeft    Verb = "left"
	VerbUp      Verb = "up"
	VerbDown    Verb = "down"
	VerbRight   Verb = "right"
	VerbForward Verb = "forward"
	VerbUndo    Verb = "undo"
	VerbUndoYes Verb = "undo!"
	VerbHint    Verb = "hint"
	VerbHintYes Verb = "hint!"
	VerbNew     Verb = "new"
	VerbNewYes  Verb = "new!"
	VerbKeep    Verb = "keep"

	VerbPlay       Verb = "play"
	VerbResume     Verb = "resume"
	VerbCommands   Verb = "commands"
	VerbHintGame   Verb = "hintgame!"
	VerbReview     Verb = "review"
	VerbWatch      Verb = "watch"
	VerbReplay     Verb = "replay"
	VerbReviewMove Verb = "reviewmove"
	VerbTry        Verb = "try"
	VerbStandings  Verb = "standings"
	VerbShare      Verb = "share"
	VerbPrevious   Verb = "previous"
	VerbNext       Verb = "next"
	VerbPeriod     Verb = "period"
	VerbSize       Verb = "size"

	VerbDaily     Verb = "daily"
	VerbEvent     Verb = "event"
	VerbReviewDay Verb = "reviewday"
	VerbPlayWeek  Verb = "playweek"
	VerbRanking   Verb = "ranking"
	VerbRemind    Verb = "remind"

	VerbPuzzle      Verb = "puzzle"
	VerbRetry       Verb = "retry"
	VerbRetryYes    Verb = "retry!"
	VerbSolution    Verb = "solution"
	VerbAnother     Verb = "another"
	VerbSharePuzzle Verb = "sharepuzzle"

	VerbRelay        Verb = "relay"
	VerbTurn         Verb = "turn"
	VerbTurnOnCard   Verb = "cardturn"
	VerbRelayRefresh Verb = "relayrefresh"
	VerbRelayReplay  Verb = "relayreplay"

	VerbAccept  Verb = "accept"
	VerbDecline Verb = "decline"
	VerbDuel    Verb = "duel"
	VerbRefresh Verb = "refresh"
	VerbRematch Verb = "rematch"
	VerbResult  Verb = "result"

	VerbControls Verb = "controls"
	VerbPrivacy  Verb = "privacy"
	VerbTheme    Verb = "theme"
	VerbLanguage Verb = "language"

	// VerbSetup opens the results panel. The others are that panel's controls.
	VerbSetup           Verb = "setup"
	VerbResultsChannel  Verb = "postin"
	VerbResultsRole     Verb = "role"
	VerbResultsWinner   Verb = "rolefor"
	VerbResultsLanguage Verb = "postlanguage"
	VerbResultsZone     Verb = "zone"
	VerbResultsHour     Verb = "hour"
	VerbResultsPing     Verb = "ping"
	VerbResultsPage     Verb = "panel"
	VerbResultsOn       Verb = "on"
	VerbResultsOff      Verb = "off"

	VerbCancel      Verb = "cancel"
	VerbForget      Verb = "forget!"
	VerbReset       Verb = "reset!"
	VerbChannels    Verb = "channels"
	VerbAnywhere    Verb = "anywhere"
	VerbRemove      Verb = "remove!"
	VerbBlock       Verb = "block!"
	VerbOpenEvent   Verb = "open!"
	VerbEndEvent    Verb = "end!"
	VerbCancelEvent Verb = "void!"
)

var arrowVerbs = [...]Verb{engine.Left: VerbLeft, engine.Up: VerbUp, engine.Down: VerbDown, engine.Right: VerbRight}

// IsArrow reports whether the verb slides the tiles.
func (v Verb) IsArrow() bool { return slices.Contains(arrowVerbs[engine.Left:], v) }

// Control is what a custom id says. It holds all that its handler needs, so buttons outlive restarts.
type Control struct {
	Verb     Verb
	Server   match.ServerID // 0 for the owner's own scope
	Owner    match.UserID   // who alone may use it; 0 for anyone
	Game     match.GameID
	View     match.ViewID
	Controls match.Controls
	Size     int
	Period   match.Period
	Number   int          // which page, move or puzzle
	Cap      int          // of the moves of an event that an admin is offered
	Hours    int          // for which that event stays open; 0 for the default
	Player   match.UserID // whom an admin's question is about
	Day      match.Day    // of the daily game or the week that a post is about
	Choice   uint64       // the channel or role that an admin is offered to try again
}

const (
	controlVersion = "1"
	controlBase    = 36
	controlNumbers = 8
)

var errUnknownControl = errors.New("not a custom id of this bot")

// A custom id has eight numbers, and a control has more fields. No control uses two fields that share
// a place, and its verb says which one it uses.
var (
	playerInThirdPlace = []Verb{VerbRemove, VerbBlock, VerbWatch}
	choiceInThirdPlace = []Verb{VerbResultsChannel, VerbResultsRole, VerbResultsPing}
	dayInThirdPlace    = []Verb{VerbRanking}
	capInLastPlace     = []Verb{VerbOpenEvent}
	dayInLastPlace     = []Verb{VerbReviewDay}
)

func controlOf(ref match.GameRef) Control {
	return Control{Server: ref.Scope.Server, Owner: ref.User, Game: ref.ID}
}

// String is the custom id: the version, the verb, and the numbers in base 36 without trailing zeros.
func (c Control) String() string {
	all := [controlNumbers]uint64{
		uint64(c.Server), uint64(c.Owner), cmp.Or(uint64(c.Game), uint64(c.Player), c.Choice, uint64(c.Hours)), uint64(c.View),
		uint64(c.Controls), uint64(c.Size), uint64(c.Period), uint64(cmp.Or(c.Number, c.Cap)),
	}
	if c.Day != 0 && slices.Contains(dayInThirdPlace, c.Verb) {
		all[2] = uint64(c.Day)
	} else if c.Day != 0 {
		all[7] = uint64(c.Day)
	}
	numbers := all[:]
	for len(numbers) > 0 && numbers[len(numbers)-1] == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	id := append(append(make([]byte, 0, 100), controlVersion+":"...), c.Verb...)
	for _, n := range numbers {
		id = strconv.AppendUint(append(id, ':'), n, controlBase)
	}
	return string(id)
}

// ParseControl reads a custom id. It checks the numbers, and leaves the verb to the router.
func ParseControl(id string) (Control, error) {
	parts := strings.Split(id, ":")
	if len(parts) < 2 || len(parts) > 2+controlNumbers || parts[0] != controlVersion {
		return Control{}, errUnknownControl
	}
	limits := [controlNumbers]uint64{
		math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64,
		uint64(match.Reactions), engine.MaxSize, uint64(match.LastLeague), math.MaxInt32,
	}
	var n [controlNumbers]uint64
	for i, part := range parts[2:] {
		var err error
		if n[i], err = strconv.ParseUint(part, controlBase, 64); err != nil || n[i] > limits[i] {
			return Control{}, errUnknownControl
		}
	}
	c := Control{
		Verb: Verb(parts[1]), Server: match.ServerID(n[0]), Owner: match.UserID(n[1]), Game: match.GameID(n[2]), View: match.ViewID(n[3]),
		Controls: match.Controls(n[4]), Size: int(n[5]), Period: match.Period(n[6]), Number: int(n[7]),
	}
	switch {
	case slices.Contains(playerInThirdPlace, c.Verb):
		c.Player, c.Game = match.UserID(n[2]), 0
	case slices.Contains(choiceInThirdPlace, c.Verb):
		c.Choice, c.Game = n[2], 0
	case slices.Contains(dayInThirdPlace, c.Verb):
		c.Day, c.Game = match.Day(n[2]), 0
	case slices.Contains(dayInLastPlace, c.Verb):
		c.Day, c.Number = match.Day(n[7]), 0
	case slices.Contains(capInLastPlace, c.Verb):
		c.Cap, c.Hours, c.Number, c.Game = c.Number, int(n[2]), 0, 0
	}
	return c, nil
}
