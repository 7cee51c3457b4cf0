package season

import (
	"slices"
	"time"

	"twenty48/engine/match"
)

const (
	// CheckInterval is the time between two checks for members who have left, and how long a player
	// must have been away to be asked about.
	CheckInterval = 7 * 24 * time.Hour
	// questionsPerCheck is how many members Discord is asked about in one check.
	questionsPerCheck = 10
)

// MemberCheckDue reports whether it is time to ask who has left.
func (s *ServerState) MemberCheckDue() bool {
	return len(s.Players) > 0 && s.Now.Sub(s.Season.MembersChecked).Abs() >= CheckInterval
}

// nextMemberCheck is zero once every player has been away for a week at some check, so that an idle server costs nothing.
func (s *ServerState) nextMemberCheck() time.Time {
	last := s.Season.MembersChecked
	since := match.DayOf(last.Add(-CheckInterval)).Monday()
	for leaderboard := range s.Players {
		if leaderboard.From >= since && !s.MemberCheckDue() {
			return last.Add(CheckInterval)
		}
	}
	return time.Time{}
}

// LastingLeaderboards lists the leaderboards that can still show a player who has been away for a week.
func (s *ServerState) LastingLeaderboards() []match.Leaderboard {
	return slices.Concat(s.played(match.Forever), s.played(match.OneEvent), s.played(match.OneWeek), s.played(match.OneLeague))
}

// MembersToAsk picks the absent players whose membership is checked this week. Each week goes on where the last one stopped.
func (s *ServerState) MembersToAsk(absent []match.UserID) []match.UserID {
	if len(absent) <= questionsPerCheck {
		return absent
	}
	first := int(match.DayOf(s.Now)) / 7 * questionsPerCheck % len(absent)
	return slices.Concat(absent[first:], absent[:first])[:questionsPerCheck]
}
