package season

import (
	"cmp"
	"slices"
	"time"

	"twenty48/engine/match"
	"twenty48/engine/relay"
)

const (
	// LiveInterval is the least time between two edits of a live leaderboard.
	LiveInterval = time.Minute
	// closingGrace lets a move that began before a leaderboard closed be stored, before the leaderboard is read.
	closingGrace = 3 * time.Second
	// retryFor is how long a refused call is tried again while nobody plays.
	retryFor = 8 * 24 * time.Hour
)

// ServerState is a server at one moment, with all that it takes to tell what is due there.
type ServerState struct {
	Scope   match.Scope
	Server  match.Server
	Setup   match.Setup
	Season  Season
	Players map[match.Leaderboard]int // on each kept leaderboard that has any
	Now     time.Time
	// Duels has the deadline of each duel whose card may still show it as open.
	Duels   map[match.GameID]time.Time
	Puzzles map[match.Day]match.PuzzleTally // of each kept day whose puzzle was tried
	Relay   *relay.Relay                    // nil unless the caller has read it, and the server has one
}

// Locale is the language of the server's posts.
func (a *ServerState) Locale() match.Locale { return cmp.Or(a.Setup.Language, a.Server.Locale) }

// openDay is the first day whose leaderboards may still change.
func (a *ServerState) openDay() match.Day { return a.Server.Calendar.Day(a.Now.Add(-closingGrace)) }

// closes is when the leaderboards of the days before this one can be read for good.
func closes(s *match.Server, next match.Day) time.Time {
	return s.Calendar.Start(next).Add(closingGrace)
}

// eventCloses is when the latest event's leaderboard can be read for good. An admin's early end needs no
// grace, since it refuses every move that is on its way.
func eventCloses(s *match.Server) time.Time {
	if s.Event.End != match.OnTime {
		return s.Event.Closes
	}
	return s.Event.Closes.Add(closingGrace)
}

// played lists the leaderboards of a span that have players, oldest and then smallest first.
func (a *ServerState) played(span match.Span) []match.Leaderboard {
	var leaderboards []match.Leaderboard
	for leaderboard := range a.Players {
		if leaderboard.Span == span {
			leaderboards = append(leaderboards, leaderboard)
		}
	}
	slices.SortFunc(leaderboards, match.Leaderboard.Compare)
	return leaderboards
}

// PendingTitles lists the closed leaderboards whose winners have yet to get their titles, each with its title.
func (a *ServerState) PendingTitles() (leaderboards []match.Leaderboard, titles []Title) {
	for _, leaderboard := range a.played(match.OneWeek) {
		if leaderboard.From > a.Season.Awarded.Week && leaderboard.From < a.openDay().Monday() {
			leaderboards, titles = append(leaderboards, leaderboard), append(titles, Title{Size: leaderboard.Size, Day: leaderboard.From})
		}
	}
	for _, daily := range a.played(match.OneDay) {
		league := daily.From.League()
		if league.From > a.Season.Awarded.Week && league.From < a.openDay().Monday() && !slices.Contains(leaderboards, league) {
			leaderboards, titles = append(leaderboards, league), append(titles, Title{Size: league.Size, Day: league.From, League: true})
		}
	}
	if e := &a.Server.Event; a.eventClosed() && e.ID != a.Season.Awarded.Event {
		leaderboards = append(leaderboards, match.EventLeaderboard())
		titles = append(titles, Title{Size: e.Size, Day: a.Server.Calendar.Day(e.Closes), Event: e.ID, Name: e.Name})
	}
	return leaderboards, titles
}

func (a *ServerState) eventClosed() bool {
	return a.Server.Event.ID != 0 && !a.Now.Before(eventCloses(&a.Server))
}

// EventKept reports whether the latest event, if there is one, is among the season's closed events.
// Until then the next cannot open, as it would empty the standings.
func (a *ServerState) EventKept() bool {
	return a.Server.Event.ID == 0 || a.Season.Event(a.Server.Event.ID) != nil
}

// EventToKeep reports whether the latest event has closed, and is not kept yet.
func (a *ServerState) EventToKeep() bool { return a.eventClosed() && !a.EventKept() }

// Streak is the server's, with the days that have closed since it was stored.
func (a *ServerState) Streak() match.Streak {
	streak := a.Season.Streak
	for _, leaderboard := range a.played(match.OneDay) {
		if leaderboard.From < a.openDay() {
			streak = a.Server.Calendar.SkipShortDays(streak, leaderboard.From)
			streak.Extend(leaderboard.From)
		}
	}
	return streak
}

// DayToPost is the latest closed day that had players, unless it has been posted.
func (a *ServerState) DayToPost() (match.Day, bool) {
	last := a.Streak().Last
	for day := range a.Puzzles {
		if day < a.openDay() {
			last = max(last, day)
		}
	}
	played := a.Players[last.Leaderboard()] > 0 || a.Puzzles[last].Tried > 0
	due := played && last > a.Season.Posted.Day && last >= a.Server.Results.Since
	return last, due && a.Server.Results.On()
}

// WeekToPost is the Monday of the latest week that had winners, unless it has been posted.
func (a *ServerState) WeekToPost() (match.Day, bool) {
	last := a.Season.Awarded.Week
	results := &a.Server.Results
	won := len(a.Season.TitlesOfWeek(last)) > 0 || len(a.leagueTitles(last)) > 0
	return last, won && results.On() && last >= results.Since.Monday() && last > a.Season.Posted.Week
}

func (a *ServerState) leagueTitles(monday match.Day) []Title {
	return only(a.Season.League.Titles, func(t Title) bool { return t.Day == monday })
}

// LeaderboardsOfWeek lists the weekly and daily leaderboards that had players in the week that began on a Monday.
func (a *ServerState) LeaderboardsOfWeek(monday match.Day) []match.Leaderboard {
	return only(append(a.played(match.OneWeek), a.played(match.OneDay)...), func(t match.Leaderboard) bool { return t.From.Monday() == monday })
}

// EventsToAnnounce lists the closed events whose result is to be posted or whose card is to be closed now.
func (a *ServerState) EventsToAnnounce() []ClosedEvent {
	return only(a.Season.Events, func(e ClosedEvent) bool { return (!e.Posted || !e.CardClosed) && !waits(e.Retry, a.Now) })
}

// ChannelFor is where an event's result goes: the results channel, or else under its card.
func (a *ServerState) ChannelFor(event *match.Event) match.ChannelID {
	return cmp.Or(a.Server.Results.Channel, event.Card.Channel)
}

// OverdueDuels lists the duels whose time has run out, and whose cards may not say so.
func (a *ServerState) OverdueDuels() (ids []match.GameID) {
	for id, deadline := range a.Duels {
		if !a.Now.Before(deadline) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// LiveLeaderboards lists what a live leaderboard shows: today's daily, this week at the default size, this
// week at each other size that has players, and the league if it has any.
func (a *ServerState) LiveLeaderboards() []match.Leaderboard {
	week := a.Server.Leaderboard(match.ThisWeek, match.DefaultSize, a.Now)
	others := only(a.played(match.OneWeek), func(t match.Leaderboard) bool { return t.From == week.From && t != week })
	leaderboards := append([]match.Leaderboard{a.Server.Leaderboard(match.Today, match.DailySize, a.Now), week}, others...)
	if slices.ContainsFunc(week.From.Dailies(), func(t match.Leaderboard) bool { return a.Players[t] > 0 }) {
		leaderboards = append(leaderboards, week.From.League())
	}
	return leaderboards
}

// RoleTitles lists the titles whose holders should have the winner's role now. They are the last
// winners of the leaderboard that the admins chose, and nobody while results are off.
func (a *ServerState) RoleTitles() []Title {
	switch {
	case a.Server.Results.Role == 0 || !a.Server.Results.On():
		return nil
	case a.Setup.RoleForLeague:
		return a.leagueTitles(a.Season.League.Week)
	default:
		return only(a.Season.TitlesOfWeek(a.Season.Role.Week), func(t Title) bool { return t.Size == match.DefaultSize })
	}
}

// RoleWinners lists the holders of [ServerState.RoleTitles].
func (a *ServerState) RoleWinners() (winners []match.UserID) {
	for _, title := range a.RoleTitles() {
		winners = append(winners, title.User)
	}
	return winners
}

// FormerWinners lists those who may once have been given the role and should not have it now, newest first.
func (a *ServerState) FormerWinners() (former []match.UserID) {
	winners := a.RoleWinners()
	for _, title := range slices.Backward(a.Season.AllTitles()) {
		wonRole := title.League || title.Event == 0 && title.Size == match.DefaultSize
		if wonRole && !slices.Contains(winners, title.User) && !slices.Contains(former, title.User) {
			former = append(former, title.User)
		}
	}
	return former
}

// Next is when something next falls due by the clock alone, or zero if nothing will.
func (a *ServerState) Next() (next time.Time) {
	open := a.openDay()
	for leaderboard := range a.Players {
		if (leaderboard.Span == match.OneWeek || leaderboard.Span == match.OneDay) && leaderboard.From >= open.Monday() {
			next = match.Earliest(next, closes(&a.Server, leaderboard.From.Monday()+7))
		}
		if leaderboard.Span == match.OneDay && leaderboard.From >= open && a.Server.Results.On() {
			next = match.Earliest(next, closes(&a.Server, leaderboard.From+1))
		}
	}
	for day := range a.Puzzles {
		if day >= open && a.Server.Results.On() {
			next = match.Earliest(next, closes(&a.Server, day+1))
		}
	}
	if id := a.Server.Event.ID; id != 0 && id != a.Season.Awarded.Event {
		next = match.Earliest(next, eventCloses(&a.Server))
	}
	for _, deadline := range a.Duels {
		if deadline.After(a.Now) {
			next = match.Earliest(next, deadline)
		}
	}
	// What has been refused for a long time is tried again only when somebody plays.
	retry := func(since, at time.Time) {
		if at.After(a.Now) && a.Now.Sub(since) < retryFor {
			next = match.Earliest(next, at)
		}
	}
	retry(a.Season.PostFailure.Since, a.Season.PostFailure.Retry)
	retry(a.Season.RoleFailure.Since, a.Season.RoleFailure.Retry)
	for _, event := range a.Season.Events {
		retry(event.Closes, event.Retry)
	}
	return next
}

// DueAfterScore is when a server needs a run of the announcer because a game is about to enter these leaderboards.
// It is zero if an earlier score of the player's has scheduled one.
func DueAfterScore(s *match.Server, scope match.Scope, player *match.Player, leaderboards []match.Leaderboard, now time.Time) time.Time {
	if !scope.IsServer() || len(leaderboards) == 0 {
		return time.Time{}
	}
	if s.Results.On() {
		// Each server has its own second of the minute, so that a busy one is looked at once a minute.
		second := time.Duration(scope.Server>>22%60) * time.Second
		wait := now.Add(-second).Truncate(LiveInterval).Add(LiveInterval + second).Sub(now)
		return now.Add(max(wait, closingGrace))
	}
	for _, leaderboard := range leaderboards {
		if (leaderboard.Span == match.OneWeek || leaderboard.Span == match.OneDay) && player.Best(leaderboard).Score == 0 {
			return closes(s, leaderboard.From.Monday()+7)
		}
	}
	return time.Time{}
}
