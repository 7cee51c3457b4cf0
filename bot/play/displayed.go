package play

import (
	"time"

	"twenty48/engine/match"
)

// displayTime is the longest that an edit takes to show a move when nothing fails.
const displayTime = 1500 * time.Millisecond

// Displayed is what a player could see of a board when they pressed. The zero value is a board that is up to date.
type Displayed struct {
	// Moves is the count that the message showed, if Known.
	Moves int
	Known bool
	// Stale is set if the message is stale: a write or an edit has failed, and no edit has succeeded since.
	Stale bool
}

// outdated reports whether a failure has kept the current position from the player.
// It is false for a player whose reactions only run ahead of the edits.
func (d Displayed) outdated(m *match.Match, now time.Time) bool {
	if !d.Known {
		return d.Stale
	}
	return d.Moves != m.Game.Moves && (d.Stale || now.Sub(m.Changed()) > displayTime)
}
