package play

import (
	"cmp"
	"context"
	"errors"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/season"
)

// OpenEvent opens an event. It fails with [match.ErrEventOpen] while another runs, and with
// [ErrEventClosing] for some seconds after that.
func (s *Service) OpenEvent(ctx context.Context, scope match.Scope, event match.Event) error {
	state, err := s.ServerState(ctx, scope) // which keeps the last event's standings, if they are final
	if err != nil {
		return err
	}
	_, err = s.changeServer(ctx, scope, func(server *match.Server) ([]match.Leaderboard, error) {
		if last := &server.Event; last.ID != 0 && last.ID != event.ID && !last.Running(event.Opens) && state.Season.Event(last.ID) == nil {
			return nil, cmp.Or(state.Damage, ErrEventClosing)
		}
		return server.OpenEvent(event)
	})
	return err
}

// CloseEvent ends an event before its time, and returns the latest event as it then stands.
func (s *Service) CloseEvent(ctx context.Context, scope match.Scope, id match.GameID, end match.EventEnd) (match.Event, error) {
	server, err := s.changeServer(ctx, scope, func(server *match.Server) ([]match.Leaderboard, error) {
		return server.CloseEvent(id, end, s.now()), nil
	})
	return server.Event, err
}

// gameOrEvent loads a game. For an event that the player has no game of, it returns a game without moves.
func (ses *session) gameOrEvent(ctx context.Context, id match.GameID) (*match.Match, error) {
	m, err := ses.game(ctx, id)
	if !errors.Is(err, ErrNotFound) {
		return m, err
	}
	event, err := ses.event(ctx, id)
	if err != nil {
		return nil, err
	}
	m = &match.Match{GameRef: match.GameRef{ID: id}, Mode: match.ModeEvent, Deadline: event.Closes}
	m.Game.Board, err = engine.BoardOfTiles(event.Size, make([]engine.Tile, event.Size*event.Size))
	return m, err
}

// event finds the latest event or one of the last few before it, or fails with [ErrNotFound].
// The latest is in slot 0, whether or not it has closed.
func (ses *session) event(ctx context.Context, id match.GameID) (event season.ClosedEvent, err error) {
	if id != 0 && id == ses.Server.Event.ID {
		return season.ClosedEvent{Event: ses.Server.Event}, nil
	}
	if id == 0 || id != ses.pastEvent.ID {
		ses.pastEvent, err = ses.ClosedEvent(ctx, id)
	}
	return ses.pastEvent, err
}

// eventStandings finds an event and its leaderboard, or says why it has none.
func (ses *session) eventStandings(ctx context.Context, id match.GameID) (match.Event, match.Leaderboard, error) {
	event, err := ses.event(ctx, id)
	switch {
	case err == nil && event.End == match.Cancelled:
		err = ErrEventCancelled
	case errors.Is(err, ErrNotFound) || err == nil && !event.Closes.After(ses.Server.ContestReset):
		err = ErrEventGone
	}
	return event.Event, event.Leaderboard(), err
}
