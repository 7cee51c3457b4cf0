package match

// TrivialMoves is how many moves make a game worth looking back on, if it was left before its end.
const TrivialMoves = 20

// Trivial reports whether the game was left before it came to anything.
func (m *Match) Trivial() bool { return m.Game.Moves < TrivialMoves && !m.Game.Over() }

// ChosenBy is the way in which a game was picked for a replay or a review.
type ChosenBy uint8

// The ways.
const (
	ByName    ChosenBy = iota // its own button was pressed
	ByRecord                  // it holds the player's record
	ByRecency                 // it is the newest that would do
)

// Choice is why a replay or a review shows one game and not another.
type Choice struct {
	By         ChosenBy
	PassedOver PassedOver
}

// PassedOver is the kinds of newer finished games that would not do.
type PassedOver struct {
	Sealed       *Match // the newest whose contest is still open
	Trivial      bool
	Scratch      bool
	OtherSize    bool // than the one asked for
	Unreviewable bool
}
