package bot

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

// reactionPace spaces a board's edits. A channel takes about five in five seconds, and one a second
// looks better than five at once and then a stall.
const reactionPace = time.Second

// reactionObstacle says why reactions cannot work where a request was made, or is empty if they can.
func (b *bot) reactionObstacle(r *request) render.Notice {
	switch {
	case !b.transport.Gateway():
		return render.ReactionsHosting
	case r.InBotDM():
		return ""
	case !r.InstalledInServer():
		return render.ReactionsNotHere
	case r.AppPermissions&discord.ReactionPermissions != discord.ReactionPermissions &&
		r.AppPermissions&discordgo.PermissionAdministrator == 0:
		return render.ReactionsPermission
	default:
		return ""
	}
}

// postReactionBoard posts a board and adds the arrows. If that fails, the board gets buttons.
func (b *bot) postReactionBoard(r *request, outcome *match.Outcome) {
	posted, err := r.Responder.ReplyForID(b.drawBoard(outcome))
	if !b.sent(r.route, err) {
		return
	}
	notice := render.ReactionsPrivate
	if !posted.Private {
		switch err := b.addArrows(r, posted.MessageID, outcome); {
		case err == nil:
			return
		case errors.Is(err, discord.ErrForbidden):
			notice = render.ReactionsPermission
		default:
			notice = render.ReactionsFailed
			b.log.Warn("cannot set up reactions", "error", err)
		}
	}
	outcome.View.Controls = match.Buttons
	if b.sent(r.route, r.Responder.Update(b.drawBoard(outcome))) {
		b.replyNow(r, notice.Message())
	}
}

func (b *bot) addArrows(r *request, messageID string, outcome *match.Outcome) error {
	ctx, cancel := context.WithTimeout(context.Background(), longBudget)
	defer cancel()
	board := match.ReactionBoard{Message: match.ParseID[match.MessageID](messageID), View: outcome.View.ID, Game: outcome.Match.ID}
	if err := b.play.Bind(ctx, play.Input{Seat: r.input.Seat, ID: inventedInputID()}, board); err != nil {
		return err
	}
	for _, direction := range engine.Directions() {
		if err := b.client.AddReaction(ctx, r.ChannelID, messageID, render.Arrow(direction)); err != nil {
			// A tap on one of the arrows that are there would take the board's buttons away again.
			return errors.Join(err, b.play.Unbind(ctx, play.Input{Seat: r.input.Seat, ID: inventedInputID()}, board.Message))
		}
	}
	return nil
}

// inventedInputID is for an input that Discord gives no id. The top bit keeps it apart from snowflakes.
func inventedInputID() match.InputID { return match.InputID(rand.Uint64() | 1<<63) }

// Reaction queues an arrow as a move. Adding and removing both count, so the bot never has to take
// a reaction off. A reaction cannot be answered: one that is refused just moves nothing.
func (b *bot) Reaction(reaction discord.Reaction) {
	direction, isArrow := render.ArrowDirection(reaction.Emoji)
	user := match.ParseID[match.UserID](reaction.UserID)
	if !isArrow || user == 0 {
		return
	}
	input := play.Input{ID: inventedInputID(), Seat: match.Seat{User: user, Scope: match.Scope{User: user}}}
	if reaction.ServerID != "" {
		input.Scope = match.Scope{Server: match.ParseID[match.ServerID](reaction.ServerID)}
	}
	if !b.limits.allowInput(user) || !b.lanes.submit(user, func() { b.react(input, reaction, direction) }) {
		b.metrics.count(reactionRoute, throttled)
	}
}

func (b *bot) react(input play.Input, reaction discord.Reaction, direction engine.Direction) {
	ctx, cancel := context.WithTimeout(context.Background(), storeBudget)
	defer cancel()
	message := match.ParseID[match.MessageID](reaction.MessageID)
	outcome, err := b.play.React(ctx, input, message, direction, reaction.Added)
	if errors.Is(err, play.ErrNotABoard) {
		return
	}
	if err != nil {
		b.report(reactionRoute, err)
		return
	}
	b.metrics.count(reactionRoute, served)
	b.afterMoves(&outcome)
	b.painter.show(message, &frame{paint: func() {
		pace := time.After(reactionPace)
		b.editMessage(reactionRoute, reaction.ChannelID, reaction.MessageID, b.drawBoard(&outcome))
		<-pace
	}})
}

// editMessage edits through the channel, which needs no interaction and so works at any age.
func (b *bot) editMessage(route, channelID, messageID string, message *render.Message) {
	ctx, cancel := context.WithTimeout(context.Background(), longBudget)
	defer cancel()
	b.sent(route, b.client.EditMessage(ctx, channelID, messageID, message))
}
