package season

import (
	"slices"
	"time"

	"twenty48/engine/match"
)

// keptTitles bounds a server's list of champions: three years of weeks at every size.
const keptTitles = 1000

// Title is a first place that outlasts its leaderboard. Equal scores share one each.
type Title struct {
	User match.UserID
	match.Result
	Size  int
	Day   match.Day    // the Monday of a week, or the day on which an event closed
	Event match.GameID // 0 for a week
	Name  string       // the event's
	// League marks the title of a week's league, whose score is a sum of dailies.
	League bool
}

// won is the day on which the title's leaderboard closed.
func (t Title) won() match.Day {
	if t.Event != 0 {
		return t.Day
	}
	return t.Day + 6
}

// LeagueWinners are the titles of the weekly league.
type LeagueWinners struct {
	Week   match.Day // the last one that had a winner
	Titles []Title
}

// AwardTitles gives a copy of title to everyone in first place on the first page of a closed leaderboard.
func (s *Season) AwardTitles(title Title, page *match.Page) {
	titles := &s.Titles
	switch {
	case title.Event != 0:
		s.Awarded.Event = title.Event
	case title.League:
		titles, s.League.Week = &s.League.Titles, title.Day
	case title.Size == match.DefaultSize:
		s.Role.Week = title.Day
	}
	if title.Event == 0 {
		s.Awarded.Week = max(s.Awarded.Week, title.Day)
	}
	for _, entry := range page.Entries {
		if entry.Rank == 1 {
			title.User, title.Result = entry.User, entry.Result
			*titles = append(*titles, title)
		}
	}
	*titles = lastN(*titles, keptTitles)
}

// AllTitles lists the titles of weeks, leagues and events, oldest first.
func (s *Season) AllTitles() []Title {
	all := slices.Concat(s.Titles, s.League.Titles)
	slices.SortStableFunc(all, func(a, b Title) int { return int(a.won() - b.won()) })
	return all
}

// TitlesOf lists a user's titles.
func (s *Season) TitlesOf(user match.UserID) []Title {
	return only(s.AllTitles(), func(t Title) bool { return t.User == user })
}

// TitlesOfWeek lists the winners at each size in the week that began on a Monday.
func (s *Season) TitlesOfWeek(monday match.Day) []Title {
	return only(s.Titles, func(t Title) bool { return t.Event == 0 && t.Day == monday })
}

// RemoveTitles takes a user's titles away. If they hold the role, it is to be taken back without delay.
func (s *Season) RemoveTitles(user match.UserID) {
	others := func(t Title) bool { return t.User != user }
	s.Titles, s.League.Titles = only(s.Titles, others), only(s.League.Titles, others)
	if slices.Contains(s.Role.Holders, user) {
		s.RoleFailure.Retry = time.Time{}
	}
}

// Reset drops the weekly titles of a size. With [match.AllSizes] it drops every title, and the streak.
func (s *Season) Reset(size int) {
	s.Titles = only(s.Titles, func(t Title) bool { return size != match.AllSizes && (t.Event != 0 || t.Size != size) })
	if size == match.AllSizes {
		s.League.Titles, s.Streak = nil, match.Streak{}
	}
}
