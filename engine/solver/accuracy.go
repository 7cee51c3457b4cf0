package solver

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// accuracy falls with the mean loss a move. That spans orders of magnitude from an expert to a
// beginner, so the scale is logarithmic. A count of good moves would say little, since on most
// boards every move is good and even random play picks mostly those.
func accuracy(meanLoss float64) float64 {
	const (
		slightLoss = 0.001 // below which the scale levels off toward 100
		utterLoss  = 0.05  // which gets 0
	)
	return 100 * max(0, 1-math.Log1p(meanLoss/slightLoss)/math.Log1p(utterLoss/slightLoss))
}

// suspect is a 4×4 move that the search thinks worse than a near-tie.
type suspect struct {
	turn      int
	standsFor float64 // how many suspects this one represents, itself included
	loss      float64 // as a share of the position's value; 0 unless play-outs show it
	cost      Cost    // against the search's best move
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

// confirmedLoss plays the suspects out, and sums up the losses that hold. The largest get one more
// trial, as the largest of many measurements is often a fluke.
func (g *valuedGame) confirmedLoss(ctx context.Context, suspects []suspect, retried int) float64 {
	for i := 0; i < len(suspects) && ctx.Err() == nil; i++ {
		if g.try(screenTrial, &suspects[i]); suspects[i].loss > 0 {
			g.try(confirmTrial, &suspects[i])
		}
	}
	slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Compare(b.loss*b.standsFor, a.loss*a.standsFor) })
	total := 0.0
	for i := range suspects {
		if i < retried && suspects[i].loss > 0 && ctx.Err() == nil {
			g.try(lastTrial, &suspects[i])
		}
		total += suspects[i].loss * suspects[i].standsFor
	}
	return total
}

// trial says how to play out a move against the search's best one.
type trial struct {
	most      int // play-outs of each
	foresight foresight
	seed      uint64
}

var (
	screenTrial  = trial{most: 4 * playOutBatch, foresight: quick, seed: screenSeed}
	confirmTrial = trial{most: 4 * playOutBatch, foresight: careful, seed: confirmSeed}
	lastTrial    = trial{most: 4 * playOutBatch, foresight: thorough, seed: lastSeed}
)

// unconfirmedLoss is the most that a last trial lets a move lose on the network's word alone.
// More must show in games that ended.
const unconfirmedLoss = 0.15

// try adds play-outs until it is clear whether a suspect loses more than a near-tie, and records what
// they show. It shows nothing on a board that the network cannot take.
func (g *valuedGame) try(t trial, s *suspect) {
	start, ok := packForNetwork(g.turns[s.turn].Before)
	if !ok {
		return
	}
	player := newPlayOuts(start, t.seed, t.foresight)
	defer player.release()
	move, best := g.turns[s.turn].Direction, g.values[s.turn].best()
	var worths, gaps tally
	var loss, margin float64
	for settled := false; !settled && gaps.count < t.most; settled = math.Abs(loss-nearTie) > margin {
		for range playOutBatch {
			afterBest := player.result(best, gaps.count).points
			worths.add(afterBest)
			gaps.add(afterBest - player.result(move, gaps.count).points)
		}
		base := max(worths.mean(), g.leastWorth)
		loss, margin = gaps.mean()/base, significance*gaps.standardError()/base
	}
	s.loss, s.cost = 0, Cost{Risk: player.risk(move, gaps.count), BetterRisk: player.risk(best, gaps.count)}
	if loss > max(nearTie, margin) {
		s.loss = loss
	}
	if t.foresight == thorough && s.cost.BetterRisk < 1 {
		s.loss = min(s.loss, max(unconfirmedLoss, s.cost.addedRisk()/(1-s.cost.BetterRisk)))
	}
}

// tally sums up measurements as they come.
type tally struct {
	count        int
	sum, squares float64
}

func (t *tally) add(x float64) {
	t.count++
	t.sum += x
	t.squares += x * x
}

func (t *tally) mean() float64 { return t.sum / float64(t.count) }

// standardError is the uncertainty of the mean.
func (t *tally) standardError() float64 {
	n := float64(t.count)
	return math.Sqrt(max(0, t.squares-t.sum*t.mean()) / (n * (n - 1)))
}
