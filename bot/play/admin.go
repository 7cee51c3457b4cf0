package play

import (
	"cmp"
	"context"
	"time"

	"twenty48/engine/match"
	"twenty48/engine/season"
)

// changeTime is about the longest that a change of a server takes to be stored.
const changeTime = 3 * time.Second

// Reset empties a server's leaderboards of one size, with their champions. [match.AllSizes] also clears
// the contests' standings and the server's streak, and cancels a running event.
func (s *Service) Reset(ctx context.Context, scope match.Scope, size int) error {
	_, err := s.changeServer(ctx, scope, func(server *match.Server) ([]match.Leaderboard, error) { return server.Reset(size, s.now()), nil })
	if err != nil {
		return err
	}
	_, err = write(ctx, func() (season.Season, error) {
		return s.store.UpdateTitles(ctx, scope, func(whole *season.Season) { whole.Reset(size) })
	})
	return partial(err)
}

// ChangeServer alters what a server's admins have set, by a change that is safe to make twice.
func (s *Service) ChangeServer(ctx context.Context, scope match.Scope, change func(*match.Server)) (match.Server, error) {
	return s.changeServer(ctx, scope, func(server *match.Server) ([]match.Leaderboard, error) {
		change(server)
		return nil, nil
	})
}

// changeServer first schedules the announcer, so that the posts and the role follow the change even if this
// process dies. A change that returns an error must have altered nothing.
func (s *Service) changeServer(ctx context.Context, scope match.Scope, change func(*match.Server) (emptied []match.Leaderboard, err error)) (match.Server, error) {
	if err := s.schedule(ctx, s.now().Add(changeTime), scope); err != nil {
		return match.Server{}, err
	}
	return write(ctx, func() (match.Server, error) {
		var refusal error
		server, err := s.store.UpdateServer(ctx, scope, func(server *match.Server) (emptied []match.Leaderboard) {
			emptied, refusal = change(server)
			return emptied
		})
		return server, cmp.Or(err, refusal)
	})
}
