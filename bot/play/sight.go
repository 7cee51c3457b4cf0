package play

import (
	"time"

	"twenty48/engine/match"
)

// displayTime is the longest that a healthy display takes to show a move.
const displayTime = 1500 * time.Millisecond

// Sight is what a player could see of a board when they pressed. The zero value is a board that is up to date.
type Sight struct {
	// Moves is the count that the message showed, if Known.
	Moves int
	Known bool
	// Doubted is set if a write or an edit has failed, and the message has not been painted since.
	Doubted bool
}

// blind reports whether a press was made on a position that a failure has kept from the player.
// A press that is merely ahead of a healthy display is not blind.
func (s Sight) blind(m *match.Match, now time.Time) bool {
	if !s.Known {
		return s.Doubted
	}
	return s.Moves != m.Game.Moves && (s.Doubted || now.Sub(m.Changed()) > displayTime)
}
