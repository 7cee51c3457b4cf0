package play

import (
	"context"

	"twenty48/engine"
	"twenty48/engine/match"
)

// React is [Service.Tap] for a caller that knows nothing but the event.
//
// Deprecated: Use [Service.Tap].
func (s *Service) React(ctx context.Context, input Input, message match.MessageID, direction engine.Direction, added bool) (match.Outcome, error) {
	return s.Tap(ctx, input, Tap{Message: message, Direction: direction, Added: added})
}

// Daily is [Service.Enter] for today's daily game.
//
// Deprecated: Use [Service.Enter].
func (s *Service) Daily(ctx context.Context, input Input) (match.Outcome, error) {
	return s.Enter(ctx, input, match.Daily, 0)
}

// DailyResult is [Service.ContestResult].
//
// Deprecated: Use [Service.ContestResult].
func (s *Service) DailyResult(ctx context.Context, input Input, id match.GameID, toShare bool) (match.DailyResult, error) {
	return s.ContestResult(ctx, input, id, toShare)
}

// RecordGame is [Service.RankedGame] for the table of all time.
//
// Deprecated: Use [Service.RankedGame].
func (s *Service) RecordGame(ctx context.Context, input Input, size int) (match.Recording, error) {
	return s.RankedGame(ctx, input, match.AllTime, size)
}
