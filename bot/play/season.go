package play

import (
	"context"
	"slices"
	"time"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
)

// ServerState reads what is due in a server. If a week or an event has closed, it first gives out the titles,
// so that whoever looks first finds them.
func (s *Service) ServerState(ctx context.Context, scope match.Scope) (*season.ServerState, error) {
	return retry(ctx, func() (*season.ServerState, error) {
		state, err := s.store.ServerState(ctx, scope, s.now())
		if err == nil {
			err = s.awardTitles(ctx, state)
		}
		return state, err
	})
}

// awardTitles gives out the titles that are due, and keeps the standings of an event that has closed.
func (s *Service) awardTitles(ctx context.Context, state *season.ServerState) error {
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
	state.Season, err = s.store.UpdateSeason(ctx, state.Scope, func(current *season.Season) {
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
	return err
}

// WeekReport reads how the week that began on a Monday went.
func (s *Service) WeekReport(ctx context.Context, state *season.ServerState, monday match.Day) (report.Week, error) {
	return retry(ctx, func() (result report.Week, err error) {
		result = report.Week{Monday: monday, Role: state.Server.Results.Role}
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
			return given.ID != result.Role || !slices.Contains(given.Holders, t.User)
		})
		result.Holders, err = s.store.Champions(ctx, state.Scope, held)
		return result, err
	})
}

// ChangeSeason alters a server's season, by a change that is safe to make twice.
func (s *Service) ChangeSeason(ctx context.Context, scope match.Scope, change func(*season.Season)) (season.Season, error) {
	return write(ctx, func() (season.Season, error) { return s.store.UpdateSeason(ctx, scope, change) })
}

// schedule schedules a run of the announcer to the servers of these scopes.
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
