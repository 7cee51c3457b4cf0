package bot

import (
	"context"
	"errors"
	"sync"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

// lookTimeout is how long a tap waits to learn what an unfamiliar board shows.
const lookTimeout = time.Second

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
func (b *bot) postReactionBoard(r *request, outcome *match.Outcome) {
	posted, err := r.Responder.ReplyForID(b.drawBoard(outcome))
	if !b.sent(r.route, err) {
		return
	}
	notice := render.Key("notice.reactions_private")
	if !posted.Private {
		message := match.ParseID[match.MessageID](posted.MessageID)
		b.views.Add(outcome.View.ID, sighting{address{message: message, channel: r.input.Place.Channel}, outcome.View, outcome.Locale})
		b.painter.found(message, b.boardPicture(outcome).state)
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
	if b.sent(r.route, r.Responder.Update(b.drawBoard(outcome))) {
		b.replyNow(r, r.notice(notice))
	}
}

func (b *bot) addArrows(r *request, message match.MessageID, outcome *match.Outcome) error {
	ctx, cancel := context.WithTimeout(context.Background(), longBudget)
	defer cancel()
	board := match.ReactionBoard{Message: message, View: outcome.View.ID, Game: outcome.Match.ID, Locale: outcome.Locale}
	if err := b.play.Bind(ctx, play.Input{Seat: r.input.Seat, ID: inventedInputID()}, board); err != nil {
		return err
	}
	for _, direction := range engine.Directions() {
		if err := b.client.AddReaction(ctx, r.ChannelID, message.String(), render.Arrow(direction)); err != nil {
			// A tap on one of the arrows that are there would take the board's buttons away again.
			return errors.Join(err, b.play.Unbind(ctx, play.Input{Seat: r.input.Seat, ID: inventedInputID()}, board.Message))
		}
	}
	return nil
}

// Reaction queues an arrow as a move. Adding and removing both count, so the bot never has to take
// a reaction off. A reaction cannot be answered: one that is refused just moves nothing.
func (b *bot) Reaction(reaction discord.Reaction) {
	direction, isArrow := render.ArrowDirection(reaction.Emoji)
	who := tapper{match.ParseID[match.MessageID](reaction.MessageID), match.ParseID[match.UserID](reaction.UserID)}
	if !isArrow || who.user == 0 {
		return
	}
	heard, news := b.taps.hear(who, direction, reaction.Added)
	if !news {
		return
	}
	input := play.Input{ID: heard.id, Seat: match.Seat{User: who.user, Scope: match.Scope{User: who.user}}}
	if reaction.ServerID != "" {
		input.Scope = match.Scope{Server: match.ParseID[match.ServerID](reaction.ServerID)}
	}
	to := address{message: who.message, channel: match.ParseID[match.ChannelID](reaction.ChannelID)}
	move := play.Tap{Message: who.message, Direction: direction, Added: reaction.Added, Alternates: heard.alternates}
	if reaction.Replayed {
		b.painter.doubt(who.message) // the board has stood still meanwhile, so only the first tap was made with sight of it
	}
	if !b.limits.allowInput(who.user) || !b.lanes.submit(who.user, job{run: func() { b.react(input, to, heard, move) }}) {
		b.metrics.count(reactionRoute, throttled)
	}
}

func (b *bot) react(input play.Input, to address, heard tap, move play.Tap) {
	b.painter.awaitAttempt(to.message, heard.at)
	move.Sight = sync.OnceValue(func() play.Sight { return b.sightOf(to, heard) })
	outcome, yielded, err := b.storeTap(input, heard, move)
	if yielded {
		time.Sleep(time.Until(heard.at.Add(overlapLag)))
		outcome, _, err = b.storeTap(input, heard, move)
	}

	load := func(ctx context.Context) (match.Outcome, error) {
		return b.play.ShowReactionBoard(ctx, input.Seat, to.message)
	}
	switch {
	case err == nil:
		b.metrics.count(reactionRoute, served)
		if sight := move.Sight(); outcome.Effect == match.Resumed && sight.Known && !sight.Doubted {
			b.painter.doubt(to.message) // it was found behind, so the taps that follow this one are blind too
		}
		b.showBoard(to, reactionRoute, &outcome, nil)
		b.afterMoves(&outcome)
		return
	case errors.Is(err, play.ErrNotABoard):
		return
	case errors.Is(err, play.ErrUnsure):
		b.painter.mark(b.unsureBoardRepaint(to, reactionRoute, input, load))
	case errors.Is(err, play.ErrRepeated):
		// There is no telling whether the process that stored it lived to show it. One edit, once the taps stop, makes sure.
		b.tasks.call(func() {
			if time.Sleep(standByTime); b.taps.isNewest(heard) {
				b.painter.mark(b.boardRepaint(to, reactionRoute, load).check())
			}
		})
	}
	b.report(reactionRoute, err)
}

// storeTap fails with [play.ErrRepeated] if another process has stored the tap, or is left to.
func (b *bot) storeTap(input play.Input, heard tap, move play.Tap) (outcome match.Outcome, yielded bool, err error) {
	echoed := false
	move.Echoes = func(stored []match.InputID) bool {
		echoed = echoed || b.taps.echoes(heard, stored)
		yielded = !echoed && heard.yields(stored)
		return echoed || yielded
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeBudget)
	defer cancel()
	outcome, err = b.play.Tap(ctx, input, move)
	return outcome, yielded, err
}

// sightOf is what a board showed when it was tapped. One that is new to this process is fetched,
// since the process before may have died, or failed, between a move and its edit.
func (b *bot) sightOf(board address, heard tap) play.Sight {
	sight, known := b.painter.sightAt(board.message, heard.at)
	if known {
		return sight
	}
	ctx, cancel := context.WithTimeout(context.Background(), lookTimeout)
	defer cancel()
	message, err := b.client.Message(ctx, board.channel.String(), board.message.String())
	if err != nil {
		b.log.Warn("cannot see what a reaction board shows", "error", err)
		return sight
	}
	if sight.Moves, sight.Known = render.ShownMoves(message); sight.Known {
		b.painter.found(board.message, state{moves: sight.Moves})
	}
	return sight
}
