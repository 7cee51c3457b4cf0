package bot

import (
	"errors"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/render"
)

// reply answers with new messages, in order.
func (b *bot) reply(r *request, messages ...*render.Message) {
	b.tasks.call(func() { b.replyNow(r, messages...) })
}

func (b *bot) replyNow(r *request, messages ...*render.Message) {
	for _, message := range messages {
		if !b.sent(r.route, r.Responder.Reply(message)) {
			return
		}
	}
}

// replace answers a click by replacing its message.
func (b *bot) replace(r *request, message *render.Message) {
	b.painter.mark(&repaint{address: r.address(), route: r.route, known: &picture{draw: func() *render.Message { return message }}})
}

// replyAndRepaint answers a click with a new message, and has the clicked one painted too.
func (b *bot) replyAndRepaint(r *request, message *render.Message, clicked *repaint) {
	b.tasks.call(func() {
		// After a reply as the first answer, the token would no longer lead to the clicked message.
		b.sent(r.route, r.Responder.Acknowledge())
		b.replyNow(r, message)
	})
	b.painter.mark(clicked)
}

// refuse says why a request failed. If it may have been stored all the same, the clicked message catches up.
func (b *bot) refuse(r *request, err error) {
	notice := b.explain(r, err)
	if limit, ok := errors.AsType[*play.ChannelError](err); ok {
		b.tasks.call(func() { b.explainLimit(r, limit.Allowed) })
		return
	}
	var clicked *repaint
	switch unsure := errors.Is(err, play.ErrUnsure); {
	case unsure && r.onBoard():
		clicked = b.unsureBoardRepaint(r.address(), r.route, r.input, b.clickedBoard(r))
	case unsure && (r.control.Verb == render.VerbAccept || r.control.Verb == render.VerbDecline):
		clicked = b.cardRepaint(r.address(), r.input.Scope, r.control.Game, r.cardWords())
	default:
		b.reply(r, notice)
		return
	}
	b.replyAndRepaint(r, notice, clicked)
}

// sent reports whether a call to Discord went through, and logs it if not.
func (b *bot) sent(route string, err error) bool {
	if errors.Is(err, discord.ErrAlreadyAnswered) {
		b.overlapSeen.Store(new(time.Now()))
	} else if err != nil {
		b.metrics.unsent.Inc()
		b.log.Warn("Discord did not take an answer", "route", route, "error", err)
	}
	return err == nil
}
