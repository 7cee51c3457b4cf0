package play

import (
	"context"
	"errors"
	"slices"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
)

// Invite challenges an opponent. If the two already have a duel open, it returns that one, whose
// id is then not the input's. Give the opponent a name only if Discord has just sent it.
func (s *Service) Invite(ctx context.Context, input Input, opponent match.Duellist, size int) (match.Duel, error) {
	if !input.Scope.IsServer() {
		return match.Duel{}, ErrServerOnly
	}
	if opponent.User == input.User {
		return match.Duel{}, match.ErrOwnOpponent
	}
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.Duel, error) {
		duel := match.Duel{
			Scope: input.Scope, ID: match.GameID(input.ID), Size: size, Seed: ses.seed, Locale: input.ServerLocale,
			Challenger: match.Duellist{User: input.User, Name: ses.Player.Name}, Opponent: opponent,
			Created: ses.now, Deadline: ses.now.Add(match.DuelTime),
		}
		if ses.blocked() {
			return duel, match.ErrBlocked
		}
		if ses.Server.Blocked.Has(opponent.User) {
			return duel, match.ErrOpponentBlocked
		}
		own, err := s.duels(ctx, input.PlayerID)
		if err != nil {
			return duel, err
		}
		if i := slices.IndexFunc(own, func(d match.Duel) bool { return !d.Closed() && d.Involves(opponent.User) }); i >= 0 {
			return own[i], nil
		}
		if err := ses.checkPost(); err != nil {
			return duel, err
		}
		theirs, err := s.duels(ctx, duel.PlayerID(&opponent))
		if err != nil {
			return duel, err
		}
		if err := duel.CheckInvitation(own, theirs); err != nil {
			return duel, err
		}
		ses.due = duel.Deadline
		err = ses.Invite(ctx, &duel)
		return duel, err
	})
}

// SetDuelCard notes where a duel's public message is.
func (s *Service) SetDuelCard(ctx context.Context, scope match.Scope, id match.GameID, card match.Card) error {
	_, err := s.changeDuel(ctx, scope, id, func(duel *match.Duel) error {
		duel.Card = card
		return nil
	})
	return err
}

// AnswerDuel accepts or declines an invitation.
func (s *Service) AnswerDuel(ctx context.Context, input Input, id match.GameID, accept bool) (match.Duel, error) {
	return s.changeDuel(ctx, input.Scope, id, func(duel *match.Duel) error {
		return duel.Answer(input.User, accept, s.now())
	})
}

// Duel reads a duel, and closes it if it is due.
func (s *Service) Duel(ctx context.Context, scope match.Scope, id match.GameID) (match.Duel, error) {
	return retry(ctx, func() (match.Duel, error) {
		return s.settleAndChange(ctx, scope, id, func(*match.Duel) error { return nil })
	})
}

// SettleDuel is [Service.Duel] for a caller that edits the duel's card itself.
func (s *Service) SettleDuel(ctx context.Context, scope match.Scope, id match.GameID) (match.Duel, error) {
	return retry(ctx, func() (match.Duel, error) {
		return s.store.UpdateDuel(ctx, scope, id, func(duel *match.Duel) error {
			duel.Settle(s.now())
			return nil
		})
	})
}

// PlayDuel begins or resumes the player's game in a running duel.
func (s *Service) PlayDuel(ctx context.Context, input Input, duel match.Duel) (report.Outcome, error) {
	if !duel.Involves(input.User) {
		return report.Outcome{}, match.ErrNotInDuel
	}
	return update(ctx, s, input, storage.Prefetch{Game: duel.ID}, func(ses *session) (report.Outcome, error) {
		m, err := ses.game(ctx, duel.ID)
		if errors.Is(err, ErrNotFound) {
			m, err = ses.deal(duel.ID, match.ModeDuel, duel.Seed, duel.Size, duel.Deadline)
		}
		if err != nil {
			return report.Outcome{}, err
		}
		return ses.open(m, ses.newView(true)), nil
	})
}

func (s *Service) changeDuel(ctx context.Context, scope match.Scope, id match.GameID, change func(*match.Duel) error) (match.Duel, error) {
	return write(ctx, func() (match.Duel, error) { return s.settleAndChange(ctx, scope, id, change) })
}

func (s *Service) settleAndChange(ctx context.Context, scope match.Scope, id match.GameID, change func(*match.Duel) error) (match.Duel, error) {
	settled := false
	duel, err := s.store.UpdateDuel(ctx, scope, id, func(duel *match.Duel) error {
		settled = s.settle(duel)
		return change(duel)
	})
	if settled && err == nil {
		s.host.OnDuelEnded(duel)
	}
	return duel, err
}

// settle closes a duel if it is due, and reports whether it did.
func (s *Service) settle(duel *match.Duel) bool {
	stored := duel.Stage
	duel.Settle(s.now())
	return duel.Stage != stored
}

// duels reads the duels of some players, and closes those that are due.
func (s *Service) duels(ctx context.Context, playerIDs ...match.PlayerID) ([]match.Duel, error) {
	return retry(ctx, func() ([]match.Duel, error) {
		var settled []match.Duel
		duels, err := s.store.UpdateDuels(ctx, playerIDs, func(duel *match.Duel) {
			if s.settle(duel) {
				settled = append(settled, *duel)
			}
		})
		for _, duel := range settled {
			if !transient(err) {
				s.host.OnDuelEnded(duel)
			}
		}
		return duels, err
	})
}
