package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
)

// Relay reads a server's relay, and first ends a turn whose time is up. While a turn is under way,
// due is when it ends unless there is another move.
func (s *Service) Relay(ctx context.Context, scope match.Scope) (relay *match.Relay, due time.Time, err error) {
	relay, err = retry(ctx, func() (*match.Relay, error) {
		stored, deadline, err := s.settleRelay(ctx, scope)
		if err != nil {
			return nil, err
		}
		due = deadline
		return &stored.Relay, nil
	})
	return relay, due, err
}

// settleRelay is one attempt at [Service.Relay]. Whoever reads the relay first ends an overdue turn,
// so the board is free on time even if no process was running then.
func (s *Service) settleRelay(ctx context.Context, scope match.Scope) (relay *storage.StoredRelay, due time.Time, err error) {
	if relay, err = s.store.Relay(ctx, scope); err != nil {
		return nil, due, err
	}
	if holder := relay.Holder; holder.User != 0 {
		ses, m, err := s.loadTurn(ctx, match.Ref{Seat: match.Seat{Scope: scope, User: holder.User}, ID: holder.Game})
		switch {
		case errors.Is(err, ErrGone), errors.Is(err, ErrDamaged):
			relay.Holder, relay.Outdated = match.Holder{}, true
		case err != nil:
			return nil, due, err
		case m.Finished():
			if err := s.endTurn(ctx, ses, m); err != nil {
				return nil, due, err
			}
			return s.settleRelay(ctx, scope)
		default:
			due = m.Deadline
		}
	}
	if relay.Outdated {
		err = s.store.SaveRelay(ctx, relay)
	}
	return relay, due, err
}

func (s *Service) loadTurn(ctx context.Context, turn match.Ref) (*session, *match.Match, error) {
	ses, err := s.load(ctx, Input{Seat: turn.Seat}, storage.Prefetch{Game: turn.ID})
	if err != nil {
		return nil, nil, err
	}
	m, err := ses.game(ctx, turn.ID)
	return ses, m, err
}

// endTurn stores the end of a turn that no move has ended. It commits as the runner, so a move of
// theirs that is on its way conflicts with it, and then finds the turn over.
func (s *Service) endTurn(ctx context.Context, ses *session, m *match.Match) error {
	games := slices.Clone(ses.Player.Games) // the turn must not become the game that they last played
	ses.Put(m, nil)
	ses.Player.Games, ses.turn = games, &endedTurn{before: m, after: m}
	err := s.commit(ctx, ses)
	if err == nil {
		s.host.GameChanged(m.Ref, m.Live.ID)
	}
	return err
}

// endedTurn is a turn as it is stored, the moves that the commit adds to it, and the turn after those.
type endedTurn struct {
	before, after *match.Match
	played        engine.Log
}

// applyTurn adds the relay's step to the commit that ends a turn, so that both are stored or neither.
func (s *Service) applyTurn(ctx context.Context, ses *session) error {
	relay, err := s.store.Relay(ctx, ses.Seat.Scope)
	if err != nil {
		return err
	}
	log, err := ses.Log(ctx, ses.turn.before)
	if err != nil {
		return err
	}
	ses.PutRelay(relay, relay.End(ses.turn.after, append(log, ses.turn.played...)))
	ses.due = ses.now
	return nil
}

// OpenRelay reads the relay for a new public card, and deals it if the server has none yet.
func (s *Service) OpenRelay(ctx context.Context, input Input) (*match.Relay, error) {
	if !input.Scope.IsServer() {
		return nil, ErrServerOnly
	}
	return readRankings(ctx, s, input, storage.Prefetch{}, func(ses *session) (*match.Relay, error) {
		if !ses.mayPost() {
			return nil, &ChannelError{Allowed: ses.Server.Channels}
		}
		relay, _, err := s.settleRelay(ctx, input.Scope)
		if err != nil {
			return nil, err
		}
		if relay.Since.IsZero() {
			relay.Deal(engine.NewSeed(), ses.now)
			err = s.store.SaveRelay(ctx, relay)
		}
		return &relay.Relay, err
	})
}

// ChangeRelay alters a server's relay, if it has one, by a change that is safe to make twice.
func (s *Service) ChangeRelay(ctx context.Context, scope match.Scope, change func(*match.Relay)) error {
	_, err := write(ctx, func() (struct{}, error) {
		relay, err := s.store.Relay(ctx, scope)
		if err != nil || relay.Since.IsZero() {
			return struct{}{}, err
		}
		change(&relay.Relay)
		return struct{}{}, s.store.SaveRelay(ctx, relay)
	})
	return err
}

// PlaceRelayCard makes a message the card that is kept current, unless a newer one is.
func (s *Service) PlaceRelayCard(ctx context.Context, scope match.Scope, card match.RelayCard) error {
	err := s.ChangeRelay(ctx, scope, func(relay *match.Relay) {
		if card.Message > relay.Card.Message {
			relay.Card = card
		}
	})
	// A turn may have begun or ended since the card was drawn.
	return errors.Join(err, s.wake(ctx, s.now(), scope))
}

// TakeTurn gives the player the relay's board in a private message, or resumes the turn that they hold.
// If they must wait, it fails with a [match.WaitError].
func (s *Service) TakeTurn(ctx context.Context, input Input) (match.Outcome, error) {
	if !input.Scope.IsServer() {
		return match.Outcome{}, ErrServerOnly
	}
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.Outcome, error) {
		if ses.blocked() {
			return match.Outcome{}, match.ErrBlocked
		}
		relay, _, err := s.settleRelay(ctx, input.Scope)
		if err != nil {
			return match.Outcome{}, err
		}
		m, err := ses.turnAt(ctx, relay)
		if err != nil {
			return match.Outcome{}, err
		}
		return ses.open(m, ses.newView(true)), nil
	})
}

func (ses *session) turnAt(ctx context.Context, relay *storage.StoredRelay) (*match.Match, error) {
	if relay.Holder.User == ses.Seat.User {
		if !ses.Player.Keeps(relay.Holder.Game) {
			return nil, storage.ErrConflict // another process dealt it after the player was read
		}
		return ses.game(ctx, relay.Holder.Game)
	}
	id := match.GameID(ses.input.ID)
	if err := relay.Take(match.Holder{User: ses.Seat.User, Game: id, Since: ses.now}, &ses.Server.Calendar, engine.NewSeed()); err != nil {
		return nil, err
	}
	game, err := engine.NewGameFrom(ses.seed, relay.Board())
	if err != nil {
		return nil, err
	}
	ses.PutRelay(relay, nil)
	ses.due = ses.now
	return ses.begin(id, match.RelayTurn, game, time.Time{}), nil
}
