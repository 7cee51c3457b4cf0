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

// EventFormat is a board and a cap of moves that an admin is offered for an event.
type EventFormat struct {
	Name      string // the key of its label
	About     string // the key of its description
	Size, Cap int
}

// EventFormats lists the formats on offer. cmd/contests measures how well their results follow skill.
func EventFormats() []EventFormat {
	return []EventFormat{
		{"format.quick", "format.quick_about", 3, MaxEventMoves},
		{"format.standard", "format.standard_about", 4, 800},
		{"format.long", "format.long_about", 4, MaxEventMoves},
	}
}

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

// Event is a contest that an admin opened. The [Server] has the latest, and the [Season] the last few that closed.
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

// deadline is when a game's contest closes. For an event that ended early, that is sooner than the
// deadline stored with the game.
func (s *Server) deadline(id GameID, mode Mode, stored time.Time) time.Time {
	switch {
	case mode != ServerEvent:
		return stored
	case s.Event.ID == id:
		return s.Event.Closes
	case s.Event.Opens.Before(stored):
		return s.Event.Opens
	default:
		return stored
	}
}

// Past is [Summary.Past], and also knows of an event that ended early.
func (s *Server) Past(game Summary, now time.Time) bool {
	game.Deadline = s.deadline(game.ID, game.Mode, game.Deadline)
	return game.Past(now)
}

// KeptEvents is how many closed events keep their standings.
const KeptEvents = 5

// ClosedEvent is one of a server's last events, and what is left to do about it.
type ClosedEvent struct {
	Event
	Slot       int // which of the kept tables has its standings, from 1
	Posted     bool
	CardClosed bool      // its card no longer says that it is open
	Retry      time.Time // set after Discord refused the post or the card
}

// Table is the event's standings.
func (e *ClosedEvent) Table() Table { return Table{Span: OneEvent, Slot: e.Slot} }

// Pause puts off the next try at the post and the card.
func (e *ClosedEvent) Pause(now time.Time) { e.Retry = nextTry(e.Closes, now) }
