package bot

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/internal/queue"
	"twenty48/bot/internal/throttle"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	// storeBudget is an input's time for the store, from its arrival.
	storeBudget = queue.StoreBudget
	// minStoreBudget is the least that it gets after a wait on its lane, so that once begun it can finish.
	minStoreBudget = 1200 * time.Millisecond
	// longBudget is for work that spans many keys or calls. The responder defers the reply meanwhile.
	longBudget = 30 * time.Second
	// tokenLifetime is a little less than the 15 minutes for which an interaction can edit its message.
	tokenLifetime = 14 * time.Minute
)

// Interaction queues an interaction on its user's lane, or refuses it. It never blocks, since
// that would hold up every event of the shard.
func (b *bot) Interaction(interaction *discord.Interaction) {
	r := &request{Interaction: interaction, route: unknownRoute, input: play.Input{
		ID:       match.ParseID[match.InputID](interaction.ID),
		PlayerID: match.PlayerID{User: match.ParseID[match.UserID](interaction.Actor().ID)},
		Locale:   render.Foreign(match.Locale(interaction.Locale)),
	}}
	r.printer = func() *render.Printer { return b.cachedPrinter(r) } // a refusal on arrival must not read the store
	if r.Type == discordgo.InteractionApplicationCommandAutocomplete {
		r.Responder.Discard() // it cannot be deferred
		b.tasks.TryGo(func() { b.suggestZones(r) })
		return
	}
	if r.input.ID == 0 || r.input.User == 0 {
		b.refuseOnArrival(r, errUnknown)
		return
	}
	if repeated, _ := b.deliveries.ContainsOrAdd(r.input.ID, struct{}{}); repeated {
		r.Responder.Discard()
		return
	}
	if !b.limits.AllowInput(r.input.User) {
		b.refuseOnArrival(r, errTooFast)
	} else if !b.lanes.Submit(r.input.User, func() { b.serve(r, b.handle) }) {
		b.refuseOnArrival(r, errCrowded)
	}
}

// refuseOnArrival must not block. If Discord is so stalled that no task can be started, the request
// goes unanswered.
func (b *bot) refuseOnArrival(r *request, cause error) {
	notice := b.explain(r, cause)
	if !b.tasks.TryGo(func() { b.replyNow(r, notice) }) {
		r.Responder.Discard()
		b.metrics.unsent.Inc()
	}
}

// errHandedOver means that the request has moved to the user's slow lane, and is served again there.
var errHandedOver = errors.New("handed over to the slow lane")

// serve runs handle, counts the result, and answers the request if handle fails or panics.
func (b *bot) serve(r *request, handle func(*request) error) {
	err := errPanic
	b.tasks.Guard(func() { err = handle(r) })
	switch {
	case err == nil:
		b.metrics.count(r.route, served)
		b.metrics.duration.Observe(time.Since(r.Received).Seconds())
	case errors.Is(err, errHandedOver):
		return
	case errors.Is(err, errExpired):
		b.metrics.count(r.route, throttled)
	case errors.Is(err, play.ErrRepeated):
		b.metrics.count(r.route, refused)
		b.inBackground(func() { b.standBy(r) })
	default:
		b.refuse(r, err)
	}
	if r.Message == nil && r.input.Scope.IsServer() && r.by(admins) {
		b.inBackground(func() { b.warnAdmin(r) })
	}
}

// handle finds a request's route, makes the checks that all routes share, and calls its handler.
func (b *bot) handle(r *request) error {
	route, err := r.parse()
	if err != nil {
		return err
	}
	waited := time.Since(r.Received)
	if r.Expired() {
		b.log.Warn("dropped an interaction that expired while the gateway was down", "interaction", r.ID)
		return errExpired
	}
	if waited > queue.MaxWait {
		return errLate
	}
	r.printer = b.lazyPrinter(r)
	switch {
	case route.needs != 0 && !r.input.Scope.IsServer():
		return play.ErrServerOnly
	case route.needs == admins && !r.by(admins):
		return errNotAdmin
	case route.needs == moderators && !r.by(moderators):
		return refusal("notice.moderator_only")
	case !route.anyone && !r.byOwner():
		b.reply(r, r.printer().NotYours())
		return nil
	case route.notIdempotent && b.answeredElsewhere(r):
		return nil
	}
	if r.Message != nil {
		click := throttle.Click{User: r.input.User, ID: r.input.ID, Control: r.control, Layout: throttle.LayoutOf(r.Message)}
		if b.limits.IsDoubleClick(click, waited) {
			b.acknowledge(r)
			return nil
		}
		defer b.limits.NoteClick(click)
	}
	if r.editableChannel() != 0 {
		b.channels.NoteEmbeds(r.input.Place.Channel, r.botMayEmbed())
	}
	r.tokenExpires = b.now().Add(tokenLifetime)
	r.stale = b.clickedStale(r)

	switch {
	case route.offLane:
		return b.handOver(r, route.handle)
	case route.long:
		return b.call(route.handle, r, longBudget)
	default:
		return b.call(route.handle, r, max(storeBudget-waited, minStoreBudget))
	}
}

// handOver queues a request on its user's slow lane, behind their earlier slow commands.
func (b *bot) handOver(r *request, handle handler) error {
	later := func(r *request) error {
		if time.Since(r.Received) > longBudget {
			return errLate
		}
		return b.call(handle, r, longBudget)
	}
	if !b.slowLanes.SubmitUntimed(r.input.User, func() { b.serve(r, later) }) {
		return errCrowded
	}
	return errHandedOver
}

// call gives a handler a context that outlives a shutdown, so that an accepted input is finished.
func (b *bot) call(handle handler, r *request, budget time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), budget)
	defer cancel()
	err := handle(b, ctx, r)
	if r.onBoard() && errors.Is(err, play.ErrNotFound) {
		b.turnTo(ctx, r) // the pressed game is gone, and no other takes its place
	}
	return err
}
