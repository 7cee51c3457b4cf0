package match

import "time"

// Mode is the kind of a game. Its number is stored.
type Mode uint8

// The modes.
const (
	Solo        Mode = iota
	Daily            // one game a day on the server's shared seed
	Duel             // two players on one seed
	Sandbox          // a position taken from a review
	ServerEvent      // one game on the seed of an admin's event
	Puzzle           // one try at a day's puzzle
	RelayTurn        // one member's moves on the server's shared board
)

// Ranking says what a mode's scores count toward.
type Ranking uint8

// The rankings.
const (
	Nowhere Ranking = iota
	Leaderboards
	DailyStandings
	DuelResult
	EventStandings
	PuzzleRecord
	RelayProgress
)

// Ending is the tile that ends a game before its board does.
type Ending uint8

// The endings.
const (
	NoTile   Ending = iota
	NextTile        // the next above the top tile of its opening
	WinningTile
)

// Layout is what a board shows besides its tiles.
type Layout uint8

// The layouts.
const (
	ScoreLayout Layout = iota // the score and the player's best
	TriesLayout               // a puzzle's task, and the tries at it
	TurnLayout                // whether a turn would be kept
)

// Schedule says what opens a mode's games.
type Schedule uint8

// The schedules.
const (
	OnDemand     Schedule = iota // the player, at any time
	EveryDay                     // the server's calendar
	ByAdmin                      // the server's latest [Event]
	ByInvitation                 // an accepted [Challenge]
)

// Policy is a mode's row of the table that tells modes apart. Every mode takes the same path through
// a move: code asks the row a question, and never asks which mode it has.
type Policy struct {
	// Name stands for the mode in keys and exports, so it never changes.
	Name string
	// Title is the key of the message that heads a game's card, which may use its Size, its Day, and the Number of that day's puzzle.
	Title string
	// Rules is the key of the line that a player's first game of the mode opens with; empty for none.
	Rules string

	// How a game is dealt.

	Schedule Schedule
	// Contest games share a seed with rivals, so they stay secret until the contest closes.
	Contest bool
	// Size is the board's, if neither the player nor an admin chooses it.
	Size int
	// Cap is the number of moves after which every game of the mode ends; 0 for none.
	Cap int
	// NoSpawns games get no new tiles.
	NoSpawns bool
	EndsAt   Ending
	// A timed game ends after MoveTime without a move, or TotalTime in all. Both are 0 for any other.
	MoveTime, TotalTime time.Duration

	// What it counts toward.

	Ranking Ranking
	// Stats says whether it adds to the player's games, wins and top tile.
	Stats bool
	// Streak says whether playing it extends the player's daily streak.
	Streak bool
	// Chart is the key of the caption for a chart of its scores in the stats; empty for no chart.
	Chart string

	// How many of its games are kept.

	// Scratch games are not the player's history: they push no other game out, and none is "the last game".
	Scratch bool
	// Kept is how many finished games of a scratch mode a player keeps, and how many unfinished ones.
	Kept int

	// What its board offers.

	Layout Layout
	// Aids are undo, hints and fast-forward.
	Aids bool
	// Restart is the New button, which deals a game of the mode RestartsAs.
	Restart    bool
	RestartsAs Mode
	// Standings are the Share and Standings buttons of a finished game.
	Standings bool
}

var policies = [...]Policy{
	Solo: {
		Name: "solo", Title: "title.solo", Rules: "rules.solo",
		Ranking: Leaderboards, Stats: true, Chart: "stats.chart",
		Aids: true, Restart: true, RestartsAs: Solo,
	},
	Daily: {
		Name: "daily", Title: "title.daily", Rules: "rules.daily",
		Schedule: EveryDay, Contest: true, Size: DailySize,
		Ranking: DailyStandings, Stats: true, Streak: true, Chart: "stats.daily_chart",
		Standings: true,
	},
	// A duel stays out of the stats, where the rival could read its score.
	Duel: {
		Name: "duel", Title: "title.duel", Rules: "rules.duel",
		Schedule: ByInvitation, Contest: true,
		Ranking: DuelResult,
	},
	Sandbox: {
		Name: "sandbox", Title: "title.sandbox",
		Scratch: true, Kept: 3,
		Aids: true,
	},
	ServerEvent: {
		Name: "event", Title: "title.event", Rules: "rules.event",
		Schedule: ByAdmin, Contest: true,
		Ranking: EventStandings, Stats: true,
		Standings: true,
	},
	Puzzle: {
		Name: "puzzle", Title: "title.puzzle",
		NoSpawns: true, EndsAt: NextTile,
		Ranking: PuzzleRecord,
		Scratch: true, Kept: PuzzleTries,
		Layout: TriesLayout,
	},
	RelayTurn: {
		Name: "relay", Title: "title.relay",
		Size: DefaultSize, Cap: 20, EndsAt: WinningTile, MoveTime: 2 * time.Minute, TotalTime: 10 * time.Minute,
		Ranking: RelayProgress,
		Scratch: true, Kept: 1,
		Layout: TurnLayout,
	},
}

// Valid reports whether the mode has a row in the policy table.
func (m Mode) Valid() bool { return int(m) < len(policies) }

// Policy is the mode's row of the policy table.
func (m Mode) Policy() Policy { return policies[m] }

// Board sizes that the modes prescribe.
const (
	DefaultSize     = 4
	DailySize       = 3
	DefaultDuelSize = 3
	MaxDuelSize     = 4
)
