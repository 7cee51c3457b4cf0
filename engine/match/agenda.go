package match

import (
	"slices"
	"time"
)

const (
	// LivePace is the least time between two edits of a live leaderboard.
	LivePace = time.Minute
	// closingGrace lets a move that began before a table closed be stored, before the table is read.
	closingGrace = 3 * time.Second
)

// Agenda is a server at one moment, with all that it takes to tell what is due there.
type Agenda struct {
	Scope   Scope
	Server  Server
	Season  Season
	Players map[Table]int // on each kept table that has any
	Now     time.Time
}

// openDay is the first day whose tables may still change.
func (a *Agenda) openDay() Day { return a.Server.Calendar.Day(a.Now.Add(-closingGrace)) }

// closes is when the tables of the days before this one can be read for good.
func (s *Server) closes(next Day) time.Time { return s.Calendar.Start(next).Add(closingGrace) }

// eventCloses is when the latest event's table can be read for good. An admin's early end needs no
// grace, since it refuses every move that is on its way.
func (s *Server) eventCloses() time.Time {
	if s.Event.End != OnTime {
		return s.Event.Closes
	}
	return s.Event.Closes.Add(closingGrace)
}

// played lists the tables of a span that have players, oldest and then smallest first.
func (a *Agenda) played(span Span) []Table {
	var tables []Table
	for table := range a.Players {
		if table.Span == span {
			tables = append(tables, table)
		}
	}
	slices.SortFunc(tables, Table.compare)
	return tables
}

// Uncrowned lists the closed tables whose winners have yet to get their titles, each with its title.
func (a *Agenda) Uncrowned() (tables []Table, titles []Title) {
	for _, table := range a.played(OneWeek) {
		if table.From > a.Season.Crowned.Week && table.From < a.openDay().Monday() {
			tables, titles = append(tables, table), append(titles, Title{Size: table.Size, Day: table.From})
		}
	}
	if e := &a.Server.Event; e.ID != 0 && e.ID != a.Season.Crowned.Event && passed(a.Server.eventCloses(), a.Now) {
		tables = append(tables, EventTable())
		titles = append(titles, Title{Size: e.Size, Day: a.Server.Calendar.Day(e.Closes), Event: e.ID, Name: e.Name})
	}
	return tables, titles
}

// Streak is the server's, with the days that have closed since it was stored.
func (a *Agenda) Streak() Streak {
	streak := a.Season.Streak
	for _, table := range a.played(OneDay) {
		if table.From < a.openDay() {
			streak.extend(table.From)
		}
	}
	return streak
}

// DayToPost is the latest closed day that had players, unless it has been posted.
func (a *Agenda) DayToPost() (Day, bool) {
	last := a.Streak().Last
	due := last > a.Season.Posted.Day && last >= a.Server.Results.Since && a.Players[last.Table()] > 0
	return last, due && a.Server.Results.On()
}

// WeekToPost is the Monday of the latest week that had winners, unless it has been posted.
func (a *Agenda) WeekToPost() (Day, bool) {
	last := a.Season.Crowned.Week
	return last, a.announces(last) && last > a.Season.Posted.Week && len(a.Season.TitlesOfWeek(last)) > 0
}

// announces reports whether a week ended after the results channel was chosen.
func (a *Agenda) announces(monday Day) bool {
	return a.Server.Results.On() && monday >= a.Server.Results.Since.Monday()
}

// EventToPost reports whether the latest event has closed, and its result has not been posted.
func (a *Agenda) EventToPost() bool {
	id := a.Server.Event.ID
	return id != 0 && id == a.Season.Crowned.Event && id != a.Season.Posted.Event
}

// EventChannel is where an event's result goes: the results channel, or else under its card.
func (a *Agenda) EventChannel() ChannelID {
	if a.Server.Results.On() {
		return a.Server.Results.Channel
	}
	return a.Server.Event.Card.Channel
}

// EventWoundUp reports whether the latest event can give way to another, with nothing lost that can be had.
func (a *Agenda) EventWoundUp() bool {
	id := a.Server.Event.ID
	return id == a.Season.Posted.Event || id == a.Season.Crowned.Event && a.Season.PostTrouble.Cause != NoTrouble
}

// LiveTables lists what a live leaderboard shows: today's daily, this week at the default size, and
// then this week at each other size that has players.
func (a *Agenda) LiveTables() []Table {
	week := a.Server.Table(ThisWeek, DefaultSize, a.Now)
	others := slices.DeleteFunc(a.played(OneWeek), func(t Table) bool { return t.From != week.From || t == week })
	return append([]Table{a.Server.Table(Today, DailySize, a.Now), week}, others...)
}

// RoleChanges lists who must lose the role that was given, and who must get the one that is set.
func (a *Agenda) RoleChanges() (losers, winners []UserID) {
	given := &a.Season.Role
	if a.Server.Results.Role != 0 && a.announces(given.Week) {
		for _, title := range a.Season.TitlesOfWeek(given.Week) {
			if title.Size == DefaultSize {
				winners = append(winners, title.User)
			}
		}
	}
	if given.ID != a.Server.Results.Role {
		return given.Holders, winners
	}
	return without(given.Holders, winners), without(winners, given.Holders)
}

func without(users, others []UserID) []UserID {
	return slices.DeleteFunc(slices.Clone(users), func(user UserID) bool { return slices.Contains(others, user) })
}

// Next is when something next falls due by the clock alone, or zero if nothing will.
func (a *Agenda) Next() (next time.Time) {
	open := a.openDay()
	for table := range a.Players {
		switch {
		case table.Span == OneWeek && table.From >= open.Monday():
			next = Sooner(next, a.Server.closes(table.From+7))
		case table.Span == OneDay && table.From >= open && a.Server.Results.On():
			next = Sooner(next, a.Server.closes(table.From+1))
		}
	}
	if id := a.Server.Event.ID; id != 0 && id != a.Season.Crowned.Event {
		next = Sooner(next, a.Server.eventCloses())
	}
	// After a while the admins are taken not to care, and only play brings another try.
	for _, trouble := range []Trouble{a.Season.PostTrouble, a.Season.RoleTrouble} {
		if trouble.Retry.After(a.Now) && a.Now.Sub(trouble.Since) < closedTableDays*day {
			next = Sooner(next, trouble.Retry)
		}
	}
	return next
}

// Sooner is the earlier of two moments, where zero is never.
func Sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// DueAfterScore is when a server needs attention because a game is about to enter these tables.
// It is zero if an earlier score of the player's has seen to that.
func (s *Server) DueAfterScore(scope Scope, player *Player, tables []Table, now time.Time) time.Time {
	if !scope.IsServer() || len(tables) == 0 {
		return time.Time{}
	}
	if s.Results.On() {
		// Each server has its own second of the minute, so that a busy one is looked at once a minute.
		second := time.Duration(scope.Server>>22%60) * time.Second
		wait := now.Add(-second).Truncate(LivePace).Add(LivePace + second).Sub(now)
		return now.Add(max(wait, closingGrace))
	}
	for _, table := range tables {
		if table.Span == OneWeek && player.Best(table).Score == 0 {
			return s.closes(table.From + 7)
		}
	}
	return time.Time{}
}
