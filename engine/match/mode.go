package match

// Mode is the kind of a game. Its number is stored.
type Mode uint8

// The modes.
const (
	Solo        Mode = iota
	Daily            // one game a day on the server's shared seed
	Duel             // two players on one seed
	Sandbox          // a position taken from a review
	ServerEvent      // one game on the seed of an admin's event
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
)

// Policy is all that tells one mode from another. Every mode takes the same path through a move.
type Policy struct {
	Name string
	// Title is the key of the message that heads a game's card, which may use its Size and its Day.
	Title   string
	Ranking Ranking
	// Contest games share a seed with rivals, so they stay secret until the contest closes.
	Contest bool
	// Aids are undo, hints and fast-forward.
	Aids bool
	// Restart is the New button, which deals a game of the mode RestartsAs.
	Restart    bool
	RestartsAs Mode
	// Scratch games are not the player's history: few are kept, and none counts as the last game.
	Scratch bool
}

var policies = [...]Policy{
	Solo:        {Name: "solo", Title: "title.solo", Ranking: Leaderboards, Aids: true, Restart: true, RestartsAs: Solo},
	Daily:       {Name: "daily", Title: "title.daily", Ranking: DailyStandings, Contest: true},
	Duel:        {Name: "duel", Title: "title.duel", Ranking: DuelResult, Contest: true},
	Sandbox:     {Name: "sandbox", Title: "title.sandbox", Ranking: Nowhere, Aids: true, Scratch: true},
	ServerEvent: {Name: "event", Title: "title.event", Ranking: EventStandings, Contest: true},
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
