package bot

import (
	"context"
	"errors"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/internal/edit"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

// reply answers with a new message. It does not wait for Discord.
func (b *bot) reply(r *request, message *render.Message) {
	b.inBackground(func() { b.replyNow(r, message) })
}

// replyNow is reply for a caller that is in the background already.
func (b *bot) replyNow(r *request, message *render.Message) {
	b.sent(r.route, r.Responder.Reply(message))
}

// replyAndRecord is reply for a message that must be found again. Once Discord has it, record stores where it is.
func (b *bot) replyAndRecord(r *request, message *render.Message, record func(ctx context.Context, id match.MessageID, private bool) error) {
	b.inBackground(func() {
		posted, err := r.Responder.ReplyForID(message)
		if !b.sent(r.route, err) {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), longBudget)
		defer cancel()
		if err := record(ctx, match.ParseID[match.MessageID](posted.MessageID), posted.Private); err != nil {
			b.report(r.route, err) // the message is not kept current, but its buttons still work
		}
	})
}

// answerWithBoard posts a use case's outcome as a new board, or returns its error.
func (b *bot) answerWithBoard(r *request, outcome *report.Outcome, err error) error {
	if err == nil {
		b.postBoard(r, outcome)
	}
	return err
}

// replace answers a click by replacing its message.
func (b *bot) replace(r *request, message *render.Message) {
	b.editor.Show(edit.Target{Address: r.address(), Route: r.route}, edit.Fixed(message))
}

// acknowledge answers a click and changes nothing.
func (b *bot) acknowledge(r *request) {
	b.inBackground(func() { b.sent(r.route, r.Responder.Acknowledge()) })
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
		// The board needs the token, so the notice is a follow-up. Those share a limit, and may be lost.
		b.inBackground(func() {
			b.sent(r.route, r.Responder.Acknowledge())
			b.replyNow(r, notice)
		})
		b.afterUnsureInput(b.clickedBoard(r), r.input)
	case unsure && (r.control.Verb == render.VerbAccept || r.control.Verb == render.VerbDecline):
		b.reply(r, notice)
		if to := r.channelAddress(); to.Channel != 0 {
			b.editor.Refresh(b.cardTarget(to, r.input.Scope, r.control.Game, r.cardPrinters()))
		}
	default:
		b.reply(r, notice)
	}
}

// channelAddress is the clicked message without the token, which a reply has taken.
func (r *request) channelAddress() edit.Address {
	return edit.Address{Message: r.clickedMessage(), Channel: r.address().Channel}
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
