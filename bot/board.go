package bot

import (
	"cmp"
	"context"
	"errors"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

// replayedPerInput sets the price of an undo under the rate limit, since it replays the whole game.
const replayedPerInput = 5000

func (b *bot) openBoard(ctx context.Context, r *request) error {
	obstacle := b.reactionObstacle(r)
	wishes := play.Wishes{
		Size:     r.options.size(engine.MaxSize),
		Controls: controlsChoices.read(&r.options, "controls"),
		Private:  optional[bool](&r.options, "private"),
		CanReact: obstacle == "",
	}
	if r.options.err != nil {
		return r.options.err
	}
	outcome, err := b.play.Open(ctx, r.input, wishes)
	if err != nil {
		return err
	}
	if outcome.View.Controls == match.Reactions {
		b.tasks.call(func() { b.postReactionBoard(r, &outcome) })
		return nil
	}
	messages := []*render.Message{b.drawBoard(&outcome)}
	if len(outcome.PublicOnlyIn) > 0 {
		messages = append(messages, render.PrivateHere(outcome.PublicOnlyIn).Message())
	}
	if outcome.WantedReactions {
		messages = append(messages, cmp.Or(obstacle, render.ReactionsPrivate).Message())
	}
	b.reply(r, messages...)
	return nil
}

func (b *bot) typeMoves(ctx context.Context, r *request) error {
	directions, err := engine.ParseMoves(orZero(optional[string](&r.options, "moves")))
	if err != nil {
		return err
	}
	outcome, err := b.play.Type(ctx, r.input, directions)
	if err != nil {
		return err
	}
	b.reply(r, b.drawBoard(&outcome))
	b.afterMoves(&outcome)
	return nil
}

func arrow(direction engine.Direction) handler {
	return func(b *bot, ctx context.Context, r *request) error {
		outcome, err := b.play.Move(ctx, r.input, r.board(), direction)
		return b.answerPress(ctx, r, &outcome, err)
	}
}

func (b *bot) fastForward(ctx context.Context, r *request) error {
	outcome, err := b.play.FastForward(ctx, r.input, r.board())
	return b.answerPress(ctx, r, &outcome, err)
}

func (b *bot) undo(ctx context.Context, r *request) error {
	outcome, err := b.play.Undo(ctx, r.input, r.board(), r.control.Verb == render.VerbUndoYes)
	if outcome.Effect == match.Undone {
		b.limits.charge(r.input.User, outcome.Match.Game.Moves/replayedPerInput)
	}
	return b.answerPress(ctx, r, &outcome, err)
}

func (b *bot) restart(ctx context.Context, r *request) error {
	outcome, err := b.play.Restart(ctx, r.input, r.board(), r.control.Verb == render.VerbNewYes)
	return b.answerPress(ctx, r, &outcome, err)
}

func (b *bot) redraw(ctx context.Context, r *request) error {
	outcome, err := b.play.Show(ctx, r.input, r.board())
	return b.answerPress(ctx, r, &outcome, err)
}

// board is the game and the view that a clicked button belongs to.
func (r *request) board() play.Board {
	return play.Board{Game: r.control.Game, View: match.View{
		ID: r.control.View, Controls: r.control.Controls, Private: r.clickedInPrivate(),
	}}
}

// answerPress shows what a press of a board's button came to.
func (b *bot) answerPress(ctx context.Context, r *request, outcome *match.Outcome, err error) error {
	switch {
	case errors.Is(err, play.ErrRepeated):
		return b.redraw(ctx, r) // whoever applied it may have died before answering
	case err != nil:
		return err
	case outcome.Effect == match.MovedOn:
		b.reply(r, render.Ended(outcome))
	default:
		b.painter.show(r.clickedMessage(), b.boardFrame(r, outcome))
		b.afterMoves(outcome)
	}
	return nil
}

func (b *bot) boardFrame(r *request, outcome *match.Outcome) *frame {
	f := b.clickFrame(r, func() *render.Message { return b.drawBoard(outcome) })
	// By gateway, all clicks on a message reach one process. By HTTP, another replica's edit may
	// have been newer than ours and yet have landed first.
	if !b.transport.Gateway() {
		f.recheck = func() *frame {
			ctx, cancel := context.WithTimeout(context.Background(), storeBudget)
			defer cancel()
			current, err := b.play.Show(ctx, r.input, r.board())
			if err != nil || current.Match.ID == outcome.Match.ID && current.Match.Revision == outcome.Match.Revision {
				return nil
			}
			return b.boardFrame(r, &current)
		}
	}
	return f
}

func (b *bot) drawBoard(outcome *match.Outcome) *render.Message {
	return render.Board(outcome, *b.tiles.Load())
}

// afterMoves counts the moves, and updates the public card of a duel whose game they have ended.
func (b *bot) afterMoves(outcome *match.Outcome) {
	if outcome.Moved == 0 {
		return
	}
	b.metrics.moves.Add(float64(outcome.Moved))
	if m := &outcome.Match; m.Mode.Policy().Ranking == match.DuelResult && m.Finished() {
		b.tasks.call(func() { b.updateDuelCard(m.Scope, m.ID) })
	}
}
