package bot

import (
	"errors"
	"sync"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/internal/throttle"
	"twenty48/render"
)

// The cooldowns of actions that are costly, or that post in a channel.
var (
	hintCooldown   = throttle.Cooldown{Action: render.ActionHint, Period: 2 * time.Second}
	reviewCooldown = throttle.Cooldown{Action: render.ActionReview, Period: 15 * time.Second}
	replayCooldown = throttle.Cooldown{Action: render.ActionReplay, Period: 15 * time.Second}
	shareCooldown  = throttle.Cooldown{Action: render.ActionShare, Period: time.Minute}
	exportCooldown = throttle.Cooldown{Action: render.ActionExport, Period: time.Minute}
	statsCooldown  = throttle.Cooldown{Action: render.ActionStats, Period: 2 * time.Second}
	// inviteCooldown starts when a user deletes their data. That also deletes the record of their
	// invitations, so it would otherwise be a way around the limits on those.
	inviteCooldown = throttle.Cooldown{Action: render.ActionInvite, Period: time.Hour}
)

// reservation is a request's slot in the pool for slow work. A handler reserves it before it changes
// anything, so that a hint that is refused does not make the game unranked.
type reservation struct {
	bot      *bot
	request  *request
	cooldown throttle.Cooldown
	slot     throttle.Slot
	used     bool
}

// reserve fails during the user's cooldown, and if the pool is full.
func (b *bot) reserve(r *request, cooldown throttle.Cooldown) (*reservation, error) {
	if err := b.limits.CheckCooldown(r.input.User, cooldown); err != nil {
		return nil, err
	}
	class := throttle.Long
	if cooldown == hintCooldown {
		class = throttle.Short
	}
	slot, err := b.pool.Reserve(class)
	if err != nil {
		return nil, err
	}
	return &reservation{bot: b, request: r, cooldown: cooldown, slot: slot}, nil
}

// releaseUnused frees the slot, unless a job has been started or prepared.
func (t *reservation) releaseUnused() {
	if !t.used {
		t.slot.Release()
	}
}

// start runs the job in the background, and replies with its message.
func (t *reservation) start(private bool, job throttle.Job) {
	t.bot.inBackground(t.prepare(private, func() (*render.Message, error) { return t.compute(job) }))
}

// startDrawing runs the job in the background for a caller that sends the message itself. The result
// waits for that message, and draws the fallback if there is none.
func (t *reservation) startDrawing(job throttle.Job, fallback func() *render.Message) func() *render.Message {
	t.use()
	draw := sync.OnceValue(func() *render.Message {
		defer t.slot.Release()
		message, err := t.compute(job)
		if err != nil {
			t.bot.report(t.request.route, err)
			return fallback()
		}
		return message
	})
	t.bot.inBackground(func() { draw() }) // which frees the slot even if a newer edit takes this one's place
	return draw
}

// use starts the cooldown, and leaves it to the job to free the slot.
func (t *reservation) use() {
	t.bot.limits.StartCooldown(t.request.input.User, t.cooldown)
	t.used = true
}

// compute waits for one of the pool's workers, and runs the job on it.
func (t *reservation) compute(job throttle.Job) (*render.Message, error) { return t.slot.Run(job) }

// prepare starts the cooldown, and returns a function that defers the reply, composes it and sends it.
// Run that function, or the slot leaks. Compose holds no worker, except within compute.
// If the player gets no result, the cooldown is cancelled.
func (t *reservation) prepare(private bool, compose func() (*render.Message, error)) func() {
	b, r := t.bot, t.request
	t.use()
	deferAndCompose := func() (*render.Message, error) {
		if err := r.Responder.Defer(private); err != nil {
			return nil, err
		}
		return compose()
	}
	return func() {
		var message *render.Message
		err := errPanic
		b.tasks.Guard(func() {
			defer t.slot.Release()
			message, err = deferAndCompose()
		})
		if errors.Is(err, discord.ErrAlreadyAnswered) {
			return // another process is doing the work
		}
		if err != nil {
			b.limits.CancelCooldown(r.input.User, t.cooldown)
			message = b.explain(r, err)
		}
		if !b.sent(r.route, r.Responder.Reply(message)) {
			b.limits.CancelCooldown(r.input.User, t.cooldown)
		}
	}
}
