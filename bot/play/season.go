package play

import (
	"context"
	"slices"
	"time"

	"twenty48/engine/match"
	"twenty48/storage"
)

// Agenda reads what is due in a server. It first gives out the titles of any week or event that
// has closed, so that whoever looks first finds them.
func (s *Service) Agenda(ctx context.Context, scope match.Scope) (*match.Agenda, error) {
	return retry(ctx, func() (*match.Agenda, error) {
		agenda, err := s.store.Agenda(ctx, scope, s.now())
		if err != nil {
			return nil, err
		}
		tables, titles := agenda.Uncrowned()
		if len(tables) == 0 {
			return agenda, nil
		}
		pages, err := s.firstPages(ctx, match.Seat{Scope: scope}, tables)
		if err != nil {
			return nil, err
		}
		before := agenda.Season.Crowned
		agenda.Season, err = s.store.UpdateSeason(ctx, scope, func(season *match.Season) {
			if season.Crowned != before {
				return // another process was first
			}
			for i, title := range titles {
				season.Crown(title, &pages[i])
			}
		}, pages...)
		return agenda, err
	})
}

func (s *Service) firstPages(ctx context.Context, reader match.Seat, tables []match.Table) ([]match.Page, error) {
	return inParallel(tables, func(table match.Table) (match.Page, error) { return s.store.Page(ctx, reader, table, 0) })
}

// Tops reads the first page of each of these tables.
func (s *Service) Tops(ctx context.Context, scope match.Scope, tables ...match.Table) ([]match.Page, error) {
	return retry(ctx, func() ([]match.Page, error) { return s.firstPages(ctx, match.Seat{Scope: scope}, tables) })
}

// Champions reads a page of a server's titles of a size, or of every size.
func (s *Service) Champions(ctx context.Context, input Input, size, number int) (match.ChampionsPage, error) {
	return readRankings(ctx, s, input, storage.Prefetch{}, func(*session) (page match.ChampionsPage, err error) {
		agenda, err := s.Agenda(ctx, input.Scope)
		if err != nil {
			return page, err
		}
		page.Own = len(agenda.Season.TitlesOf(input.User))
		titles := slices.DeleteFunc(agenda.Season.Titles, func(t match.Title) bool { return size != match.EverySize && t.Size != size })
		slices.Reverse(titles)
		page.Pages = match.Page{Players: len(titles)}.Pages()
		page.Number = min(number, page.Pages-1)
		titles = titles[page.Number*match.PageSize:]
		page.Champions, err = s.store.Champions(ctx, input.Scope, titles[:min(len(titles), match.PageSize)])
		return page, err
	})
}

// ChangeSeason alters a server's season, by a change that is safe to make twice.
func (s *Service) ChangeSeason(ctx context.Context, scope match.Scope, change func(*match.Season)) (match.Season, error) {
	return write(ctx, func() (match.Season, error) { return s.store.UpdateSeason(ctx, scope, change) })
}

// wake has the servers of these scopes seen to at a moment.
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
