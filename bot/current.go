package bot

import (
	"context"
	"errors"

	"twenty48/bot/internal/throttle"
	"twenty48/render"
)

// turning wraps a handler that is about a board, but may store nothing: it shows a result or a card,
// or refuses. The player has turned to that board all the same, so moves that they type next must not
// land on the one before.
func turning(handle handler) handler {
	return func(b *bot, ctx context.Context, r *request) error {
		err := handle(b, ctx, r)
		_, cooling := errors.AsType[throttle.CooldownError](err)
		if _, result := classify(render.English(), err); err != nil && result != refused && !cooling {
			return err // the player is told that the input was not taken
		}
		b.turnTo(ctx, r)
		return err
	}
}

func (b *bot) turnTo(ctx context.Context, r *request) {
	if err := b.play.TurnTo(ctx, r.input, r.control.Game); err != nil {
		b.report(r.route, err)
	}
}

// resume serves the buttons that offer a player their unfinished games.
func (b *bot) resume(ctx context.Context, r *request) error {
	outcome, err := b.play.Resume(ctx, r.input, r.control.Game)
	return b.answerWithBoard(r, &outcome, err)
}
