package bot

import (
	"context"
	"errors"

	"twenty48/bot/internal/throttle"
	"twenty48/render"
)

// turning wraps a handler so that the game on the pressed button, or none, becomes the player's current
// game. It is for handlers that may store nothing, because they show a result or a card, or refuse.
// Without it, moves typed next would be played in the game before.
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
