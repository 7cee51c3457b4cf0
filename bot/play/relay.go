package play

import (
	"context"
	"errors"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/report"
	"twenty48/storage"
)

// Relay reads a server's relay, and first ends a turn whose time is up. While a turn is under way,
// due is when it ends unless there is another move.
func (s *Service) Relay(ctx context.Context, scope match.Scope) (state *relay.Relay, due time.Time, err error) {
	state, err = retry(ctx, func() (*relay.Relay, error) {
		stored, deadline, err := s.settleRelay(ctx, scope)
		if err != nil {
			return nil, err
		}
		due = deadline
		return &stored.Relay, nil
	})
	return state, due, err
}

// settleRelay is one attempt at [Service.Relay]. Whoever reads the relay first ends an overdue turn,
// so the board is free on time even if no process was running then. A turn that cannot be read is void.
func (s *Service) settleRelay(ctx context.Context, scope match.Scope) (state *storage.StoredRelay, due time.Time, err error) {
	if state, err = s.store.Relay(ctx, scope); err != nil {
		return nil, due, err
	}
	if holder := state.Holder; holder.User != 0 {
		switch due, err = s.endIfOver(ctx, match.GameRef{PlayerID: match.PlayerID{Scope: scope, User: holder.User}, ID: holder.Game}); {
		case errors.Is(err, ErrNotFound), errors.Is(err, ErrDamaged):
			state.Holder = relay.Holder{}
			return state, due, s.store.SaveRelay(ctx, state)
		case err != nil:
			return nil, due, err
		case due.IsZero():
			return s.settleRelay(ctx, scope)
		}
	}
	if state.Outdated {
		err = s.store.SaveRelay(ctx, state)
	}
	return state, due, err
}

// endIfOver stores the end of a turn that no move has ended, or else returns the turn's deadline.
// It commits as the runner, so a move of theirs that is on its way conflicts with it, and then finds the turn over.
func (s *Service) endIfOver(ctx context.Context, turn match.GameRef) (due time.Time, err error) {
	ses, err := s.load(ctx, Input{PlayerID: turn.PlayerID}, storage.Prefetch{Game: turn.ID})
	if err != nil {
		return due, err
	}
	m, err := ses.game(ctx, turn.ID)
	if err != nil {
		return due, err
	}
	if !m.Finished() {
		return m.Deadline, nil
	}
	ses.Put(m, nil)
	ses.turn = &endedTurn{before: m, after: m}
	if err = s.commit(ctx, ses); err == nil {
		s.host.OnGameChanged(m.GameRef, m.Live.ID)
	}
	return due, err
}

// endedTurn is a turn as it is stored, the moves that the commit adds to it, and the turn after those.
type endedTurn struct {
	before, after *match.Match
	played        engine.Log
}

// applyTurn adds the relay's step to the commit that ends a turn, so that both are stored or neither.
func (s *Service) applyTurn(ctx context.Context, ses *session) error {
	state, err := s.store.Relay(ctx, ses.PlayerID.Scope)
	if err != nil {
		return err
	}
	log, err := ses.Log(ctx, ses.turn.before)
	if err != nil {
		return err
	}
	ses.due = ses.now
	gains := state.End(ses.turn.after, append(log, ses.turn.played...))
	ses.PutRelay(state)
	return ses.CreditRunners(ctx, state, gains)
}

// OpenRelay reads the relay for a new public card, and deals it if the server has none yet.
func (s *Service) OpenRelay(ctx context.Context, input Input) (*relay.Relay, error) {
	if !input.Scope.IsServer() {
		return nil, ErrServerOnly
	}
	return readRankings(ctx, s, input, storage.Prefetch{}, func(ses *session) (*relay.Relay, error) {
		if err := ses.checkPost(); err != nil {
			return nil, err
		}
		state, _, err := s.settleRelay(ctx, input.Scope)
		if err != nil {
			return nil, err
		}
		if state.Since.IsZero() {
			state.Deal(engine.NewSeed(), ses.now)
			err = s.store.SaveRelay(ctx, state)
		}
		return &state.Relay, err
	})
}

// ChangeRelay alters a server's relay, if it has one, by a change that is safe to make twice.
func (s *Service) ChangeRelay(ctx context.Context, scope match.Scope, change func(*relay.Relay)) error {
	_, err := write(ctx, func() (struct{}, error) {
		state, err := s.store.Relay(ctx, scope)
		if err != nil || state.Since.IsZero() {
			return struct{}{}, err
		}
		change(&state.Relay)
		return struct{}{}, s.store.SaveRelay(ctx, state)
	})
	return err
}

// SetRelayCard stores the card for the announcer to edit, unless the stored one is newer. It returns the older of the two.
func (s *Service) SetRelayCard(ctx context.Context, scope match.Scope, card relay.Card) (older relay.Card, err error) {
	err = s.ChangeRelay(ctx, scope, func(state *relay.Relay) {
		if card.Message > state.Card.Message {
			older, state.Card = state.Card, card
		} else if card.Message < state.Card.Message {
			older = card
		}
	})
	// A turn may have begun or ended since the card was drawn.
	return older, errors.Join(err, s.schedule(ctx, s.now(), scope))
}

// TakeTurn gives the player the relay's board in a private message, or resumes the turn that they hold.
// If they must wait, it fails with a [relay.WaitError].
func (s *Service) TakeTurn(ctx context.Context, input Input) (report.Outcome, error) {
	if !input.Scope.IsServer() {
		return report.Outcome{}, ErrServerOnly
	}
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		if ses.blocked() {
			return report.Outcome{}, match.ErrBlocked
		}
		state, _, err := s.settleRelay(ctx, input.Scope)
		if err != nil {
			return report.Outcome{}, err
		}
		m, err := ses.turnAt(ctx, state)
		if err != nil {
			return report.Outcome{}, err
		}
		return ses.open(m, ses.newView(true)), nil
	})
}

func (ses *session) turnAt(ctx context.Context, state *storage.StoredRelay) (*match.Match, error) {
	if state.Holder.User == ses.PlayerID.User {
		if !ses.Player.HasGame(state.Holder.Game) {
			return nil, storage.ErrConflict // another process dealt it after the player was read
		}
		return ses.game(ctx, state.Holder.Game)
	}
	id := match.GameID(ses.input.ID)
	if err := state.Take(relay.Holder{User: ses.PlayerID.User, Game: id, Since: ses.now}, &ses.Server.Calendar, engine.NewSeed()); err != nil {
		return nil, err
	}
	game, err := engine.NewGameFrom(ses.seed, state.Board())
	if err != nil {
		return nil, err
	}
	ses.PutRelay(state)
	ses.due = ses.now
	return ses.begin(id, match.ModeRelay, game, time.Time{}), nil
}
