package bot

import (
	"errors"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/internal/edit"
	"twenty48/bot/play"
	"twenty48/render"
)

// reply answers with new messages, in order. It does not wait for Discord.
func (b *bot) reply(r *request, messages ...*render.Message) {
	b.inBackground(func() { b.replyNow(r, messages...) })
}

// replyNow is reply for a caller that is in the background already. It stops at the first failure.
func (b *bot) replyNow(r *request, messages ...*render.Message) {
	for _, message := range messages {
		if !b.sent(r.route, r.Responder.Reply(message)) {
			return
		}
	}
}

// replace answers a click by replacing its message.
func (b *bot) replace(r *request, message *render.Message) {
	b.editor.Show(edit.Target{Address: r.address(), Route: r.route}, edit.Fixed(message))
}

// acknowledge answers a click and changes nothing.
func (b *bot) acknowledge(r *request) {
	b.inBackground(func() { b.sent(r.route, r.Responder.Acknowledge()) })
}

// followUp answers a click with a new message, in such a way that its token can still edit the clicked one.
func (b *bot) followUp(r *request, message *render.Message) {
	b.inBackground(func() {
		// If the reply were the first answer, the token would edit the reply from then on.
		b.sent(r.route, r.Responder.Acknowledge())
		b.replyNow(r, message)
	})
}

// refuse tells the player why a request failed. If it may have been stored all the same, refuse also
// refreshes the clicked board or duel card.
func (b *bot) refuse(r *request, err error) {
	notice := b.explain(r, err)
	if limit, ok := errors.AsType[*play.ChannelError](err); ok {
		b.inBackground(func() { b.explainLimit(r, limit.Allowed) })
		return
	}
	switch unsure := errors.Is(err, play.ErrUnsure); {
	case unsure && r.onBoard():
		b.followUp(r, notice)
		b.afterUnsureInput(b.clickedBoard(r), r.input)
	case unsure && (r.control.Verb == render.VerbAccept || r.control.Verb == render.VerbDecline):
		b.followUp(r, notice)
		b.editor.Refresh(b.cardTarget(r.address(), r.input.Scope, r.control.Game, r.cardPrinters()))
	default:
		b.reply(r, notice)
	}
}

// sent reports whether a call to Discord succeeded, and logs it if not.
func (b *bot) sent(route string, err error) bool {
	if err != nil {
		b.reportUnsent(route, err)
	}
	return err == nil
}

func (b *bot) reportUnsent(route string, err error) {
	if errors.Is(err, discord.ErrAlreadyAnswered) {
		b.overlapSeen.Store(new(time.Now()))
		return
	}
	b.metrics.unsent.Inc()
	b.log.Warn("Discord did not take an answer", "route", route, "error", err)
}
