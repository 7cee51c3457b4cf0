package play

import (
	"context"

	"twenty48/engine"
	"twenty48/engine/match"
)

// React is [Service.Tap] for a caller that knows nothing but the event.
func (s *Service) React(ctx context.Context, input Input, message match.MessageID, direction engine.Direction, added bool) (match.Outcome, error) {
	return s.Tap(ctx, input, Tap{Message: message, Direction: direction, Added: added})
}
