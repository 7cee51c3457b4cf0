package play

import (
	"context"
	"slices"
	"time"

	"twenty48/engine/match"
)

// Agenda reads what is due in a server. If a week or an event has closed, it first gives out the titles,
// so that whoever looks first finds them.
func (s *Service) Agenda(ctx context.Context, scope match.Scope) (*match.Agenda, error) {
	return retry(ctx, func() (*match.Agenda, error) {
		agenda, err := s.store.Agenda(ctx, scope, s.now())
		if err == nil {
			err = s.crown(ctx, agenda)
		}
		return agenda, err
	})
}

// crown gives out the titles that are due, and keeps the standings of an event that has closed.
func (s *Service) crown(ctx context.Context, agenda *match.Agenda) error {
	tables, titles := agenda.Uncrowned()
	keepEvent := agenda.EventToKeep()
	if len(tables) == 0 && !keepEvent {
		return nil
	}
	pages, err := s.firstPages(ctx, match.Seat{Scope: agenda.Scope}, tables)
	if err != nil {
		return err
	}
	before := agenda.Season.Crowned
	agenda.Season, err = s.store.UpdateSeason(ctx, agenda.Scope, func(season *match.Season) {
		if season.Crowned != before {
			return // another process was first
		}
		for i, title := range titles {
			season.Crown(title, &pages[i])
		}
		if keepEvent {
			season.KeepEvent(agenda.Server.Event)
		}
	}, pages...)
	return err
}

// WeekReport reads how the week that began on a Monday went.
func (s *Service) WeekReport(ctx context.Context, agenda *match.Agenda, monday match.Day) (match.WeekReport, error) {
	return retry(ctx, func() (report match.WeekReport, err error) {
		report = match.WeekReport{Monday: monday, Role: agenda.Server.Results.Role}
		if report.League, err = s.store.Page(ctx, match.Seat{Scope: agenda.Scope}, monday.League(), 0); err != nil {
			return report, err
		}
		if report.Players, err = s.store.CountPlayers(ctx, agenda.Scope, agenda.TablesOfWeek(monday)...); err != nil {
			return report, err
		}
		if report.Champions, err = s.store.Champions(ctx, agenda.Scope, agenda.Season.TitlesOfWeek(monday)); err != nil {
			return report, err
		}
		given := agenda.Season.Role
		held := slices.DeleteFunc(agenda.RoleTitles(), func(t match.Title) bool {
			return given.ID != report.Role || !slices.Contains(given.Holders, t.User)
		})
		report.Holders, err = s.store.Champions(ctx, agenda.Scope, held)
		return report, err
	})
}

// ChangeSeason alters a server's season, by a change that is safe to make twice.
func (s *Service) ChangeSeason(ctx context.Context, scope match.Scope, change func(*match.Season)) (match.Season, error) {
	return write(ctx, func() (match.Season, error) { return s.store.UpdateSeason(ctx, scope, change) })
}

// wake schedules a visit to the servers of these scopes.
func (s *Service) wake(ctx context.Context, at time.Time, scopes ...match.Scope) error {
	var servers []match.ServerID
	for _, scope := range scopes {
		if scope.IsServer() && s.host.App != 0 {
			servers = append(servers, scope.Server)
		}
	}
	_, err := retry(ctx, func() (struct{}, error) { return struct{}{}, s.store.Wake(ctx, s.host.App, at, servers...) })
	s.host.Woken(at)
	return err
}
