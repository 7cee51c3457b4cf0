package solver

import (
	"cmp"
	"context"
	"slices"
)

// Danger says how close a 4×4 game was to its end after one move.
type Danger struct {
	Move int     // counted from 1
	Risk float64 // how often play-outs from there ended within [PlayOutMoves] moves, from 0 to 1
}

const (
	dangerPlayOuts = 48
	dangerSeed     = 3
)

// dangers cuts the game into equal stretches and measures one move of each, as there is no time to
// play out all. That is a costly move if the stretch has any, and else the one with the lowest value.
func (g *valuedGame) dangers(ctx context.Context, stretches int, costly []Costly) []Danger {
	var dangers []Danger
	for _, move := range costly {
		dangers = append(dangers, Danger{Move: move.Move, Risk: move.Risk.Played})
	}
	stretches = min(stretches, len(g.turns))
	for i := 0; i < stretches && ctx.Err() == nil; i++ {
		from, to := i*len(g.turns)/stretches, (i+1)*len(g.turns)/stretches
		if slices.ContainsFunc(costly, func(c Costly) bool { return from < c.Move && c.Move <= to }) {
			continue
		}
		if danger, ok := g.dangerAt(g.lowestTurn(from, to)); ok {
			dangers = append(dangers, danger)
		}
	}
	slices.SortFunc(dangers, func(a, b Danger) int { return cmp.Compare(a.Move, b.Move) })
	return dangers
}

func (g *valuedGame) lowestTurn(from, to int) int {
	lowest := from
	for turn := from; turn < to; turn++ {
		if g.values[turn].of(g.turns[turn].Direction) < g.values[lowest].of(g.turns[lowest].Direction) {
			lowest = turn
		}
	}
	return lowest
}

// dangerAt reports false for a board that the network cannot take.
func (g *valuedGame) dangerAt(turn int) (Danger, bool) {
	player, ok := newPlayOuts(g.turns[turn].Before, dangerSeed, thorough)
	if !ok {
		return Danger{}, false
	}
	defer player.release()
	var ended tally
	for range dangerPlayOuts {
		ended.add(player.playOut(g.turns[turn].Direction).ended)
	}
	return Danger{Move: turn + 1, Risk: ended.mean()}, true
}
