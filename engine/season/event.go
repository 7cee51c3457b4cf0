package season

import (
	"slices"
	"time"

	"twenty48/engine/match"
)

// ClosedEvent is one of a server's last events, and what is left to do about it.
type ClosedEvent struct {
	match.Event
	Slot       int // which of the kept leaderboards has its standings, from 1
	Posted     bool
	CardClosed bool      // its card no longer says that it is open
	Retry      time.Time // set after Discord refused the post or the card
}

// Leaderboard is the event's standings.
func (e *ClosedEvent) Leaderboard() match.Leaderboard {
	return match.Leaderboard{Span: match.OneEvent, Slot: e.Slot}
}

// Pause puts off the next try at the post and the card.
func (e *ClosedEvent) Pause(now time.Time) { e.Retry = nextTry(e.Closes, now) }

// KeepEvent adds an event that has closed, unless it is there. It takes the oldest one's slot if all are used.
func (s *Season) KeepEvent(event match.Event) {
	if s.Event(event.ID) != nil {
		return
	}
	posted := s.Posted.Event == event.ID // format 2 noted only this
	closed := ClosedEvent{Event: event, Slot: len(s.Events) + 1, Posted: posted, CardClosed: posted}
	if len(s.Events) >= match.KeptEvents {
		closed.Slot, s.Events = s.Events[0].Slot, s.Events[1:]
	}
	s.Events = append(s.Events, closed)
}

// Event finds a kept event, or returns nil.
func (s *Season) Event(id match.GameID) *ClosedEvent {
	if i := slices.IndexFunc(s.Events, func(e ClosedEvent) bool { return e.ID == id }); i >= 0 {
		return &s.Events[i]
	}
	return nil
}
