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

// ServerState is what is stored about a server at one moment. Its methods tell which scheduled work is due.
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
	Played  []match.Day                     // days on which anybody made a move while results were on
	Relay   *relay.Relay                    // nil unless the caller has read it, and the server has one
	// Damage says why a part of the season cannot be read. That part is empty here, and cannot be changed.
	Damage error
}

// Locale is the language of the server's posts.
func (s *ServerState) Locale() match.Locale { return cmp.Or(s.Setup.Language, s.Server.Locale) }

// openDay is the first day whose leaderboards may still change.
func (s *ServerState) openDay() match.Day { return s.Server.Calendar.Day(s.Now.Add(-closingGrace)) }

// closes is when the leaderboards of the days before this one can be read for good.
func closes(server *match.Server, next match.Day) time.Time {
	return server.Calendar.Start(next).Add(closingGrace)
}

// eventCloses is when the latest event's leaderboard can be read for good. An admin's early end needs no
// grace, since it refuses every move that is on its way.
func eventCloses(server *match.Server) time.Time {
	if server.Event.End != match.OnTime {
		return server.Event.Closes
	}
	return server.Event.Closes.Add(closingGrace)
}

// played lists the leaderboards of a span that have players, oldest and then smallest first.
func (s *ServerState) played(span match.Span) []match.Leaderboard {
	var leaderboards []match.Leaderboard
	for leaderboard := range s.Players {
		if leaderboard.Span == span {
			leaderboards = append(leaderboards, leaderboard)
		}
	}
	slices.SortFunc(leaderboards, match.Leaderboard.Compare)
	return leaderboards
}

// PendingTitles lists the closed leaderboards whose winners have yet to get their titles, each with its title.
func (s *ServerState) PendingTitles() (leaderboards []match.Leaderboard, titles []Title) {
	for _, leaderboard := range s.played(match.OneWeek) {
		if leaderboard.From > s.Season.Awarded.Week && leaderboard.From < s.openDay().Monday() {
			leaderboards, titles = append(leaderboards, leaderboard), append(titles, Title{Size: leaderboard.Size, Day: leaderboard.From})
		}
	}
	for _, daily := range s.played(match.OneDay) {
		league := daily.From.League()
		if league.From > s.Season.Awarded.Week && league.From < s.openDay().Monday() && !slices.Contains(leaderboards, league) {
			leaderboards, titles = append(leaderboards, league), append(titles, Title{Size: league.Size, Day: league.From, League: true})
		}
	}
	if e := &s.Server.Event; s.eventClosed() && e.ID != s.Season.Awarded.Event {
		leaderboards = append(leaderboards, match.EventLeaderboard())
		titles = append(titles, Title{Size: e.Size, Day: s.Server.Calendar.Day(e.Closes), Event: e.ID, Name: e.Name})
	}
	return leaderboards, titles
}

func (s *ServerState) eventClosed() bool {
	return s.Server.Event.ID != 0 && !s.Now.Before(eventCloses(&s.Server))
}

// EventToKeep reports whether the latest event has closed, and awaits [Season.KeepEvent].
func (s *ServerState) EventToKeep() bool {
	return s.eventClosed() && s.Season.Event(s.Server.Event.ID) == nil
}

// Streak returns the server's streak, including the days that have closed since it was stored.
func (s *ServerState) Streak() match.Streak {
	streak := s.Season.Streak
	for _, leaderboard := range s.played(match.OneDay) {
		if leaderboard.From < s.openDay() {
			streak = s.Server.Calendar.SkipShortDays(streak, leaderboard.From)
			streak.Extend(leaderboard.From)
		}
	}
	return streak
}

func (s *ServerState) leagueTitles(monday match.Day) []Title {
	return only(s.Season.League.Titles, func(t Title) bool { return t.Day == monday })
}

// EventsToAnnounce lists the closed events whose result is to be posted or whose card is to be closed now.
func (s *ServerState) EventsToAnnounce() []ClosedEvent {
	return only(s.Season.Events, func(e ClosedEvent) bool { return (!e.Posted || !e.CardClosed) && !waits(e.Retry, s.Now) })
}

// ChannelFor is where an event's result goes: the results channel, or else under its card.
func (s *ServerState) ChannelFor(event *match.Event) match.ChannelID {
	return cmp.Or(s.Server.Results.Channel, event.Card.Channel)
}

// OverdueDuels lists the duels whose time has run out, and whose cards may not say so.
func (s *ServerState) OverdueDuels() (ids []match.GameID) {
	for id, deadline := range s.Duels {
		if !s.Now.Before(deadline) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// LiveLeaderboards lists what a live leaderboard shows: today's daily, this week at the default size, this
// week at each other size that has players, and the league if it has any.
func (s *ServerState) LiveLeaderboards() []match.Leaderboard {
	week := s.Server.Leaderboard(match.ThisWeek, match.DefaultSize, s.Now)
	others := only(s.played(match.OneWeek), func(l match.Leaderboard) bool { return l.From == week.From && l != week })
	leaderboards := append([]match.Leaderboard{s.Server.Leaderboard(match.Today, match.DailySize, s.Now), week}, others...)
	if slices.ContainsFunc(week.From.Dailies(), func(l match.Leaderboard) bool { return s.Players[l] > 0 }) {
		leaderboards = append(leaderboards, week.From.League())
	}
	return leaderboards
}

// RoleTitles lists the titles whose holders should have the winner's role now. They are the last
// winners of the league or of the week, as the admins chose, and nobody while results are off.
func (s *ServerState) RoleTitles() []Title {
	switch {
	case s.Server.Results.Role == 0 || !s.Server.Results.On():
		return nil
	case s.Setup.RoleForLeague:
		return s.leagueTitles(s.Season.League.Week)
	default:
		return only(s.Season.TitlesOfWeek(s.Season.Role.Week), func(t Title) bool { return t.Size == match.DefaultSize })
	}
}

// RoleWinners lists the holders of [ServerState.RoleTitles].
func (s *ServerState) RoleWinners() (winners []match.UserID) {
	for _, title := range s.RoleTitles() {
		winners = append(winners, title.User)
	}
	return winners
}

// FormerWinners lists those who may once have been given the role and should not have it now, newest first.
func (s *ServerState) FormerWinners() (former []match.UserID) {
	winners := s.RoleWinners()
	for _, title := range slices.Backward(s.Season.AllTitles()) {
		wonRole := title.League || title.Event == 0 && title.Size == match.DefaultSize
		if wonRole && !slices.Contains(winners, title.User) && !slices.Contains(former, title.User) {
			former = append(former, title.User)
		}
	}
	return former
}

// Next is when something next falls due by the clock alone, or zero if nothing will.
func (s *ServerState) Next() (next time.Time) {
	open := s.openDay()
	for leaderboard := range s.Players {
		if (leaderboard.Span == match.OneWeek || leaderboard.Span == match.OneDay) && leaderboard.From >= open.Monday() {
			next = match.Earliest(next, closes(&s.Server, leaderboard.From.Monday()+7))
		}
	}
	next = match.Earliest(next, match.Earliest(s.nextPost(), s.nextMemberCheck()))
	if id := s.Server.Event.ID; id != 0 && id != s.Season.Awarded.Event {
		next = match.Earliest(next, eventCloses(&s.Server))
	}
	for _, deadline := range s.Duels {
		if deadline.After(s.Now) {
			next = match.Earliest(next, deadline)
		}
	}
	// What has been refused for a long time is tried again only when somebody plays.
	retry := func(since, at time.Time) {
		if at.After(s.Now) && s.Now.Sub(since) < retryFor {
			next = match.Earliest(next, at)
		}
	}
	retry(s.Season.PostFailure.Since, s.Season.PostFailure.Retry)
	retry(s.Season.RoleFailure.Since, s.Season.RoleFailure.Retry)
	for _, event := range s.Season.Events {
		retry(event.Closes, event.Retry)
	}
	return next
}
