package solver

import (
	"context"
	"sync"

	"twenty48/engine"
	"twenty48/engine/solver/internal/exact"
)

// tiedPoints is the most by which the table's rounding can set two equal moves apart.
const tiedPoints = 1

// solverPool lets the next board of a game reuse the work on the last.
var solverPool = sync.Pool{New: func() any { return exact.NewSolver(loadTable()) }}

// exactValues reports false for a board that is not 3×3, or that no game can reach.
func exactValues(board engine.Board) (moveValues, bool) {
	if board.Size() != exact.Size {
		return moveValues{}, false
	}
	solver := solverPool.Get().(*exact.Solver)
	defer solverPool.Put(solver)
	return exactValuesBy(solver, board)
}

func exactValuesBy(solver *exact.Solver, board engine.Board) (values moveValues, ok bool) {
	points, ok := solver.Values(board)
	for i, move := range engine.Directions() {
		values[i] = blocked
		if board.CanMove(move) {
			values[i] = float64(points[i])
		}
	}
	return values, ok
}

// reviewExactly grades every move of a 3×3 game. It finds nothing if no play can reach one of the boards.
func reviewExactly(ctx context.Context, turns []engine.Turn) (Report, findings) {
	solver, solved := exact.NewSolver(loadTable()), true
	game := valueGame(ctx, turns, func(turn int) moveValues {
		values, ok := exactValuesBy(solver, turns[turn].Before)
		solved = solved && ok
		return values
	})
	if !solved || ctx.Err() != nil {
		return Report{Accuracy: accuracy(0)}, findings{}
	}

	report := Report{Outlooks: game.outlooks(), perfect: game.values[0].top()}
	found := findings{gaugeAt: func(turn int) gauge { return exactGauge(game.values[turn]) }}
	totalLoss := 0.0
	for turn, values := range game.values {
		played := values.of(turns[turn].Direction)
		if played >= game.leastWorth {
			found.lastHealthy = turn + 1
		}
		if points, loss := values.top()-played, game.loss(turn); points > tiedPoints {
			report.givenAway += points
			totalLoss += loss
			if loss > nearTie && values.top() > fewPoints {
				found.leads = append(found.leads, lead{turn: turn, size: points, couldLose: loss >= largeLoss})
			}
		}
	}
	report.Accuracy = accuracy(totalLoss / float64(len(turns)))
	return report, found
}

// outlooks are the final scores to expect after each move. The points still to come would not do,
// as they fall even under good play.
func (g *valuedGame) outlooks() []float64 {
	outlooks, score := make([]float64, len(g.turns)), 0
	for i, turn := range g.turns {
		outlooks[i] = float64(score) + g.values[i].of(turn.Direction)
		score += turn.Points
	}
	return outlooks
}
