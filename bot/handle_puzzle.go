package bot

import (
	"cmp"
	"context"
	"math"

	"twenty48/render"
)

// maxPuzzleNumber is what a custom id can hold. A number after today's is refused anyway.
const maxPuzzleNumber = math.MaxInt32

// openPuzzle serves the command and every button that names a puzzle. With no number it is today's.
func (b *bot) openPuzzle(ctx context.Context, r *request) error {
	number := cmp.Or(r.options.integer("number", 1, maxPuzzleNumber), r.control.Number)
	if r.options.err != nil {
		return r.options.err
	}
	outcome, err := b.play.Puzzle(ctx, r.input, number)
	return b.answerWithBoard(r, &outcome, err)
}

func (b *bot) anotherPuzzle(ctx context.Context, r *request) error {
	outcome, err := b.play.AnotherPuzzle(ctx, r.input, r.control.Number)
	return b.answerWithBoard(r, &outcome, err)
}

func (b *bot) retryPuzzle(ctx context.Context, r *request) error {
	outcome, err := b.play.RetryPuzzle(ctx, r.input, r.board(), r.control.Verb == render.VerbRetryYes)
	return b.answerPress(r, &outcome, err)
}

// showSolution puts one step of a puzzle's solution in the clicked message.
func (b *bot) showSolution(ctx context.Context, r *request) error {
	number, step := r.control.SolutionStep()
	result, err := b.play.PuzzleReport(ctx, r.input, number, false)
	if err == nil {
		b.replace(r, r.printer().PuzzleSolution(r.input.PlayerID, &result, step, *b.tiles.Load()))
	}
	return err
}

func (b *bot) sharePuzzle(ctx context.Context, r *request) error {
	return b.share(r, func() (*render.Message, error) {
		report, err := b.play.PuzzleReport(ctx, r.input, r.control.Number, true)
		if err != nil {
			return nil, err
		}
		return r.printer().PuzzleShare(&report, *b.tiles.Load()), nil
	})
}
