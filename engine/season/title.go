package season

import (
	"slices"
	"time"

	"twenty48/engine/match"
)

const (
	// keptTitles bounds a server's past titles: five years of weeks at every size and in the league.
	keptTitles = 2000
	// recentDays is how long a title counts as recent.
	recentDays = 28
	// archiveBatch is how many titles must be old before they are moved, since that rewrites all the past ones.
	archiveBatch = 30
)

// Title is a first place that outlasts its leaderboard. Players who tie each get one.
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
}

// isOld reports whether neither a post nor the role still needs a title.
func (s *Season) isOld(t Title, today match.Day) bool {
	return t.won() < today-recentDays && !slices.Contains([]match.Day{s.Awarded.Week, s.Role.Week, s.League.Week}, t.Day)
}

// NeedsArchive reports whether it is time to call [Season.Archive].
func (s *Season) NeedsArchive(today match.Day) bool {
	return len(only(slices.Concat(s.Titles, s.League.Titles), func(t Title) bool { return s.isOld(t, today) })) >= archiveBatch
}

// Archive moves the old titles to the past ones, which must have been read.
func (s *Season) Archive(today match.Day) {
	past := only(s.AllTitles(), func(t Title) bool { return s.isOld(t, today) })
	s.deleteTitles(func(t Title) bool { return s.isOld(t, today) })
	s.Past = lastN(append(s.Past, past...), keptTitles)
}

func (s *Season) deleteTitles(unwanted func(Title) bool) {
	for _, titles := range []*[]Title{&s.Past, &s.Titles, &s.League.Titles} {
		*titles = only(*titles, func(t Title) bool { return !unwanted(t) })
	}
}

// AllTitles lists the titles of weeks, leagues and events, oldest first.
func (s *Season) AllTitles() []Title {
	all := slices.Concat(s.Past, s.Titles, s.League.Titles)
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

// RemoveTitles takes a user's titles and first win away. If they hold the role, it is to be taken back without delay.
func (s *Season) RemoveTitles(user match.UserID) {
	s.deleteTitles(func(t Title) bool { return t.User == user })
	if s.FirstWin.User == user {
		s.FirstWin = FirstWin{}
	}
	if slices.Contains(s.Role.Holders, user) {
		s.RoleFailure.Retry = time.Time{}
	}
}

// Reset drops the weekly titles of a size. With [match.AllSizes] it drops every title, and the streak.
func (s *Season) Reset(size int) {
	s.deleteTitles(func(t Title) bool { return size == match.AllSizes || t.Size == size && t.Event == 0 && !t.League })
	if size == match.AllSizes {
		s.Streak = match.Streak{}
	}
}
