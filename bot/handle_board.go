package bot

import (
	"cmp"
	"context"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

// replayedPerInput is how many moves count as one more input under the rate limit, since an undo replays the whole game.
const replayedPerInput = 5000

func (b *bot) openBoard(ctx context.Context, r *request) error {
	obstacle, lacking := b.reactionObstacle(r)
	options := play.OpenOptions{
		Size:     r.options.size(engine.MaxSize, play.LatestSize),
		Controls: controlsChoices.read(&r.options, "controls"),
		Private:  optional[bool](&r.options, "private"),
		CanReact: obstacle == "" && lacking == 0,
	}
	if r.options.err != nil {
		return r.options.err
	}
	outcome, err := b.play.Open(ctx, r.input, options)
	if err != nil {
		return err
	}
	var notices []*render.Message
	printer := playerPrinter(&outcome)
	if len(outcome.PublicOnlyIn) > 0 {
		notices = append(notices, printer.PrivateHere(outcome.PublicOnlyIn).Message())
	}
	if outcome.WantedReactions && lacking != 0 {
		notices = append(notices, printer.ReactionsLack(lacking).Message())
	} else if outcome.WantedReactions {
		notices = append(notices, printer.Notice(cmp.Or(obstacle, "notice.reactions_private")).Message())
	}
	b.postBoard(r, &outcome, notices...)
	return nil
}

func (b *bot) typeMoves(ctx context.Context, r *request) error {
	directions, err := render.Vocabulary().ParseMoves(orZero(optional[string](&r.options, "moves")))
	if err != nil {
		return err
	}
	outcome, err := b.play.TypeMoves(ctx, r.input, directions)
	if err != nil {
		return err
	}
	b.postBoard(r, &outcome)
	b.afterMoves(&outcome)
	return nil
}

func arrow(direction engine.Direction) handler {
	return func(b *bot, ctx context.Context, r *request) error {
		outcome, err := b.play.Move(ctx, r.input, r.board(), direction)
		return b.answerPress(r, &outcome, err)
	}
}

func (b *bot) fastForward(ctx context.Context, r *request) error {
	outcome, err := b.play.FastForward(ctx, r.input, r.board())
	return b.answerPress(r, &outcome, err)
}

func (b *bot) undo(ctx context.Context, r *request) error {
	outcome, err := b.play.Undo(ctx, r.input, r.board(), r.control.Verb == render.VerbUndoYes)
	if outcome.Effect == report.Undone {
		b.limits.Charge(r.input.User, outcome.Match.Game.Moves/replayedPerInput)
	}
	return b.answerPress(r, &outcome, err)
}

func (b *bot) restart(ctx context.Context, r *request) error {
	outcome, err := b.play.Restart(ctx, r.input, r.board(), r.control.Verb == render.VerbNewYes)
	return b.answerPress(r, &outcome, err)
}

func (b *bot) redraw(ctx context.Context, r *request) error {
	outcome, err := b.play.Show(ctx, r.input, r.board())
	return b.answerPress(r, &outcome, err)
}

// board is the game and the view that a clicked button belongs to.
func (r *request) board() play.Board {
	board := play.Board{Game: r.control.Game, View: match.View{
		ID: r.control.View, Controls: r.control.Controls, Private: r.clickedInPrivate(),
	}}
	board.Displayed.Moves, board.Displayed.Known = render.ShownMoves(r.Message)
	board.Displayed.Stale = r.stale
	return board
}

// answerPress shows the outcome of a press of a board's button.
func (b *bot) answerPress(r *request, outcome *report.Outcome, err error) error {
	switch {
	case err != nil:
		return err
	case outcome.View.ID != r.control.View:
		// The game goes on in a new, private message, which takes the click's token. The clicked one is
		// refreshed through its channel, since its game may have ended.
		b.postBoard(r, outcome)
		if clicked := b.clickedBoard(r); clicked.Channel != 0 {
			clicked.Address = r.channelAddress()
			b.editor.Refresh(clicked)
		}
	case outcome.Effect == report.MovedOn:
		b.editor.Refresh(b.clickedBoard(r)) // a new game has replaced the clicked one, and the message is behind
	default:
		b.showBoard(r.address(), r.route, outcome)
		b.afterMoves(outcome)
	}
	return nil
}

// afterMoves counts the moves, and updates the public card of a duel whose game they have ended.
func (b *bot) afterMoves(outcome *report.Outcome) {
	if outcome.Moved == 0 {
		return
	}
	b.metrics.countMoves(outcome.Moved)
	if m := &outcome.Match; m.Mode == match.ModeDuel && m.Finished() {
		b.inBackground(func() { b.updateDuelCard(m.Scope, m.ID) })
	}
}
