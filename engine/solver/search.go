package solver

import (
	"cmp"
	"slices"

	"twenty48/engine"
)

// moveValues holds what each move is worth, in the order of [engine.Directions].
// A legal move is worth 0 or more.
type moveValues [4]float64

const blocked = -1

func (v moveValues) of(move engine.Direction) float64 { return v[move-engine.Left] }

func (v moveValues) legal(move engine.Direction) bool { return v.of(move) != blocked }

func (v moveValues) top() float64 { return v.of(v.best()) }

func (v moveValues) best() engine.Direction {
	best := engine.Left
	for _, move := range engine.Directions() {
		if v.of(move) > v.of(best) {
			best = move
		}
	}
	return best
}

// ranking lists the legal moves, best first.
func (v moveValues) ranking() []engine.Direction {
	all := engine.Directions()
	moves := slices.DeleteFunc(all[:], func(move engine.Direction) bool { return !v.legal(move) })
	slices.SortStableFunc(moves, func(a, b engine.Direction) int { return cmp.Compare(v.of(b), v.of(a)) })
	return moves
}

// loss is what a legal move gives away against the best one, as a share of the position's value.
// A position worth less than leastWorth counts as worth that much.
func (v moveValues) loss(move engine.Direction, leastWorth float64) float64 {
	return (v.top() - v.of(move)) / max(v.top(), leastWorth)
}

// A position is a board in the form that one kind of expectimax search works on.
type position interface {
	// search values each move by looking depth moves ahead, that move included.
	// The values mean nothing if the budget ran out on the way.
	search(depth int, budget *budget) moveValues
	// release ends the use of the position.
	release()
}

func positionOf(board engine.Board) position {
	if start, ok := packForNetwork(board); ok {
		return &learnedPosition{model: loadModel(), board: start, cache: getCache()}
	}
	return homeOf(board).position()
}

// effort measures a search in packed boards moved or valued. Counting work instead of time gives
// the same answer on every machine.
type effort int

const (
	quickEffort    effort = 3_000
	rankingEffort  effort = 30_000
	survivalEffort effort = 60_000
)

const (
	// maxDepth stops the deepening on a board where every line ends the game, so that depth costs nothing.
	maxDepth = 12
	// firstGrowth is about how many times the second search costs more than the first.
	firstGrowth = 20
	// overrun is how many times its effort an analysis may take when a forecast proves wrong.
	overrun = 2
)

// budget tells a search when to give up.
type budget struct{ spent, limit effort }

func (b *budget) exhausted() bool { return b.spent > b.limit }

// analyse searches one move deeper each time, while the next search is forecast to fit the effort.
// It returns the values of the deepest search that finished, and releases the position.
func analyse(position position, allowed effort) moveValues {
	defer position.release()
	budget := &budget{limit: overrun * allowed}
	deepest := position.search(1, budget) // this one never gives up
	last, forecast := budget.spent, firstGrowth*budget.spent
	for depth := 2; depth <= maxDepth && budget.spent+forecast <= allowed; depth++ {
		before := budget.spent
		if values := position.search(depth, budget); !budget.exhausted() {
			deepest = values
		}
		cost := budget.spent - before
		last, forecast = cost, cost*(cost/last+1)
	}
	return deepest
}
