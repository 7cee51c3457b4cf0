package season

import (
	"slices"
	"time"

	"twenty48/engine/match"
)

// quietPosts is how many morning posts may follow days on which nobody played.
const quietPosts = 3

// postTime is when a day's morning post comes, and on a Monday the week's post.
func (s *ServerState) postTime(day match.Day) time.Time {
	return s.Server.Calendar.At(day, s.Setup.Hour).Add(closingGrace)
}

// playedOn also counts the day before results began, so that a server's first posts need no play.
func (s *ServerState) playedOn(day match.Day) bool {
	return slices.Contains(s.Played, day) || s.Players[day.Leaderboard()] > 0 || s.Puzzles[day].Tried > 0 || day == s.Server.Results.Since-1
}

// morningPending reports whether a day's morning post is still to be made. It needs recent play.
func (s *ServerState) morningPending(day match.Day) bool {
	yesterday, earned := day-1, false
	for quiet := range match.Day(quietPosts + 1) {
		earned = earned || s.playedOn(yesterday-quiet)
	}
	return earned && s.Server.Results.On() && yesterday >= s.Server.Results.Since && yesterday > s.Season.Posted.Day
}

// MorningToPost returns today, and reports whether its morning post is due. A day that has ended gets none.
func (s *ServerState) MorningToPost() (match.Day, bool) {
	today := s.openDay()
	return today, s.morningPending(today) && !s.Now.Before(s.postTime(today))
}

// NextMorning is when the next morning post comes, or zero if it waits for somebody to play.
func (s *ServerState) NextMorning() time.Time {
	for day := s.openDay(); day <= s.openDay()+1; day++ {
		if at := s.postTime(day); s.morningPending(day) && at.After(s.Now) {
			return at
		}
	}
	return time.Time{}
}

func (s *ServerState) weekPending() bool {
	last, results := s.Season.Awarded.Week, &s.Server.Results
	won := len(s.Season.TitlesOfWeek(last)) > 0 || len(s.leagueTitles(last)) > 0
	return won && results.On() && last >= results.Since.Monday() && last > s.Season.Posted.Week
}

// WeekToPost returns the Monday of the latest week that had winners, and reports whether its post is due.
func (s *ServerState) WeekToPost() (match.Day, bool) {
	last := s.Season.Awarded.Week
	return last, s.weekPending() && !s.Now.Before(s.postTime(last+7))
}

func (s *ServerState) nextPost() time.Time {
	if at := s.postTime(s.Season.Awarded.Week + 7); s.weekPending() && at.After(s.Now) {
		return match.Earliest(at, s.NextMorning())
	}
	return s.NextMorning()
}

// RecordLeaderboards lists the all-time leaderboards that have players, smallest size first.
func (s *ServerState) RecordLeaderboards() []match.Leaderboard { return s.played(match.Forever) }

// IsNewRecord reports whether a size's best score has risen since the last morning post.
// It cannot tell in the first post after results were turned on.
func (s *ServerState) IsNewRecord(size, score int) bool {
	return s.Season.Posted.Day >= s.Server.Results.Since && s.Season.Records[size] > 0 && score > s.Season.Records[size]
}

// DueAfterMove returns when to schedule a server's work after a move that enters these leaderboards.
// It is zero if there is none to do, or an earlier score of the player's has scheduled it.
func DueAfterMove(server *match.Server, scope match.Scope, player *match.Player, leaderboards []match.Leaderboard, now time.Time) time.Time {
	switch {
	case !scope.IsServer():
		return time.Time{}
	case server.Results.On() && len(leaderboards) == 0:
		return closes(server, server.Calendar.Day(now)+1)
	case server.Results.On():
		// Each server has its own second of the minute, so that a busy one is looked at once a minute.
		second := time.Duration(scope.Server>>22%60) * time.Second
		wait := now.Add(-second).Truncate(LiveInterval).Add(LiveInterval + second).Sub(now)
		return now.Add(max(wait, closingGrace))
	}
	for _, leaderboard := range leaderboards {
		if (leaderboard.Span == match.OneWeek || leaderboard.Span == match.OneDay) && player.Best(leaderboard).Score == 0 {
			return closes(server, leaderboard.From.Monday()+7)
		}
	}
	return time.Time{}
}
