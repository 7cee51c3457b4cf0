package match

import "time"

// Mode is the kind of a game. Its number is stored.
type Mode uint8

// The modes.
const (
	ModeSolo    Mode = iota
	ModeDaily        // one try a day
	ModeDuel         // two players on one seed
	ModeSandbox      // a position taken from a review
	ModeEvent        // one try at an admin's event
	ModePuzzle       // one try at a day's puzzle
	ModeRelay        // one member's moves on the server's shared board
)

// Policy holds a mode's constants, and the traits that several modes share. Code that means one mode
// asks for that mode.
type Policy struct {
	// Name stands for the mode in keys and exports, so it never changes.
	Name string
	// Title is the key of the message that heads a game's card, which may use its Size, its Day, and the Number of that day's puzzle.
	Title string
	// Rules is the key of the line that a player's first game of the mode opens with; empty for none.
	Rules string

	// How a game is dealt.

	// Contest games are one try against rivals, until a deadline.
	Contest bool
	// Size is the board's, if neither the player nor an admin chooses it.
	Size int
	// Cap is the number of moves after which every game of the mode ends; 0 for none.
	Cap int
	// NoSpawns games get no new tiles.
	NoSpawns bool
	// A timed game ends after MoveTime without a move, or TotalTime in all. Both are 0 for any other.
	MoveTime, TotalTime time.Duration

	// What it counts toward.

	// Stats says whether it adds to the player's games, wins and top tile.
	Stats bool
	// Streak says whether playing it extends the player's daily streak.
	Streak bool
	// Chart is the key of the caption for a chart of its scores in the stats; empty for no chart.
	Chart string

	// How many of its games are kept.

	// Scratch games have a quota of their own, so they push no other game out. Replay and review skip them.
	Scratch bool
	// Kept is how many finished games of a scratch mode a player keeps, and how many under way.
	Kept int

	// What its board offers.

	// Aids are undo, hints and fast-forward.
	Aids bool
	// Standings are the Share and Standings buttons of a finished game.
	Standings bool
}

var policies = [...]Policy{
	ModeSolo: {
		Name: "solo", Title: "title.solo", Rules: "rules.solo",
		Stats: true, Chart: "stats.chart",
		Aids: true,
	},
	ModeDaily: {
		Name: "daily", Title: "title.daily", Rules: "rules.daily",
		Contest: true, Size: DailySize,
		Stats: true, Streak: true, Chart: "stats.daily_chart",
		Standings: true,
	},
	// A duel stays out of the stats, where the rival could read its score.
	ModeDuel: {
		Name: "duel", Title: "title.duel", Rules: "rules.duel",
		Contest: true,
	},
	ModeSandbox: {
		Name: "sandbox", Title: "title.sandbox",
		Scratch: true, Kept: 3,
		Aids: true,
	},
	ModeEvent: {
		Name: "event", Title: "title.event", Rules: "rules.event",
		Contest:   true,
		Stats:     true,
		Standings: true,
	},
	ModePuzzle: {
		Name: "puzzle", Title: "title.puzzle",
		NoSpawns: true,
		Scratch:  true, Kept: 2 * PuzzleTries,
	},
	ModeRelay: {
		Name: "relay", Title: "title.relay",
		Size: DefaultSize, Cap: 20, MoveTime: 2 * time.Minute, TotalTime: 10 * time.Minute,
		Scratch: true, Kept: 1,
	},
}

// Valid reports whether this release knows the mode.
func (m Mode) Valid() bool { return int(m) < len(policies) }

// Policy returns the mode's constants and traits.
func (m Mode) Policy() Policy { return policies[m] }

// Board sizes that the modes prescribe.
const (
	DefaultSize     = 4
	DailySize       = 3
	DefaultDuelSize = 3
	MaxDuelSize     = 4
)
