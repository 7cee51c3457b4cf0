package match

import (
	"slices"
	"time"

	"twenty48/engine"
)

// MaxChannels is the most channels that public boards can be limited to.
const MaxChannels = 25

// Server is what a server's admins have set.
type Server struct {
	Channels []ChannelID // where boards may be public; empty means anywhere
	// SizeReset says when each size's leaderboards were last reset, and ContestReset when the contests' were.
	SizeReset    [engine.MaxSize + 1]time.Time
	ContestReset time.Time

	Calendar Calendar
	Results  Results
	Event    Event
	Blocked  Blocklist
	Locale   Locale // the server's language in Discord, for scheduled posts
}

// Setup is more of what a server's admins have set. It is stored apart from [Server], which every move reads.
type Setup struct {
	Language      Locale    // overrides the server's language in Discord
	RoleForLeague bool      // the league's winner gets the role, and not the week's at the default size
	LastChannel   ChannelID // where results went before they were turned off
	Hour          int       // at which the morning post and the week's post come
	Ping          RoleID    // that the morning post notifies; 0 for none
}

// Results is where and how a server wants its results posted.
type Results struct {
	Channel ChannelID // 0 for nowhere
	Chosen  InputID   // the input that chose the channel; a new choice gets a new live leaderboard
	Since   Day       // the first day whose results are posted
	Role    RoleID    // for the week's winner, while results are on; 0 for none
}

// On reports whether results are posted.
func (r *Results) On() bool { return r.Channel != 0 }

// Place is a channel, with its parent if it is a thread.
type Place struct{ Channel, Parent ChannelID }

// AllowsPublic reports whether a board there may be public.
func (s *Server) AllowsPublic(place Place) bool {
	return len(s.Channels) == 0 || slices.Contains(s.Channels, place.Channel) || slices.Contains(s.Channels, place.Parent)
}

// Leaderboard returns the leaderboard that a period means at a moment, by the server's calendar. The daily standings ignore size.
func (s *Server) Leaderboard(period Period, size int, at time.Time) Leaderboard {
	return period.leaderboardOn(size, s.Calendar.Day(at))
}

// SetDay sets the day of a game that has just been dealt.
func (s *Server) SetDay(m *Match) {
	if today := s.Calendar.Day(m.Started); today != m.Day() {
		m.LocalDay = today
	}
}

// UpdateStatus stops a stored game from counting if a deadline, a reset or a block has come since its last move.
func (s *Server) UpdateStatus(m *Match, player *Player, now time.Time) {
	if m.Mode.Policy().MoveTime > 0 {
		s.updateTimedStatus(m, player, now)
		return
	}
	m.Deadline = s.deadline(m.ID, m.Mode, m.Deadline)
	if m.ID == s.Event.ID && s.Event.End == Cancelled && m.Mode == ModeEvent {
		m.Freeze(Delisted)
	}
	if m.PastDeadline(now) {
		m.Freeze(Overtime)
	}
	if s.ResetSince(m) || !m.Started.After(player.Cleared) {
		m.Freeze(Delisted)
	}
	if m.Status == Ranked && s.Blocked.Has(m.User) {
		m.Freeze(Practice)
	}
}

// AllSizes stands for every board size. In [Server.Reset] it includes the contests' standings.
const AllSizes = 0

// Reset notes that the leaderboards of a size start afresh, and returns the leaderboards to empty.
// With [AllSizes] it cancels a running event, whose players would have lost their one try.
func (s *Server) Reset(size int, now time.Time) []Leaderboard {
	if size == AllSizes {
		s.CloseEvent(s.Event.ID, Cancelled, now)
	}
	leaderboards := slices.DeleteFunc(KeptLeaderboards(now), func(l Leaderboard) bool { return !l.resetBy(size) })
	for _, leaderboard := range leaderboards {
		*s.resetOf(leaderboard) = now
	}
	return leaderboards
}

func (l Leaderboard) resetBy(size int) bool {
	return size == AllSizes || l.Size == size && !l.ofContest()
}

// ResetSince reports whether the game began before its leaderboards were reset. Such a game must
// not count again, or its next move would put its score straight back.
func (s *Server) ResetSince(m *Match) bool {
	return slices.ContainsFunc(m.Leaderboards(), func(l Leaderboard) bool { return !m.Started.After(*s.resetOf(l)) })
}

func (s *Server) resetOf(leaderboard Leaderboard) *time.Time {
	if leaderboard.ofContest() {
		return &s.ContestReset
	}
	return &s.SizeReset[leaderboard.Size]
}

// updateTimedStatus is [Server.UpdateStatus] for a timed game, which ends where another would go on unranked.
func (s *Server) updateTimedStatus(m *Match, player *Player, now time.Time) {
	if m.Finished() {
		return
	}
	if !m.Started.After(s.ContestReset) || !m.Started.After(player.Cleared) || s.Blocked.Has(m.User) {
		m.Freeze(Delisted)
	}
	m.Abandoned = m.Status != Ranked || m.PastDeadline(now)
}
