package match

import (
	"time"
)

// Contest gives each member of a server one try, on tiles of their own, until it closes.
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
	if mode == ModeEvent {
		e := &s.Event
		return Contest{Mode: mode, Game: e.ID, Size: e.Size, Cap: MoveLimit(e.Size, e.Cap), Closes: e.Closes}, e.ID != 0 && e.End != Cancelled
	}
	today := s.Calendar.Day(now)
	return Contest{Mode: mode, Day: today, Size: policy.Size, Cap: policy.Cap, Closes: s.Calendar.Start(today + 1)}, mode == ModeDaily
}

// Closed reports whether the contest's time has run out.
func (c *Contest) Closed(now time.Time) bool { return passed(c.Closes, now) }

// Includes reports whether a game is somebody's try at the contest.
func (c *Contest) Includes(game Summary) bool {
	return game.Mode == c.Mode && (game.ID == c.Game || c.Game == 0 && game.Deadline.Equal(c.Closes))
}
