package match

import (
	"slices"
	"time"

	"twenty48/engine"
)

const (
	keptReactionBoards = 16
	// repeatWindow is how long an event that changes no reaction is taken for a repeat. After
	// that, it more likely follows an event that was missed while the bot was down.
	repeatWindow = 5 * time.Second
)

// ReactionBoard ties a message to its game, since a reaction carries no custom id.
type ReactionBoard struct {
	Message MessageID
	View    ViewID
	Game    GameID
	Held    uint8 // a bit for each direction whose arrow the owner has on the message
	Toggled time.Time
	Locale  Locale // the owner's, which a reaction does not tell
}

// Toggle notes that the owner added or removed an arrow, and reports whether that is news.
// Reactions have no id, but adds and removes alternate, so two alike in a row are one.
func (b *ReactionBoard) Toggle(direction engine.Direction, added bool, now time.Time) bool {
	held := b.Held &^ (1 << direction)
	if added {
		held |= 1 << direction
	}
	if held == b.Held && now.Sub(b.Toggled) < repeatWindow {
		return false
	}
	b.Held, b.Toggled = held, now
	return true
}

// ReactionBoard finds the board on a message, or returns nil.
func (p *Player) ReactionBoard(message MessageID) *ReactionBoard {
	if i := slices.IndexFunc(p.ReactionBoards, func(b ReactionBoard) bool { return b.Message == message }); i >= 0 {
		return &p.ReactionBoards[i]
	}
	return nil
}

// AddReactionBoard remembers a message, in place of the oldest if there are many.
func (p *Player) AddReactionBoard(board ReactionBoard) {
	p.ReactionBoards = newest(append(p.ReactionBoards, board), keptReactionBoards)
}

// RemoveReactionBoard forgets a message.
func (p *Player) RemoveReactionBoard(message MessageID) {
	p.ReactionBoards = slices.DeleteFunc(p.ReactionBoards, func(b ReactionBoard) bool { return b.Message == message })
}

// SetReactionGame notes that a view now shows another game.
func (p *Player) SetReactionGame(view ViewID, game GameID) {
	for i := range p.ReactionBoards {
		if p.ReactionBoards[i].View == view {
			p.ReactionBoards[i].Game = game
		}
	}
}
