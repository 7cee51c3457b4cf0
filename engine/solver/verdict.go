package solver

import (
	"cmp"
	"context"
	"slices"

	"twenty48/engine"
)

// Ending says why a game ended.
type Ending uint8

// The endings.
const (
	Stopped   Ending = iota // the board was not stuck
	BadMove                 // the first of [Report.Costliest] lost it
	RiskyMove               // that move took a risk that mostly comes off, and did not this time
	BadLuck                 // the board was healthy a few moves before the end, and no costly move followed
	Crowded                 // no single move or tile is shown to be the cause
)

// Costly is a move that is shown to be worse than the one that [Hint] gives on its board.
type Costly struct {
	Move   int          // counted from 1
	Board  engine.Board // before the move
	Played engine.Direction
	Better Choice
	Cost
}

const (
	costliestShown = 3
	// momentLength is how many moves apart two costly ones must be to be listed separately:
	// a player who overlooks something tends to overlook it several moves running.
	momentLength = 8
	// mostExamined bounds the leads that are examined in the ending, and again in the rest of the game.
	mostExamined = 5
	// evidentRisk is the least added risk for which a move is listed on the word of play-outs alone.
	evidentRisk = 0.3
)

// findings are what a first pass over a game leaves to be examined.
type findings struct {
	leads       []lead
	lastHealthy int // the last move, counted from 1, after which the game was expected to go on
	gaugeAt     func(turn int) gauge
}

// lead is a move that seems costly.
type lead struct {
	turn      int
	size      float64 // of its seeming cost
	couldLose bool    // it is bad enough to blame for an end that follows it
	examined  bool
}

// verdict examines the ending first, and then the largest leads of the whole game.
func (f findings) verdict(ctx context.Context, turns []engine.Turn, over bool) (Ending, []Costly) {
	slices.SortStableFunc(f.leads, func(a, b lead) int { return cmp.Compare(b.size, a.size) })
	ending := endingStart(turns)
	fatal := f.confirm(ctx, turns, nil, 1, func(l lead) bool { return over && l.couldLose && l.turn >= ending })
	listed := f.confirm(ctx, turns, fatal, costliestShown, func(lead) bool { return true })
	slices.SortStableFunc(listed[len(fatal):], func(a, b Costly) int { return cmp.Compare(b.size(), a.size()) })

	// Luck is not to blame if a move after the last healthy board looked bad, even if that was not proved.
	doubted := slices.ContainsFunc(f.leads, func(l lead) bool { return l.couldLose && l.size >= largeLoss && l.turn >= f.lastHealthy })
	sudden := f.lastHealthy > max(0, len(turns)-momentLength) && !doubted
	switch {
	case !over:
		return Stopped, listed
	case len(fatal) > 0 && fatal[0].Points == 0 && fatal[0].Risk < 0.5:
		return RiskyMove, listed
	case len(fatal) > 0:
		return BadMove, listed
	case sudden && len(listed) > 0 && listed[0].Move >= f.lastHealthy:
		return RiskyMove, listed
	case sudden:
		return BadLuck, listed
	default:
		return Crowded, listed
	}
}

// confirm adds the wanted leads that prove costly to those listed, until there are enough.
func (f findings) confirm(ctx context.Context, turns []engine.Turn, listed []Costly, enough int, wanted func(lead) bool) []Costly {
	examined := 0
	for i, l := range f.leads {
		if len(listed) == enough || examined == mostExamined || ctx.Err() != nil {
			break
		}
		sharesMoment := slices.ContainsFunc(listed, func(c Costly) bool { return max(c.Move-1-l.turn, l.turn+1-c.Move) < momentLength })
		if l.examined || sharesMoment || !wanted(l) {
			continue
		}
		f.leads[i].examined, examined = true, examined+1
		if costly, ok := examine(f.gaugeAt(l.turn), turns, l.turn); ok {
			listed = append(listed, costly)
		}
	}
	return listed
}

// Examine finds again one move of a review's list, counted from 1. It reports false for a move that is not costly.
func Examine(turns []engine.Turn, move int) (Costly, bool) {
	if move < 1 || move > len(turns) {
		return Costly{}, false
	}
	return examine(gaugeOf(turns[move-1].Before), turns, move-1)
}

// examine compares a move with the hint for its board. It releases the gauge.
func examine(gauge gauge, turns []engine.Turn, turn int) (Costly, bool) {
	defer gauge.release()
	board, played := turns[turn].Before, turns[turn].Direction
	better := choose(homeOf(board), gauge)
	cost, shown := gauge.compare(played, better.Move, listedCost)
	// Play-outs lose some games that a careful player saves, so a moderate risk needs a second witness.
	if shown && cost.Points == 0 && cost.addedRisk() < evidentRisk {
		_, shown = survivalOf(board).compare(played, better.Move, listedCost)
	}
	return Costly{Move: turn + 1, Board: board, Played: played, Better: better, Cost: cost}, shown
}

// endingStart is the last turn on which the board had room, or the first that is within [PlayOutMoves] of the end.
func endingStart(turns []engine.Turn) int {
	turn := len(turns) - 1
	for turn > max(0, len(turns)-PlayOutMoves) && turns[turn].Before.Empties() < turns[turn].Before.Size() {
		turn--
	}
	return turn
}
