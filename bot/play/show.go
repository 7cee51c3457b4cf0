package play

import (
	"context"
	"errors"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
)

// Show reads what a message should show now, and changes nothing.
func (s *Service) Show(ctx context.Context, input Input, board Board) (report.Outcome, error) {
	return read(ctx, s, input, storage.Prefetch{Game: board.Game}, func(ses *session) (report.Outcome, error) {
		return s.show(ctx, ses, board)
	})
}

func (s *Service) show(ctx context.Context, ses *session, board Board) (report.Outcome, error) {
	m, err := ses.game(ctx, board.Game)
	for hops := 0; err == nil && movedOn(m, board.View) && hops < len(ses.Player.Games); hops++ {
		m, err = ses.game(ctx, m.Next)
	}
	if err != nil {
		return report.Outcome{}, err
	}
	if nowPrivate(m, board.View) {
		return report.Outcome{}, ErrNowPrivate
	}
	return s.withRank(ctx, withChase(ctx, ses, ses.outcome(m, board.View, report.Shown)), nil)
}

// ShowOpened reads the board that an input, stored earlier, was to post. It fails with [ErrNotFound]
// if the input opened none, or the player has since turned to another.
func (s *Service) ShowOpened(ctx context.Context, input Input) (report.Outcome, error) {
	return read(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		m, err := ses.game(ctx, ses.Player.Current)
		if err != nil {
			return report.Outcome{}, err
		}
		if m.Live.ID != match.ViewID(input.ID) {
			return report.Outcome{}, ErrNotFound
		}
		return ses.outcome(m, m.Live, report.Shown), nil
	})
}

// ResolveUnsure resolves an input that ended in [ErrUnsure]. It commits the input's id with no change, so a write
// that is still on its way fails its compare-and-set. What is read afterwards is then safe to show.
func (s *Service) ResolveUnsure(ctx context.Context, input Input) error {
	_, err := update(ctx, s, input, storage.Prefetch{}, func(ses *session) (struct{}, error) {
		if len(ses.Player.Games) == 0 {
			return struct{}{}, ErrNotFound // forgotten meanwhile, and not to be stored again
		}
		return struct{}{}, nil
	})
	if errors.Is(err, ErrRepeated) {
		return nil
	}
	return err
}
