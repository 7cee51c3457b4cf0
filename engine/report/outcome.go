// Package report holds the results that the use cases hand to package render.
package report

import "twenty48/engine/match"

// Effect is what an input did to a game.
type Effect uint8

// The effects.
const (
	Shown   Effect = iota // nothing changed but, perhaps, the live message
	Dealt                 // a new game began
	Resumed               // an unfinished game was redrawn in this message, and nothing moved
	Moved                 // tiles were moved, or tried to be
	Typed                 // as Moved, by typing
	Undone                // a move was taken back
	NothingToUndo
	Hinted    // the game no longer counts, and a hint is due
	Forwarded // a fast-forward ran
	MovedOn   // the message shows a later game by now
	AsksNew   // the player must confirm a new game
	AsksUndo  // the player must confirm an undo
	AsksHint  // the player must confirm a hint
)

// Asks reports whether the effect is a question.
func (e Effect) Asks() bool { return e == AsksNew || e == AsksUndo || e == AsksHint }

// Outcome is a game after an input, with everything needed to show it.
type Outcome struct {
	Match   match.Match
	View    match.View // the message to show it in
	Effect  Effect
	Tried   int  // moves asked for
	Moved   int  // moves that changed the board
	Gained  int  // points from those moves
	JustWon bool // this input made the game's first 2048

	Name  string
	Best  int // the player's record at this size
	Theme match.Theme
	// Language is the one that the player has chosen, and Locale their language in Discord.
	Language, Locale match.Locale

	Blocked     bool   // an admin has blocked the player
	PastWeek    bool   // a ranked solo game is too old for this week's leaderboard
	EventName   string // of an event's game, while that event is kept; empty if it has none
	FirstOfMode bool   // the game has not begun, and the player has played no kept game of its mode
	PastEvent   bool   // a later event has taken over the standings that the game was on
	EventEnd    match.EventEnd

	Progress Puzzle // of a puzzle's try: the player's tries and result

	Chase match.Chase // of a ranked game under way: whom it can pass next

	// Of a finished game: whether it holds the player's record, and their place on its leaderboard.
	Record        bool
	Rank, Players int
	League        Standing // after a daily game

	WantedReactions bool              // the player asked for reactions, whether or not View has them
	PublicOnlyIn    []match.ChannelID // set if a board is private only because of where it is
}

// Share is a game that its player posts for others to see.
type Share struct {
	Outcome
	Streak int  // of daily games, as it stood on the game's day
	Open   bool // its contest can still be entered
}
