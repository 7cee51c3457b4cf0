package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
)

// ServerState reads a server's settings and season. If a week or an event has closed, it first gives out the titles,
// so that whoever looks first finds them.
func (s *Service) ServerState(ctx context.Context, scope match.Scope) (*season.ServerState, error) {
	return retry(ctx, func() (*season.ServerState, error) {
		state, err := s.store.ServerState(ctx, scope, s.now())
		if err != nil {
			return nil, err
		}
		if err = s.awardTitles(ctx, state); errors.Is(err, ErrDamaged) {
			state.Damage, err = err, nil
		}
		return state, err
	})
}

// wholeSeason reads a server's season with its past titles.
func (s *Service) wholeSeason(ctx context.Context, scope match.Scope) (*season.Season, error) {
	state, err := s.ServerState(ctx, scope)
	if err != nil {
		return nil, err
	}
	state.Season.Past, err = retry(ctx, func() ([]season.Title, error) { return s.store.PastTitles(ctx, scope) })
	return &state.Season, cmp.Or(err, state.Damage)
}

// awardTitles gives out the titles that are due, and keeps the standings of an event that has closed.
func (s *Service) awardTitles(ctx context.Context, state *season.ServerState) error {
	if today := match.DayOf(state.Now); state.Damage == nil && state.Season.NeedsArchive(today) {
		_, err := s.store.UpdateTitles(ctx, state.Scope, func(whole *season.Season) { whole.Archive(today) })
		if err != nil && !errors.Is(err, ErrDamaged) { // if the past titles are damaged, the old ones stay among the recent
			return err
		}
	}
	leaderboards, titles := state.PendingTitles()
	keepEvent := state.EventToKeep()
	if len(leaderboards) == 0 && !keepEvent {
		return nil
	}
	pages, err := s.firstPages(ctx, match.PlayerID{Scope: state.Scope}, leaderboards)
	if err != nil {
		return err
	}
	before := state.Season.Awarded
	awarded, err := s.store.UpdateSeason(ctx, state.Scope, func(current *season.Season) {
		if current.Awarded != before {
			return // another process was first
		}
		for i, title := range titles {
			current.AwardTitles(title, &pages[i])
		}
		if keepEvent {
			current.KeepEvent(state.Server.Event)
		}
	}, pages...)
	if err == nil {
		state.Season = awarded
	}
	return err
}

// MorningReport reads what a day's morning post tells of the day before.
func (s *Service) MorningReport(ctx context.Context, state *season.ServerState, day match.Day) (report.Morning, error) {
	return retry(ctx, func() (result report.Morning, err error) {
		pages, err := s.firstPages(ctx, match.PlayerID{Scope: state.Scope}, append(state.RecordLeaderboards(), (day-1).Leaderboard()))
		if err != nil {
			return result, err
		}
		result = report.Morning{Day: day, Daily: pages[len(pages)-1]}
		for _, page := range pages[:len(pages)-1] {
			if len(page.Entries) > 0 {
				first := page.Entries[0]
				result.Records = append(result.Records, report.Champion{Title: season.Title{Result: first.Result, Size: page.Leaderboard.Size}, Player: first.Name})
			}
		}
		if win := state.Season.FirstWin; win.Day == day-1 {
			named, err := s.store.Champions(ctx, state.Scope, []season.Title{{User: win.User}})
			result.FirstWin = named[0].Player
			return result, err
		}
		return result, nil
	})
}

// WeekReport reads how the week that began on a Monday went.
func (s *Service) WeekReport(ctx context.Context, state *season.ServerState, monday match.Day) (report.Week, error) {
	return retry(ctx, func() (result report.Week, err error) {
		result = report.Week{Monday: monday}
		if result.League, err = s.store.Page(ctx, match.PlayerID{Scope: state.Scope}, monday.League(), 0, state.Now); err != nil {
			return result, err
		}
		turnout, err := s.store.Turnout(ctx, state.Scope, monday, state.Now)
		if err != nil {
			return result, err
		}
		result.Players = turnout.Players
		if result.Champions, err = s.store.Champions(ctx, state.Scope, state.Season.TitlesOfWeek(monday)); err != nil {
			return result, err
		}
		given := state.Season.Role
		held := slices.DeleteFunc(state.RoleTitles(), func(t season.Title) bool {
			return given.ID != state.Server.Results.Role || !slices.Contains(given.Holders, t.User)
		})
		result.Holders, err = s.store.Champions(ctx, state.Scope, held)
		return result, err
	})
}

// Panel counts a server's players of this week and the last.
func (s *Service) Panel(ctx context.Context, state *season.ServerState) (report.Panel, error) {
	monday := state.Server.Calendar.Day(state.Now).Monday()
	return retry(ctx, func() (panel report.Panel, err error) {
		if panel.ThisWeek, err = s.store.Turnout(ctx, state.Scope, monday, state.Now); err == nil {
			panel.LastWeek, err = s.store.Turnout(ctx, state.Scope, monday-7, state.Now)
		}
		return panel, err
	})
}

// AbsentLeaders lists the players on the first page of any leaderboard who have not played for a week.
func (s *Service) AbsentLeaders(ctx context.Context, state *season.ServerState) ([]match.UserID, error) {
	pages, err := s.FirstPages(ctx, state.Scope, state.LastingLeaderboards()...)
	if err != nil {
		return nil, err
	}
	var leaders []match.PlayerID
	for _, page := range pages {
		for _, entry := range page.Entries {
			leaders = append(leaders, match.PlayerID{Scope: state.Scope, User: entry.User})
		}
	}
	absent, err := retry(ctx, func() ([]match.UserID, error) {
		return s.store.Idle(ctx, leaders, state.Now.Add(-season.CheckInterval))
	})
	return slices.Compact(slices.Sorted(slices.Values(absent))), err
}

// HideScores takes a member who has left off a server's leaderboards, until they play there again.
func (s *Service) HideScores(ctx context.Context, playerID match.PlayerID) error {
	_, err := write(ctx, func() (struct{}, error) { return struct{}{}, s.store.HideScores(ctx, playerID, s.now()) })
	return err
}

// ChangeSeason alters a server's season, by a change that is safe to make twice.
func (s *Service) ChangeSeason(ctx context.Context, scope match.Scope, change func(*season.Season)) (season.Season, error) {
	return write(ctx, func() (season.Season, error) { return s.store.UpdateSeason(ctx, scope, change) })
}

// notePlay makes a move's commit schedule the server's posts, and record for them that somebody played today
// and any first 2048. Call it before Put, which changes the player's bests and wins.
func (ses *session) notePlay(today match.Day, before, after *match.Match) {
	ses.due = season.DueAfterMove(&ses.Server, after.Scope, &ses.Player, after.LeaderboardsToEnter(before, today), ses.now)
	if !ses.Server.Results.On() {
		return
	}
	ses.NotePlay(today)
	if after.Won && !before.Won && after.Status == match.Ranked && after.Mode.Policy().Stats && ses.Player.Wins == 0 {
		ses.NoteFirstWin(today)
	}
}

// schedule tells the announcer that work is due at a moment in the servers of these scopes.
func (s *Service) schedule(ctx context.Context, at time.Time, scopes ...match.Scope) error {
	var servers []match.ServerID
	for _, scope := range scopes {
		if scope.IsServer() && s.host.App != 0 {
			servers = append(servers, scope.Server)
		}
	}
	_, err := retry(ctx, func() (struct{}, error) { return struct{}{}, s.store.Schedule(ctx, s.host.App, at, servers...) })
	s.host.OnScheduled(at)
	return err
}
