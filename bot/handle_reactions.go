package bot

import (
	"context"
	"errors"
	"sync"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/internal/edit"
	"twenty48/bot/internal/taps"
	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

// fetchTimeout is how long a tap waits for Discord to return a board that this process has no record of.
const fetchTimeout = time.Second

// reactionObstacle says why reactions cannot work where a request was made, or which permissions
// they lack there. Both are zero if they can.
func (b *bot) reactionObstacle(r *request) (reason render.Key, lacking int64) {
	switch {
	case !b.transport.Gateway():
		return "notice.reactions_hosting", 0
	case r.InBotDM():
		return "", 0
	case !r.InstalledInServer():
		return "notice.reactions_not_here", 0
	case !r.botMay(discord.ReactionPermissions):
		return "", discord.ReactionPermissions &^ r.AppPermissions
	default:
		return "", 0
	}
}

// postReactionBoard posts a board and adds the arrows. If that fails, the board gets buttons.
func (b *bot) postReactionBoard(r *request, outcome *report.Outcome) {
	posted, err := r.Responder.ReplyForID(b.drawBoard(outcome))
	if !b.sent(r.route, err) {
		return
	}
	notice := render.Key("notice.reactions_private")
	if !posted.Private {
		message := match.ParseID[match.MessageID](posted.MessageID)
		b.rememberView(edit.Address{Message: message, Channel: r.input.Place.Channel}, outcome)
		b.editor.NoteShown(message, b.boardContent(outcome).Version)
		err := b.addArrows(r, message, outcome)
		if err == nil {
			return
		}
		// The permissions were there a moment ago, so the notice asks for none.
		notice = "notice.reactions_failed"
		b.log.Warn("cannot set up reactions", "error", err)
		b.views.Remove(outcome.View.ID)
	}
	outcome.View.Controls = match.Buttons
	b.sent(r.route, discord.ReplyToken{Responder: r.Responder}.Update(render.WithNotices(b.drawBoard(outcome), r.notice(notice))))
}

func (b *bot) addArrows(r *request, message match.MessageID, outcome *report.Outcome) error {
	ctx, cancel := context.WithTimeout(context.Background(), longBudget)
	defer cancel()
	board := match.ReactionBoard{Message: message, View: outcome.View.ID, Game: outcome.Match.ID, Locale: outcome.Locale}
	if err := b.play.AddReactionBoard(ctx, play.Input{PlayerID: r.input.PlayerID, ID: taps.NewInputID()}, board); err != nil {
		return err
	}
	for _, direction := range engine.Directions() {
		if err := b.client.AddReaction(ctx, r.ChannelID, message.String(), render.Arrow(direction)); err != nil {
			// Unbind, or a tap on an arrow that was added would redraw the board without its buttons.
			return errors.Join(err, b.play.RemoveReactionBoard(ctx, play.Input{PlayerID: r.input.PlayerID, ID: taps.NewInputID()}, board.Message))
		}
	}
	return nil
}

// Reaction queues an arrow as a move. Adding and removing both count, so the bot never has to take
// a reaction off. A reaction cannot be answered: one that is refused just moves nothing.
func (b *bot) Reaction(reaction discord.Reaction) {
	direction, isArrow := render.ArrowDirection(reaction.Emoji)
	message, user := match.ParseID[match.MessageID](reaction.MessageID), match.ParseID[match.UserID](reaction.UserID)
	if !isArrow || user == 0 {
		return
	}
	tap, isNew := b.taps.Hear(message, user, direction, reaction.Added)
	if !isNew {
		return
	}
	input := play.Input{ID: tap.ID, PlayerID: match.PlayerID{User: user, Scope: match.Scope{User: user}}}
	if reaction.ServerID != "" {
		input.Scope = match.Scope{Server: match.ParseID[match.ServerID](reaction.ServerID)}
	}
	to := edit.Address{Message: message, Channel: match.ParseID[match.ChannelID](reaction.ChannelID)}
	move := play.Tap{Message: message, Direction: direction, Added: reaction.Added, Alternates: tap.Alternates}
	if reaction.Replayed {
		// The board did not change while the gateway was down, so only the first of these taps may move.
		b.editor.MarkStale(message)
	}
	if !b.limits.AllowInput(user) || !b.lanes.SubmitUntimed(user, func() { b.serveTap(input, to, tap, move) }) {
		b.metrics.count(reactionRoute, throttled)
	}
}

func (b *bot) serveTap(input play.Input, to edit.Address, tap taps.Tap, move play.Tap) {
	b.editor.AwaitAttempt(to.Message, tap.At)
	move.Displayed = sync.OnceValue(func() play.Displayed { return b.shownAt(to, tap.At) })
	outcome, yielded, err := b.storeTap(input, tap, move)
	if yielded {
		time.Sleep(time.Until(tap.At.Add(taps.MaxLag)))
		outcome, _, err = b.storeTap(input, tap, move)
	}

	board := b.boardTarget(to, reactionRoute, func(ctx context.Context) (report.Outcome, error) {
		return b.play.ShowReactionBoard(ctx, input.PlayerID, to.Message)
	})
	switch {
	case err == nil:
		b.metrics.count(reactionRoute, served)
		if shown := move.Displayed(); outcome.Effect == report.Resumed && shown.Known && !shown.Stale {
			b.editor.MarkStale(to.Message) // play found it behind, so the taps queued after this one must not move either
		}
		b.showBoard(to, reactionRoute, &outcome)
		b.afterMoves(&outcome)
		return
	case errors.Is(err, play.ErrNotABoard):
		return
	case errors.Is(err, play.ErrUnsure):
		b.afterUnsureInput(board, input)
	case errors.Is(err, play.ErrRepeated):
		// The process that stored the tap may have died before its edit. Verify once, when the taps stop.
		b.inBackground(func() {
			time.Sleep(standbyDelay)
			if b.taps.IsNewest(tap) {
				b.editor.Verify(board)
			}
		})
	}
	b.report(reactionRoute, err)
}

// storeTap plays a tap. It fails with [play.ErrRepeated] if another process has stored it, or is
// likely to. Yielded is true if it left the tap to another process.
func (b *bot) storeTap(input play.Input, tap taps.Tap, move play.Tap) (outcome report.Outcome, yielded bool, err error) {
	paired := false
	move.IsDuplicate = func(stored []match.InputID) bool {
		paired = paired || b.taps.Pair(tap, stored)
		yielded = !paired && tap.ShouldYield(stored)
		return paired || yielded
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeBudget)
	defer cancel()
	outcome, err = b.play.Tap(ctx, input, move)
	return outcome, yielded, err
}

// shownAt is what a board showed when it was tapped. It fetches a board that is new to this process,
// since the previous process may have died, or failed, between a move and its edit.
func (b *bot) shownAt(board edit.Address, tapped time.Time) play.Displayed {
	shown, known := b.editor.ShownAt(board.Message, tapped)
	if known {
		return shown
	}
	ctx, cancel := context.WithTimeout(context.Background(), fetchTimeout)
	defer cancel()
	message, err := b.client.Message(ctx, board.Channel.String(), board.Message.String())
	if err != nil {
		b.log.Warn("cannot see what a reaction board shows", "error", err)
		return shown
	}
	if shown.Moves, shown.Known = render.ShownMoves(message); shown.Known {
		b.editor.NoteShown(board.Message, edit.Version{Moves: shown.Moves})
	}
	return shown
}
