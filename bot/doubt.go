package bot

import (
	"cmp"
	"time"

	"twenty48/bot/play"
	"twenty48/engine/match"
)

const (
	// stalledEdit is how long an edit may go unconfirmed before its message is doubted.
	stalledEdit = 1500 * time.Millisecond
	// frozenBoard is the same for a wait on rate limits, which up to then make a display slow, not wrong.
	frozenBoard = 15 * time.Second
	// clickTransit is the longest that a click takes from the player's screen to its lane.
	clickTransit = 3 * time.Second
)

// doubt is a time in which a failure may have kept a message from showing what is stored. It is
// remembered past its end, for the presses that were made in it and are still on their way.
type doubt struct {
	ended  time.Time  // zero while it lasts
	before play.Sight // what the message showed up to the end
	after  int        // the moves that it showed from then on
}

// doubt holds until the message has been painted.
func (p *painter) doubt(message match.MessageID) { p.doubts.Add(message, doubt{}) }

// endDoubt is called before the picture that ends it is noted as painted.
func (p *painter) endDoubt(message match.MessageID, shown *picture) {
	if d, doubted := p.doubts.Peek(message); !doubted || !d.ended.IsZero() {
		return
	}
	if last, _ := p.painted.Peek(message); shown == nil || shown.state == last.state {
		p.doubts.Remove(message) // the player has missed nothing
		return
	}
	p.doubts.Add(message, doubt{ended: time.Now(), before: p.doubtedSight(message), after: shown.state.moves})
}

func (p *painter) doubtedSight(message match.MessageID) play.Sight {
	last, known := p.painted.Peek(message)
	return play.Sight{Moves: last.state.moves, Known: known, Doubted: true}
}

// inDoubt reports whether a message is behind after a failure now. It needs the lock.
func (p *painter) inDoubt(message match.MessageID) bool {
	if d, doubted := p.doubts.Peek(message); doubted && d.ended.IsZero() {
		return true
	}
	l := p.behind[message]
	if l == nil {
		return false
	}
	stalled := !l.editBegan.IsZero() && time.Since(l.editBegan) > stalledEdit
	return stalled || time.Since(cmp.Or(l.failingSince, l.since)) > frozenBoard
}

// doubtsClick reports whether a click on a board that showed so many moves was made in a doubt.
func (p *painter) doubtsClick(message match.MessageID, moves int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	d, _ := p.doubts.Peek(message)
	return p.inDoubt(message) || time.Since(d.ended) < clickTransit && moves < d.after
}

// sightAt is what a board showed at a moment, for a tap, which does not tell. It is not known if
// this process has neither painted the message nor failed to.
func (p *painter) sightAt(message match.MessageID, moment time.Time) (sight play.Sight, known bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if d, _ := p.doubts.Peek(message); moment.Before(d.ended) {
		return d.before, true
	}
	if p.inDoubt(message) {
		return p.doubtedSight(message), true
	}
	return play.Sight{}, p.painted.Contains(message)
}

// found notes what a message shows that this process has not edited.
func (p *painter) found(message match.MessageID, shown state) {
	p.painted.ContainsOrAdd(message, lastEdit{state: shown})
}
