package bot

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	// storeBudget runs from an input's arrival. It leaves time to send a notice within Discord's
	// three seconds.
	storeBudget = 1800 * time.Millisecond
	// leastBudget is what an input gets however long it waited, so that one that starts can finish.
	leastBudget = 1200 * time.Millisecond
	// longBudget is for work that spans many keys. The responder defers its reply.
	longBudget = 30 * time.Second
	// tokenLife stops a little short of the 15 minutes for which an interaction can edit its message.
	tokenLife = 14 * time.Minute
)

// Interaction queues an interaction on its actor's lane, or refuses it. It never blocks, since
// that would hold up every event of the shard.
func (b *bot) Interaction(interaction *discord.Interaction) {
	r := &request{Interaction: interaction, route: unknownRoute, input: play.Input{
		ID:     match.ParseID[match.InputID](interaction.ID),
		Seat:   match.Seat{User: match.ParseID[match.UserID](interaction.Actor().ID)},
		Locale: render.Foreign(match.Locale(interaction.Locale)),
	}}
	r.words = func() *render.Printer { return b.knownWords(r) } // until the request is taken
	if r.Type == discordgo.InteractionApplicationCommandAutocomplete {
		r.Responder.Discard() // it cannot be deferred
		b.tasks.tryCall(func() { b.suggestZones(r) })
		return
	}
	if r.input.ID == 0 || r.input.User == 0 {
		b.turnAway(r, errUnknown)
		return
	}
	if repeated, _ := b.deliveries.ContainsOrAdd(r.input.ID, struct{}{}); repeated {
		r.Responder.Discard()
		return
	}
	if !b.limits.allowInput(r.input.User) {
		b.turnAway(r, errTooFast)
	} else if !b.lanes.submit(r.input.User, job{run: func() { b.serve(r) }, timed: true}) {
		b.turnAway(r, errCrowded)
	}
}

// turnAway refuses a request that gets no lane. If Discord is so stalled that there is no room
// for one more call, the request goes unanswered.
func (b *bot) turnAway(r *request, cause error) {
	notice := b.explain(r, cause)
	if !b.tasks.tryCall(func() { b.replyNow(r, notice) }) {
		r.Responder.Discard()
		b.metrics.unsent.Inc()
	}
}

// serve runs a request's handler, and answers for it if it fails.
func (b *bot) serve(r *request) {
	err := errPanic
	b.tasks.guard(func() { err = b.handle(r) })
	switch {
	case err == nil:
		b.metrics.count(r.route, served)
		b.metrics.duration.Observe(time.Since(r.Received).Seconds())
	case errors.Is(err, errExpired):
		b.metrics.count(r.route, throttled)
	case errors.Is(err, play.ErrRepeated):
		b.metrics.count(r.route, refused)
		b.tasks.call(func() { b.standIn(r) })
	default:
		b.refuse(r, err)
	}
	if r.Message == nil && r.input.Scope.IsServer() && r.by(admins) {
		b.tasks.call(func() { b.tellTrouble(r) })
	}
}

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
	if waited > longestLaneWait {
		return errLate
	}
	r.words = b.readersWords(r)
	switch {
	case route.needs != 0 && !r.input.Scope.IsServer():
		return play.ErrServerOnly
	case route.needs == admins && !r.by(admins):
		return errNotAdmin
	case route.needs == moderators && !r.by(moderators):
		return refusal("notice.moderator_only")
	case !route.anyone && !r.byOwner():
		b.reply(r, r.words().NotYours())
		return nil
	case r.onBoard() && !b.limits.takesPress(r.control, waited):
		b.tasks.call(func() { b.sent(r.route, r.Responder.Acknowledge()) })
		return nil
	case route.destructive && b.takenElsewhere(r):
		return nil
	}
	if r.editableChannel() != 0 {
		b.painter.channels.noteEmbeds(r.input.Place.Channel, r.botMayEmbed())
	}
	r.tokenEnds = b.now().Add(tokenLife)
	r.doubted = b.doubtsClick(r)

	budget := max(storeBudget-waited, leastBudget)
	if route.long {
		budget = longBudget
	}
	ctx, cancel := context.WithTimeout(context.Background(), budget)
	defer cancel()
	return route.handle(b, ctx, r)
}
