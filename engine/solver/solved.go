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

func exactValuesBy(solver *exact.Solver, board engine.Board) (moveValues, bool) {
	values, ok := solver.Values(board)
	for i, move := range engine.Directions() {
		if !board.CanMove(move) {
			values[i] = blocked
		}
	}
	return values, ok
}

// pointsLost is what a legal move gives away against the best one, where the values are exact.
func (v moveValues) pointsLost(move engine.Direction) float64 {
	if lost := v.top() - v.of(move); lost > tiedPoints {
		return lost
	}
	return 0
}

func exactOptions(values moveValues) []Option {
	var options []Option
	for _, move := range values.ranking() {
		option := Option{Direction: move, Share: 1, Exact: true, Points: values.pointsLost(move)}
		if option.Points > 0 {
			option.Grade, option.Share = gradeOf(values.loss(move, fewPoints)), 1-values.loss(move, 0)
		}
		options = append(options, option)
	}
	return options
}

// reviewExactly grades every move of a 3×3 game. Boards that no game can reach get no grades.
func reviewExactly(ctx context.Context, turns []engine.Turn) (Report, error) {
	solver, solved := exact.NewSolver(loadTable()), true
	game, err := valueGame(ctx, turns, func(turn int) moveValues {
		values, ok := exactValuesBy(solver, turns[turn].Before)
		solved = solved && ok
		if !ok {
			return moveValues{}
		}
		return values
	})
	if err != nil {
		return Report{}, err
	}

	report := Report{Values: game.outlooks(), Exact: solved, perfect: game.values[0].top()}
	var costly []Costly
	totalLoss := 0.0
	for turn, values := range game.values {
		points := values.pointsLost(turns[turn].Direction)
		if points == 0 {
			continue
		}
		loss := game.loss(turn)
		report.givenAway += points
		totalLoss += loss
		if loss > nearTie {
			costly = append(costly, game.costly(turn, finding{loss: loss, points: points, worth: values.top()}))
		}
	}
	report.Accuracy, report.Costliest = accuracy(totalLoss/float64(len(turns))), separateMoments(costly)
	return report, nil
}
