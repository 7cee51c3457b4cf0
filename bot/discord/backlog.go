package discord

import (
	"time"

	"github.com/bwmarrin/discordgo"
)

// timeToAnswer is the least that must be left of an interaction's three seconds to act on it.
const timeToAnswer = 250 * time.Millisecond

// backlog picks out the interactions that a resume brings too late. Their senders were told that
// they failed, and may have pressed on at a dead board, so they must not be played.
type backlog struct {
	replaying bool // between a resume and RESUMED
	// lag is how old the last live interaction seemed: mostly how far our clock is off Discord's.
	lag time.Duration
}

func (b *backlog) expired(interactionID string) bool {
	sent, err := discordgo.SnowflakeTimestamp(interactionID)
	if err != nil {
		return false
	}
	age := time.Since(sent)
	if !b.replaying {
		b.lag = age
	}
	return age-b.lag > answerWindow-timeToAnswer
}
