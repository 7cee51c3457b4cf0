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

// EventFormats lists the formats on offer. cmd/strength measures how well their results follow skill.
func EventFormats() []EventFormat {
	return []EventFormat{
		{"format.quick", "format.quick_about", 3, MaxEventMoves},
		{"format.standard", "format.standard_about", 4, 800},
		{"format.long", "format.long_about", 4, MaxEventMoves},
	}
}

// MoveLimit is how many moves an event of a size and cap allows, or 0 for no limit.
// On 3×3 and 4×4, a cap of [MaxEventMoves] means no limit.
func MoveLimit(size, limit int) int {
	if limit == MaxEventMoves && size <= DefaultSize {
		return 0
	}
	return limit
}

// ErrEventOpen refuses a second event while one runs.
var ErrEventOpen = errors.New("an event is running")

// EventEnd is how an event comes to its end. Its number is stored.
type EventEnd uint8

// The ways in which an event ends.
const (
	OnTime EventEnd = iota
	Early
	Cancelled
)

// Valid reports whether this release knows the value.
func (e EventEnd) Valid() bool { return e <= Cancelled }

// Event is a contest that an admin opened. [Server] holds the latest one, and package season the last few that closed.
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

// EventLeaderboard is the standings of a server's latest event.
func EventLeaderboard() Leaderboard { return Leaderboard{Span: OneEvent} }

// OpenEvent makes an event the latest, and returns the leaderboards to empty. Doing it twice changes nothing.
func (s *Server) OpenEvent(event Event) ([]Leaderboard, error) {
	switch {
	case s.Event.ID == event.ID:
		return nil, nil
	case s.Event.Running(event.Opens):
		return nil, ErrEventOpen
	}
	s.Event = event
	return []Leaderboard{EventLeaderboard()}, nil
}

// CloseEvent ends an event before its time, if it is still running, and returns the leaderboards to empty.
func (s *Server) CloseEvent(id GameID, end EventEnd, now time.Time) []Leaderboard {
	if s.Event.ID != id || !s.Event.Running(now) {
		return nil
	}
	if s.Event.Closes, s.Event.End = now, end; end == Cancelled {
		return []Leaderboard{EventLeaderboard()}
	}
	return nil
}

// deadline is when a game's contest closes. For an event that ended early, that is sooner than the
// deadline stored with the game.
func (s *Server) deadline(id GameID, mode Mode, stored time.Time) time.Time {
	switch {
	case mode != ModeEvent:
		return stored
	case s.Event.ID == id:
		return s.Event.Closes
	case s.Event.Opens.Before(stored):
		return s.Event.Opens
	default:
		return stored
	}
}

// Past reports whether a game is finished, or its contest has closed. An event may have closed early.
func (s *Server) Past(game Summary, now time.Time) bool {
	game.Deadline = s.deadline(game.ID, game.Mode, game.Deadline)
	return game.past(now)
}

// KeptEvents is how many closed events keep their standings.
const KeptEvents = 5
