package bot

import (
	"context"

	"twenty48/render"
)

// share posts a result in public, unless the user has just shared one.
func (b *bot) share(r *request, draw func() (*render.Message, error)) error {
	if err := b.limits.CheckCooldown(r.input.User, shareCooldown); err != nil {
		return err
	}
	message, err := draw()
	if err != nil {
		return err
	}
	b.limits.StartCooldown(r.input.User, shareCooldown)
	b.inBackground(func() {
		if !b.sent(r.route, r.Responder.Reply(message)) {
			b.limits.CancelCooldown(r.input.User, shareCooldown)
		}
	})
	return nil
}

func (b *bot) shareResult(ctx context.Context, r *request) error {
	return b.share(r, func() (*render.Message, error) {
		share, err := b.play.Share(ctx, r.input, r.control.Game)
		if err != nil {
			return nil, err
		}
		return r.printer().Share(&share, *b.tiles.Load()), nil
	})
}
