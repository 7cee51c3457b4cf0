// Package solver finds good moves and grades played ones. It sees boards, never a seed, so it
// knows no more about the next tile than the player does.
//
// On 3×3 its values are exact. On 4×4 a network guides a search, and play-outs must confirm any loss
// that it claims. Larger boards are searched by a rule of thumb.
//
// Every function is safe for concurrent use and works on the caller's goroutine alone.
package solver

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"twenty48/engine"
)

// ErrStuck is returned for a board on which no move is legal.
var ErrStuck = errors.New("no move is left")

// Option is a legal move and how it compares with the best one.
type Option struct {
	Direction engine.Direction
	Grade     Grade
	Share     float64 // of the best move's value, from 0 to 1; 1 where no loss is shown
	Exact     bool    // the figures are those of perfect play, and no estimates
	Points    float64 // lost on average; 0 unless exact
	Risk      Risk    // of this move and of the best; zero unless play-outs confirm a clear loss
}

// searchTime cuts a hint's search short on a busy machine. On an idle one, hintEffort runs out first.
const searchTime = 40 * time.Millisecond

// fewPoints is the least that any board counts as worth, so that missing a few points in a game
// that is lost anyway is no mistake.
const fewPoints = 100

// Hint lists the legal moves, best first. It has an answer even if ctx has already ended, from the
// deepest search that finished. The first use of size 3 or 4 loads a file, which takes some tenths
// of a second and is not cut short.
func Hint(ctx context.Context, board engine.Board) ([]Option, error) {
	if board.Stuck() {
		return nil, ErrStuck
	}
	if values, ok := exactValues(board); ok {
		return exactOptions(values), nil
	}
	// This may load the network, so it comes before the search's clock starts.
	position := positionOf(board)
	searchCtx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	return estimatedOptions(ctx, board, analyse(searchCtx, position, hintEffort)), nil
}

func estimatedOptions(ctx context.Context, board engine.Board, found analysis) []Option {
	ranking := found.deepest.ranking()
	options := []Option{{Direction: ranking[0], Grade: Best, Share: 1}}
	findings := confirmLosses(ctx, board, found, ranking[1:])
	for _, move := range ranking[1:] {
		confirmed := findings[move]
		options = append(options, Option{Direction: move, Grade: gradeOf(confirmed.loss), Share: 1 - confirmed.loss, Risk: confirmed.risk})
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(b.Share, a.Share) })
	return options
}

// confirmLosses finds nothing against a move that only looks worse than the best.
func confirmLosses(ctx context.Context, board engine.Board, found analysis, moves []engine.Direction) map[engine.Direction]finding {
	if _, ok := packForNetwork(board); ok {
		return playOutLosses(ctx, board, found.deepest.best(), moves)
	}
	findings := map[engine.Direction]finding{}
	for _, move := range moves {
		// Health says little until a move may end the game. Then it drops far, at every depth.
		if loss := found.deepest.loss(move, 0); min(loss, found.shallower.loss(move, 0)) >= largeLoss {
			findings[move] = finding{loss: loss}
		}
	}
	return findings
}

func playOutLosses(ctx context.Context, board engine.Board, better engine.Direction, moves []engine.Direction) map[engine.Direction]finding {
	const slightLoss = 0.04 // a smaller loss is not quoted, and hintTrial could not detect it
	findings := hintScreenTrial.compare(ctx, board, better, moves, fewPoints)
	var suspects []engine.Direction
	for _, move := range moves {
		if loss := findings[move].loss; loss < slightLoss {
			findings[move] = finding{loss: loss}
		} else {
			suspects = append(suspects, move)
		}
	}
	maps.Copy(findings, hintTrial.compare(ctx, board, better, suspects, fewPoints))
	return findings
}

// QuickMove picks a move with a small fraction of a hint's effort, for playing whole games; on 3×3
// it plays perfectly. Unless ctx ends, the same board always gets the same move.
func QuickMove(ctx context.Context, board engine.Board) (engine.Direction, error) {
	if board.Stuck() {
		return 0, ErrStuck
	}
	if values, ok := exactValues(board); ok {
		return values.best(), nil
	}
	return analyse(ctx, positionOf(board), quickEffort).deepest.best(), nil
}

// HeuristicMove is [QuickMove] by the rule of thumb on every size: a player of another style than
// the solver's, to measure reviews on.
func HeuristicMove(ctx context.Context, board engine.Board) (engine.Direction, error) {
	if board.Stuck() {
		return 0, ErrStuck
	}
	return analyse(ctx, heuristicPosition{board}, quickEffort).deepest.best(), nil
}
