package match

import (
	"cmp"
	"slices"
	"time"
)

const (
	// LivePace is the least time between two edits of a live leaderboard.
	LivePace = time.Minute
	// closingGrace lets a move that began before a table closed be stored, before the table is read.
	closingGrace = 3 * time.Second
	// retryFor is how long a refused call is tried again while nobody plays.
	retryFor = 8 * 24 * time.Hour
)

// Agenda is a server at one moment, with all that it takes to tell what is due there.
type Agenda struct {
	Scope   Scope
	Server  Server
	Setup   Setup
	Season  Season
	Players map[Table]int // on each kept table that has any
	Now     time.Time
	// Duels has the deadline of each duel whose card may still show it as open.
	Duels   map[GameID]time.Time
	Puzzles map[Day]PuzzleTally // of each kept day whose puzzle was tried
	Relay   *Relay              // nil unless the caller has read it, and the server has one
}

// Locale is the language of the server's posts.
func (a *Agenda) Locale() Locale { return cmp.Or(a.Setup.Language, a.Server.Locale) }

// openDay is the first day whose tables may still change.
func (a *Agenda) openDay() Day { return a.Server.Calendar.Day(a.Now.Add(-closingGrace)) }

// closes is when the tables of the days before this one can be read for good.
func closes(s *Server, next Day) time.Time { return s.Calendar.Start(next).Add(closingGrace) }

// eventCloses is when the latest event's table can be read for good. An admin's early end needs no
// grace, since it refuses every move that is on its way.
func eventCloses(s *Server) time.Time {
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
	for _, daily := range a.played(OneDay) {
		league := daily.From.League()
		if league.From > a.Season.Crowned.Week && league.From < a.openDay().Monday() && !slices.Contains(tables, league) {
			tables, titles = append(tables, league), append(titles, Title{Size: league.Size, Day: league.From, League: true})
		}
	}
	if e := &a.Server.Event; a.eventClosed() && e.ID != a.Season.Crowned.Event {
		tables = append(tables, EventTable())
		titles = append(titles, Title{Size: e.Size, Day: a.Server.Calendar.Day(e.Closes), Event: e.ID, Name: e.Name})
	}
	return tables, titles
}

func (a *Agenda) eventClosed() bool {
	return a.Server.Event.ID != 0 && !a.Now.Before(eventCloses(&a.Server))
}

// EventKept reports whether the latest event, if there is one, is among the season's closed events.
// Until then the next cannot open, as it would empty the standings.
func (a *Agenda) EventKept() bool {
	return a.Server.Event.ID == 0 || a.Season.Event(a.Server.Event.ID) != nil
}

// EventToKeep reports whether the latest event has closed, and is not kept yet.
func (a *Agenda) EventToKeep() bool { return a.eventClosed() && !a.EventKept() }

// Streak is the server's, with the days that have closed since it was stored.
func (a *Agenda) Streak() Streak {
	streak := a.Season.Streak
	for _, table := range a.played(OneDay) {
		if table.From < a.openDay() {
			streak = a.Server.Calendar.Forgive(streak, table.From)
			streak.extend(table.From)
		}
	}
	return streak
}

// DayToPost is the latest closed day that had players, unless it has been posted.
func (a *Agenda) DayToPost() (Day, bool) {
	last := a.Streak().Last
	for day := range a.Puzzles {
		if day < a.openDay() {
			last = max(last, day)
		}
	}
	played := a.Players[last.Table()] > 0 || a.Puzzles[last].Tried > 0
	due := played && last > a.Season.Posted.Day && last >= a.Server.Results.Since
	return last, due && a.Server.Results.On()
}

// WeekToPost is the Monday of the latest week that had winners, unless it has been posted.
func (a *Agenda) WeekToPost() (Day, bool) {
	last := a.Season.Crowned.Week
	results := &a.Server.Results
	won := len(a.Season.TitlesOfWeek(last)) > 0 || len(a.leagueTitles(last)) > 0
	return last, won && results.On() && last >= results.Since.Monday() && last > a.Season.Posted.Week
}

func (a *Agenda) leagueTitles(monday Day) []Title {
	return only(a.Season.League.Titles, func(t Title) bool { return t.Day == monday })
}

// TablesOfWeek lists the weekly and daily tables that had players in the week that began on a Monday.
func (a *Agenda) TablesOfWeek(monday Day) []Table {
	return only(append(a.played(OneWeek), a.played(OneDay)...), func(t Table) bool { return t.From.Monday() == monday })
}

// EventsToAnnounce lists the closed events whose result is to be posted or whose card is to be closed now.
func (a *Agenda) EventsToAnnounce() []ClosedEvent {
	return only(a.Season.Events, func(e ClosedEvent) bool { return (!e.Posted || !e.CardClosed) && !waits(e.Retry, a.Now) })
}

// ChannelFor is where an event's result goes: the results channel, or else under its card.
func (a *Agenda) ChannelFor(event *Event) ChannelID {
	return cmp.Or(a.Server.Results.Channel, event.Card.Channel)
}

// OverdueDuels lists the duels whose time has run out, and whose cards may not say so.
func (a *Agenda) OverdueDuels() (ids []GameID) {
	for id, deadline := range a.Duels {
		if !a.Now.Before(deadline) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// LiveTables lists what a live leaderboard shows: today's daily, this week at the default size, this
// week at each other size that has players, and the league if it has any.
func (a *Agenda) LiveTables() []Table {
	week := a.Server.Table(ThisWeek, DefaultSize, a.Now)
	others := only(a.played(OneWeek), func(t Table) bool { return t.From == week.From && t != week })
	tables := append([]Table{a.Server.Table(Today, DailySize, a.Now), week}, others...)
	if slices.ContainsFunc(week.From.Dailies(), func(t Table) bool { return a.Players[t] > 0 }) {
		tables = append(tables, week.From.League())
	}
	return tables
}

// RoleTitles lists the titles whose holders should have the winner's role now. They are the last
// winners of the table that the admins chose, and nobody while results are off.
func (a *Agenda) RoleTitles() []Title {
	switch {
	case a.Server.Results.Role == 0 || !a.Server.Results.On():
		return nil
	case a.Setup.RoleForLeague:
		return a.leagueTitles(a.Season.League.Week)
	default:
		return only(a.Season.TitlesOfWeek(a.Season.Role.Week), func(t Title) bool { return t.Size == DefaultSize })
	}
}

// RoleWinners lists the holders of [Agenda.RoleTitles].
func (a *Agenda) RoleWinners() (winners []UserID) {
	for _, title := range a.RoleTitles() {
		winners = append(winners, title.User)
	}
	return winners
}

// FormerWinners lists those who may once have been given the role and should not have it now, newest first.
func (a *Agenda) FormerWinners() (former []UserID) {
	winners := a.RoleWinners()
	for _, title := range slices.Backward(a.Season.AllTitles()) {
		wonRole := title.League || title.Event == 0 && title.Size == DefaultSize
		if wonRole && !slices.Contains(winners, title.User) && !slices.Contains(former, title.User) {
			former = append(former, title.User)
		}
	}
	return former
}

// Next is when something next falls due by the clock alone, or zero if nothing will.
func (a *Agenda) Next() (next time.Time) {
	open := a.openDay()
	for table := range a.Players {
		if (table.Span == OneWeek || table.Span == OneDay) && table.From >= open.Monday() {
			next = Sooner(next, closes(&a.Server, table.From.Monday()+7))
		}
		if table.Span == OneDay && table.From >= open && a.Server.Results.On() {
			next = Sooner(next, closes(&a.Server, table.From+1))
		}
	}
	for day := range a.Puzzles {
		if day >= open && a.Server.Results.On() {
			next = Sooner(next, closes(&a.Server, day+1))
		}
	}
	if id := a.Server.Event.ID; id != 0 && id != a.Season.Crowned.Event {
		next = Sooner(next, eventCloses(&a.Server))
	}
	for _, deadline := range a.Duels {
		if deadline.After(a.Now) {
			next = Sooner(next, deadline)
		}
	}
	// What has been refused for a long time is tried again only when somebody plays.
	retry := func(since, at time.Time) {
		if at.After(a.Now) && a.Now.Sub(since) < retryFor {
			next = Sooner(next, at)
		}
	}
	retry(a.Season.PostTrouble.Since, a.Season.PostTrouble.Retry)
	retry(a.Season.RoleTrouble.Since, a.Season.RoleTrouble.Retry)
	for _, event := range a.Season.Events {
		retry(event.Closes, event.Retry)
	}
	return next
}

// DueAfterScore is when a server needs a visit because a game is about to enter these tables.
// It is zero if an earlier score of the player's has scheduled one.
func DueAfterScore(s *Server, scope Scope, player *Player, tables []Table, now time.Time) time.Time {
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
		if (table.Span == OneWeek || table.Span == OneDay) && player.Best(table).Score == 0 {
			return closes(s, table.From.Monday()+7)
		}
	}
	return time.Time{}
}
