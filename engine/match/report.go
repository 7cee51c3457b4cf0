package match

import (
	"time"

	"twenty48/engine"
)

// Effect is what an input did to a game.
type Effect uint8

// The effects.
const (
	Shown   Effect = iota // nothing changed but, perhaps, the live message
	Dealt                 // a new game began
	Resumed               // an unfinished game moved to this message
	Moved                 // tiles were moved, or tried to be
	Typed                 // as Moved, by typing
	Undone                // a move was taken back
	NothingToUndo
	Hinted    // the game no longer counts, and a hint is due
	Forwarded // a fast-forward ran
	MovedOn   // the message shows a later game by now
	AsksNew   // the next three wait for the player to confirm
	AsksUndo
	AsksHint
)

// Asks reports whether the effect is a question.
func (e Effect) Asks() bool { return e == AsksNew || e == AsksUndo || e == AsksHint }

// Outcome is a game after an input, with all that it takes to show it.
type Outcome struct {
	Match   Match
	View    View // the message to show it in
	Effect  Effect
	Tried   int  // moves asked for
	Moved   int  // moves that changed the board
	Gained  int  // points from those moves
	JustWon bool // this input made the game's first 2048

	Name  string
	Best  int // the player's record at this size
	Theme Theme

	// Of a finished game: whether it holds the player's record, and their place on its table.
	Record        bool
	Rank, Players int

	WantedReactions bool        // the player asked for reactions, whether or not View has them
	PublicOnlyIn    []ChannelID // set if a board is private only because of where it is
}

// Recording is a game to be replayed or reviewed.
type Recording struct {
	LoggedMatch
	Name    string
	Theme   Theme
	Private bool // it was asked for where nothing may be public
	Choice  Choice
}

// DailyResult is how a player did in one daily game.
type DailyResult struct {
	Match     Match
	Name      string
	Streak    int // as it stood on the game's day; 0 if that is no longer known
	Standings Page
	Next      time.Time // when the next daily game begins; zero if it has
}

// Stats sums up a player in one scope.
type Stats struct {
	Scope  Scope
	Player Player
	Ranks  map[int]int // all-time rank by size
	Duels  DuelRecord
	At     time.Time
	Recent []Match // the games of [Player.RecentGames] that no reset has struck off
}

// Holdings is everything stored about one user.
type Holdings struct {
	User     UserID
	At       time.Time
	Settings Settings
	Scopes   []ScopeHoldings
	Damaged  []string // records that could not be read
}

// ScopeHoldings is everything stored about one user in one scope.
type ScopeHoldings struct {
	Scope      Scope
	Name       string
	Player     Player
	Games      []LoggedMatch
	Entries    map[Table]Entry
	Duels      []Challenge
	DuelRecord DuelRecord
}

// LoggedMatch is a game with its log.
type LoggedMatch struct {
	Match Match
	Log   engine.Log
}
