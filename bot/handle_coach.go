package bot

import (
	"context"
	"errors"

	"twenty48/bot/internal/throttle"
	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/solver"
	"twenty48/render"
)

// hintCommand answers with a new board, which asks first or carries the hint. It also serves the
// button of a question that was posted apart from its board.
func (b *bot) hintCommand(ctx context.Context, r *request) error {
	reserved, err := b.reserve(r, hintCooldown)
	if err != nil {
		return err
	}
	defer reserved.releaseUnused()
	outcome, err := b.play.HintOnNewBoard(ctx, r.input, r.control.Game)
	if err != nil {
		return err
	}
	if outcome.Effect == report.Hinted {
		reserved.start(outcome.View.Private, b.hintJob(&outcome))
	} else {
		b.postBoard(r, &outcome)
	}
	return nil
}

// hint answers a board's button by redrawing the board with the hint on it. The edit is queued at
// once and waits for the hint, so that it cannot overwrite a later move.
func (b *bot) hint(ctx context.Context, r *request) error {
	reserved, err := b.reserve(r, hintCooldown)
	if err != nil {
		return b.ignoreRepeatedHint(r, err)
	}
	defer reserved.releaseUnused()
	outcome, err := b.play.Hint(ctx, r.input, r.board(), r.control.Verb == render.VerbHintYes)
	if err != nil || outcome.Effect != report.Hinted {
		return b.answerPress(r, &outcome, err)
	}
	content := b.boardContent(&outcome)
	content.Draw = reserved.startDrawing(b.hintJob(&outcome), content.Draw)
	b.rememberView(r.address(), &outcome)
	b.editor.Show(b.clickedBoard(r), content)
	return nil
}

// ignoreRepeatedHint answers silently if the player's last click already brought this hint, which
// a notice of the cooldown would push out of sight. It returns any other error.
func (b *bot) ignoreRepeatedHint(r *request, err error) error {
	last := b.limits.LastClick(r.input.User)
	hinted := last.Verb == render.VerbHint || last.Verb == render.VerbHintYes
	if _, cooling := errors.AsType[throttle.CooldownError](err); !cooling || !hinted || last.Game != r.control.Game {
		return err
	}
	b.acknowledge(r)
	return nil
}

func (b *bot) hintJob(outcome *report.Outcome) throttle.Job {
	return func(context.Context) (*render.Message, error) {
		advice, err := solver.Hint(outcome.Match.Game.Board)
		if err != nil {
			return nil, err
		}
		return playerPrinter(outcome).HintedBoard(outcome, advice, *b.tiles.Load()), nil
	}
}

func (b *bot) review(ctx context.Context, r *request) error {
	return b.reviewGame(ctx, r, r.control.Game)
}

func (b *bot) reviewGame(ctx context.Context, r *request, game match.GameID) error {
	return b.study(ctx, r, game, reviewCooldown, func(ctx context.Context, recording *report.Recording, turns []engine.Turn) (*render.Message, error) {
		result, err := solver.Review(ctx, turns, recording.Match.Game.Board.Stuck())
		if err != nil {
			return nil, err
		}
		return r.printer().Review(recording, &result, *b.tiles.Load())
	})
}

// reviewMove shows a further move of a review. It works that one move out again, which costs about as much as a hint.
func (b *bot) reviewMove(ctx context.Context, r *request) error {
	return b.study(ctx, r, r.control.Game, hintCooldown, func(_ context.Context, recording *report.Recording, turns []engine.Turn) (*render.Message, error) {
		costly, ok := solver.Examine(turns, r.control.Number)
		if !ok {
			return nil, play.ErrNotFound
		}
		return r.printer().ReviewedMove(recording, costly, *b.tiles.Load())
	})
}

// studyJob is slow work on a finished game.
type studyJob func(context.Context, *report.Recording, []engine.Turn) (*render.Message, error)

// study loads a game that can be reviewed, and replies in private with what the job makes of it.
func (b *bot) study(ctx context.Context, r *request, game match.GameID, cooldown throttle.Cooldown, job studyJob) error {
	reserved, err := b.reserve(r, cooldown)
	if err != nil {
		return err
	}
	defer reserved.releaseUnused()
	recording, err := b.play.Reviewable(ctx, r.input, game)
	if err != nil {
		return err
	}
	reserved.start(true, func(ctx context.Context) (*render.Message, error) {
		turns, err := recording.Match.Game.Turns(recording.Log)
		if err != nil {
			return nil, err
		}
		return job(ctx, &recording, turns)
	})
	return nil
}

func (b *bot) tryFrom(ctx context.Context, r *request) error {
	outcome, err := b.play.TryFrom(ctx, r.input, r.control.Game, r.control.Number)
	if errors.Is(err, play.ErrJustOpened) {
		b.acknowledge(r)
		return nil
	}
	if err != nil {
		return err
	}
	b.postBoard(r, &outcome)
	return nil
}
