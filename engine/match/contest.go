package match

import (
	"errors"
	"time"
)

// Limits of an event.
const (
	MaxEventHours     = 168
	MinEventMoves     = 10
	MaxEventMoves     = 5000
	DefaultEventMoves = 300
	MaxEventName      = 40 // characters
)

// ErrEventOpen refuses a second event while one runs.
var ErrEventOpen = errors.New("an event is running")

// Contest is the same tiles for a whole server, with one try each until it closes.
// The daily game is a contest that repeats, and an event is one that an admin opens.
type Contest struct {
	Mode   Mode
	Game   GameID // the id of everybody's game; 0 if each has its own
	Day    Day    // of a daily game
	Size   int
	Cap    int // of moves; 0 for none
	Closes time.Time
}

// Contest is the server's current contest of a mode. For events that is the latest, open or not.
func (s *Server) Contest(mode Mode, now time.Time) (contest Contest, exists bool) {
	policy := mode.Policy()
	if policy.Schedule == ByAdmin {
		e := &s.Event
		return Contest{Mode: mode, Game: e.ID, Size: e.Size, Cap: e.Cap, Closes: e.Closes}, e.ID != 0 && e.End != Cancelled
	}
	today := s.Calendar.Day(now)
	return Contest{Mode: mode, Day: today, Size: policy.Size, Cap: policy.Cap, Closes: s.Calendar.Start(today + 1)}, policy.Schedule == EveryDay
}

// Closed reports whether the contest's time has run out.
func (c *Contest) Closed(now time.Time) bool { return passed(c.Closes, now) }

// Holds reports whether a game is somebody's try at the contest.
func (c *Contest) Holds(game Summary) bool {
	return game.Mode == c.Mode && (game.ID == c.Game || c.Game == 0 && game.Deadline.Equal(c.Closes))
}

// EventEnd is how an event comes to its end. Its number is stored.
type EventEnd uint8

// The ends of an event.
const (
	OnTime EventEnd = iota
	Early
	Cancelled
)

// Valid reports whether this release knows the end.
func (e EventEnd) Valid() bool { return e <= Cancelled }

// Event is a contest that an admin opened. A server keeps only its latest.
type Event struct {
	ID     GameID // 0 if there has been none
	Name   string
	Size   int
	Cap    int
	Opens  time.Time
	Closes time.Time
	End    EventEnd
	Card   Card // the channel is known from the start, the message once it is posted
}

// Running reports whether the event takes moves.
func (e *Event) Running(now time.Time) bool { return e.ID != 0 && !passed(e.Closes, now) }

// EventTable is the standings of a server's latest event.
func EventTable() Table { return Table{Span: OneEvent} }

// OpenEvent makes an event the latest, and returns the tables to empty. Doing it twice changes nothing.
func (s *Server) OpenEvent(event Event) ([]Table, error) {
	switch {
	case s.Event.ID == event.ID:
		return nil, nil
	case s.Event.Running(event.Opens):
		return nil, ErrEventOpen
	}
	s.Event = event
	return []Table{EventTable()}, nil
}

// CloseEvent ends an event before its time, if it is still running, and returns the tables to empty.
func (s *Server) CloseEvent(id GameID, end EventEnd, now time.Time) []Table {
	if s.Event.ID != id || !s.Event.Running(now) {
		return nil
	}
	if s.Event.Closes, s.Event.End = now, end; end == Cancelled {
		return []Table{EventTable()}
	}
	return nil
}

// deadline is when a game's contest closes, which for an event may be sooner than it was dealt with.
func (s *Server) deadline(m *Match) time.Time {
	switch {
	case m.Mode.Policy().Schedule != ByAdmin:
		return m.Deadline
	case s.Event.ID == m.ID:
		return s.Event.Closes
	case s.Event.Opens.Before(m.Deadline):
		return s.Event.Opens
	default:
		return m.Deadline
	}
}
