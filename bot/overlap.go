package bot

import (
	"context"
	"errors"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/internal/taps"
	"twenty48/bot/play"
	"twenty48/engine/match"
)

// During a rolling deploy two processes overlap, and both hear every input. The one that stores an
// input answers it. The other finds it stored, and answers only if the first does not.
const (
	// standbyDelay is how long the process that stored an input gets to show it.
	standbyDelay = 1200 * time.Millisecond
	// overlapMemory is how long another process is assumed to run after it was last noticed.
	overlapMemory = 15 * time.Minute
)

// answeredElsewhere reports whether another process has answered a request. Finding out costs a call
// to Discord, so it does that only if another process has been noticed lately.
func (b *bot) answeredElsewhere(r *request) bool {
	seen := b.overlapSeen.Load()
	return seen != nil && time.Since(*seen) < overlapMemory && errors.Is(r.Responder.Claim(), discord.ErrAlreadyAnswered)
}

// standBy waits, and then answers an input that another process has stored, in case that one died
// before it could. This is harmless if it did not, since Discord accepts only the first answer.
func (b *bot) standBy(r *request) {
	time.Sleep(time.Until(r.Received.Add(standbyDelay)))
	if r.onBoard() {
		b.standByOnBoard(r)
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeBudget)
	defer cancel()
	outcome, err := b.play.ShowOpened(ctx, r.input)
	if err == nil {
		b.postBoard(r, &outcome)
		return
	}
	if errors.Is(err, play.ErrNotFound) {
		if duel, err := b.play.Duel(ctx, r.input.Scope, match.GameID(r.input.ID)); err == nil {
			b.postInvitation(r, &duel)
			return
		}
	}
	b.replyNow(r, r.notice("notice.already_done"))
}

func (b *bot) standByOnBoard(r *request) {
	switch {
	case b.sent(r.route, r.Responder.Claim()):
		b.editor.Refresh(b.clickedBoard(r))
	case b.editor.EditedSince(r.clickedMessage(), r.Received.Add(-taps.MaxLag)):
		b.editor.Verify(b.clickedBoard(r)) // our edit for an earlier click may have landed after theirs
	}
}
