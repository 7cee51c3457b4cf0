package match

import "time"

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
	// Language is the one that the player has chosen, and Locale the one that Discord has told.
	Language, Locale Locale

	Blocked     bool   // the player is, from the server's rankings
	PastWeek    bool   // a ranked solo game is too old for this week's leaderboard
	EventName   string // of an event's game, while that event is kept; empty if it has none
	FirstOfMode bool   // the game has not begun, and the player has played no kept game of its mode
	PastEvent   bool   // a later event has taken over the standings that the game was on
	EventEnd    EventEnd

	Puzzle PuzzleMark // of a puzzle's try: how the player stands with that puzzle

	// Of a finished game: whether it holds the player's record, and their place on its table.
	Record        bool
	Rank, Players int
	League        Standing // after a daily game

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

// DailyResult is how a player did in a daily game or an event. Its game has no moves if they did not play.
type DailyResult struct {
	Match     Match
	Name      string
	Streak    int // as it stood on the game's day; 0 if that is no longer known
	Standings Page
	Next      time.Time // when the contest closes; zero if it has
	Event     Event     // zero for a daily game
	League    Standing  // in the week of a daily game
	// Expired says that the standings are no longer kept.
	Expired bool
}

// Standing is a player's place on a table. Rank 0 means not listed.
type Standing struct{ Rank, Players int }

// WeekReport is how a server's week went.
type WeekReport struct {
	Monday    Day
	League    Page
	Champions []Champion // at each size
	Players   int        // on any of the week's tables
	Role      RoleID
	Holders   []Champion // of the role
}

// Stats sums up a player in one scope.
type Stats struct {
	Scope  Scope
	Player Player
	Ranks  map[int]int // all-time rank by size
	Duels  DuelRecord
	At     time.Time
	Today  Day // by the server's calendar
	Titles int
	Relay  RelayRecord
	Recent []Match // the games of [Player.RecentGames] that no reset has struck off
}

// Champion is a title with its holder's name.
type Champion struct {
	Title
	Player string
}

// ChampionsPage is one page of a server's titles, newest first.
type ChampionsPage struct {
	Number, Pages int
	Champions     []Champion
	Own           int // the reader's titles
}
