package bot

import (
	"context"
	"errors"

	"twenty48/bot/discord"
	"twenty48/render"
)

// ticket is a place in the pool. A handler takes it before it changes anything, so that a
// refused hint does not cost the player their ranking.
type ticket struct {
	bot     *bot
	request *request
	chore   chore
	used    bool
}

func (b *bot) reserve(r *request, c chore) (*ticket, error) {
	if err := b.limits.checkCooldown(r.input.User, c); err != nil {
		return nil, err
	}
	select {
	case b.pool.places(c) <- struct{}{}:
		return &ticket{bot: b, request: r, chore: c}, nil
	default:
		return nil, errBusy
	}
}

// releaseUnused gives the place back, unless a job has taken it over.
func (t *ticket) releaseUnused() {
	if !t.used {
		<-t.bot.pool.places(t.chore)
	}
}

// start runs the work now.
func (t *ticket) start(private bool, work slowWork) { t.bot.tasks.call(t.job(private, work)) }

// startAfter is start for private work that must first read more than a lane can wait for.
// It holds no worker meanwhile.
func (t *ticket) startAfter(read func(context.Context) (slowWork, error)) {
	t.bot.tasks.call(t.deferred(true, func() (*render.Message, error) {
		ctx, cancel := context.WithTimeout(context.Background(), longBudget)
		defer cancel()
		work, err := read(ctx)
		if err != nil {
			return nil, err
		}
		return t.bot.pool.run(t.chore, work)
	}))
}

// job is start for a caller that picks the moment. What it returns must be run.
func (t *ticket) job(private bool, work slowWork) func() {
	return t.deferred(private, func() (*render.Message, error) { return t.bot.pool.run(t.chore, work) })
}

// deferred starts the cooldown, and returns what defers the reply, makes it and sends it.
// A player who gets nothing keeps no cooldown.
func (t *ticket) deferred(private bool, compose func() (*render.Message, error)) func() {
	b, r := t.bot, t.request
	b.limits.startCooldown(r.input.User, t.chore)
	t.used = true
	return func() {
		var message *render.Message
		err := errPanic
		b.tasks.guard(func() {
			defer func() { <-b.pool.places(t.chore) }()
			if err = r.Responder.Defer(private); err == nil {
				message, err = compose()
			}
		})
		if errors.Is(err, discord.ErrAlreadyAnswered) {
			return // another process is on it
		}
		if err != nil {
			b.limits.cancelCooldown(r.input.User, t.chore)
			message = b.explain(r, err)
		}
		if !b.sent(r.route, r.Responder.Reply(message)) {
			b.limits.cancelCooldown(r.input.User, t.chore)
		}
	}
}
