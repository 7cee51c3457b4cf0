package bot

import (
	"context"
	"errors"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
)

// During a deploy two processes hear every input. The one that stores it answers; the other finds
// it stored, and stands by.
const (
	// standByTime is how long the process that stored an input gets to show it.
	standByTime = 1200 * time.Millisecond
	// overlapLag is the most by which one process is taken to hear an input later than another.
	overlapLag = time.Second
	// overlapMemory is how long after another process's answer it is taken to be still running.
	overlapMemory = 15 * time.Minute
)

// takenElsewhere reports whether another process has answered a request. Asking costs a call, so
// it is done only while there are signs of one.
func (b *bot) takenElsewhere(r *request) bool {
	seen := b.overlapSeen.Load()
	return seen != nil && time.Since(*seen) < overlapMemory && errors.Is(r.Responder.Claim(), discord.ErrAlreadyAnswered)
}

// standIn answers an input that another process has stored, in case that one died before it could.
// Discord takes only the first answer.
func (b *bot) standIn(r *request) {
	time.Sleep(time.Until(r.Received.Add(standByTime)))
	if r.onBoard() {
		b.standInOnBoard(r)
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeBudget)
	defer cancel()
	outcome, err := b.play.ShowOpened(ctx, r.input)
	if err == nil {
		b.postBoard(r, &outcome)
		return
	}
	if errors.Is(err, play.ErrGone) {
		if duel, err := b.play.Duel(ctx, r.input.Scope, match.GameID(r.input.ID)); err == nil {
			b.postInvitation(r, &duel)
			return
		}
	}
	b.replyNow(r, r.notice("notice.already_done"))
}

func (b *bot) standInOnBoard(r *request) {
	clicked := b.boardRepaint(r.address(), r.route, b.clickedBoard(r))
	switch {
	case b.sent(r.route, r.Responder.Claim()):
		b.painter.mark(clicked)
	case b.painter.paintedSince(clicked.message, r.Received.Add(-overlapLag)):
		b.painter.mark(clicked.check()) // our edit for an earlier click may have landed after theirs
	}
}
