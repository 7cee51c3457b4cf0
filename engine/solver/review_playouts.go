package solver

import (
	"cmp"
	"context"
	"slices"

	"twenty48/engine"
)

// reviewEffort says how hard a 4×4 review looks. Each part is bounded, so a longer game takes no longer.
type reviewEffort struct {
	search     effort // shared by all moves
	searchMove effort // the most for one move
	worst      int    // how many of the worst-looking moves are played out
	sampled    int    // and how many of the other suspects, to stand for them all
	retried    int    // the most confirmed losses that get a last trial, in order to be listed
	stretches  int    // the most parts that the game is cut into, to find a danger in each
}

var fullReview = reviewEffort{search: 4_000_000, searchMove: 8_000, worst: 50, sampled: 80, retried: 10, stretches: 40}

// endingLength is how many last moves get the deepest search, however long the game:
// it was probably lost there.
const endingLength = 30

// suspect is a move that the search thinks worse than a near-tie.
type suspect struct {
	turn      int
	standsFor float64 // how many suspects this one represents, itself included
	finding
}

// reviewByPlayOuts searches every move of a 4×4 game, and counts only the losses that
// play-outs confirm.
func reviewByPlayOuts(ctx context.Context, turns []engine.Turn, allowed reviewEffort) (Report, error) {
	game, err := valueGame(ctx, turns, func(turn int) moveValues {
		perMove := allowed.searchMove
		if turn < len(turns)-endingLength {
			perMove = min(perMove, allowed.search/effort(len(turns)))
		}
		return analyse(ctx, positionOf(turns[turn].Before), perMove).deepest
	})
	if err != nil {
		return Report{}, err
	}
	suspects := game.suspects(allowed)
	for i, s := range suspects {
		if game.try(ctx, screenTrial, s.turn).loss > 0 {
			suspects[i].finding = game.try(ctx, confirmTrial, s.turn)
		}
	}
	costly := separateMoments(game.retry(ctx, suspects, allowed.retried))
	dangers := game.dangers(ctx, allowed.stretches, costly)
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}
	totalLoss := 0.0
	for _, s := range suspects {
		totalLoss += s.loss * s.standsFor
	}
	return Report{Accuracy: accuracy(totalLoss / float64(len(turns))), Values: game.outlooks(), Dangers: dangers, Costliest: costly}, nil
}

// suspects picks the worst-looking moves, and an even sample of the rest.
func (g *valuedGame) suspects(allowed reviewEffort) []suspect {
	var all []suspect
	for turn := range g.turns {
		if g.loss(turn) > nearTie {
			all = append(all, suspect{turn: turn, standsFor: 1})
		}
	}
	if len(all) <= allowed.worst+allowed.sampled {
		return all
	}
	slices.SortStableFunc(all, func(a, b suspect) int { return cmp.Compare(g.loss(b.turn), g.loss(a.turn)) })
	picked, rest := slices.Clone(all[:allowed.worst]), all[allowed.worst:]
	step := float64(len(rest)) / float64(allowed.sampled)
	for i := range allowed.sampled {
		picked = append(picked, suspect{turn: rest[int((float64(i)+0.5)*step)].turn, standsFor: step})
	}
	return picked
}

func (g *valuedGame) try(ctx context.Context, t trial, turn int) finding {
	move := g.turns[turn].Direction
	return t.compare(ctx, g.turns[turn].Before, g.values[turn].best(), []engine.Direction{move}, g.leastWorth)[move]
}

// retry gives the largest losses a last trial, as the largest of many measurements is often a
// fluke. It corrects the suspects' findings, and returns the moves that are confirmed again.
func (g *valuedGame) retry(ctx context.Context, suspects []suspect, most int) []Costly {
	slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Compare(b.points, a.points) })
	var costly []Costly
	for i := 0; i < len(suspects) && suspects[i].loss > 0 && most > 0; i++ {
		s := &suspects[i]
		if sharesMoment(costly, s.turn+1) {
			continue
		}
		most--
		if s.finding = g.try(ctx, listTrial, s.turn); s.loss > 0 {
			costly = append(costly, g.costly(s.turn, s.finding))
		}
	}
	return costly
}
