package solver

import (
	"cmp"
	"context"
	"math"
	"slices"

	"twenty48/engine"
)

// moveValues holds what each move is worth, in the order of [engine.Directions].
// A legal move is worth 0 or more.
type moveValues [4]float32

const blocked = -1

func (v moveValues) of(move engine.Direction) float64 { return float64(v[move-engine.Left]) }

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
	return heuristicPosition{board}
}

// effort measures a search in packed boards moved or valued. Counting work instead of time gives
// the same answer on every machine.
type effort int

const (
	quickEffort effort = 3_000
	hintEffort  effort = 150_000
)

const (
	// maxDepth stops the deepening on a board where every line ends the game, so that depth costs nothing.
	maxDepth = 12
	// firstGrowth is about how many times the second search costs more than the first.
	firstGrowth = 20
	// overrun is how many times its effort an analysis may take when a forecast proves wrong.
	overrun = 2
	// pollEvery is the work between two checks of the context, about 0.1 ms.
	pollEvery effort = 1_000
)

// budget tells a search when to give up.
type budget struct {
	done         <-chan struct{}
	spent, limit effort
	nextPoll     effort
	exhausted    bool
}

func (b *budget) spend(work effort) {
	if b.spent += work; b.spent >= b.nextPoll {
		b.poll()
	}
}

func (b *budget) poll() {
	b.nextPoll = b.spent + pollEvery
	select {
	case <-b.done:
		b.exhausted = true
	default:
		b.exhausted = b.spent > b.limit
	}
}

// analysis is the outcome of the last two searches that finished.
type analysis struct {
	deepest   moveValues
	shallower moveValues // all zero, which shows no loss, if only one search finished
}

// analyse searches one move deeper each time, while the next search is forecast to fit the effort.
// It releases the position.
func analyse(ctx context.Context, position position, allowed effort) analysis {
	defer position.release()
	// The first search takes microseconds and cannot be cut short, so there is always an answer.
	budget := &budget{limit: math.MaxInt}
	found := analysis{deepest: position.search(1, budget)}
	budget.done, budget.limit = ctx.Done(), overrun*allowed
	budget.poll()

	last, forecast := budget.spent, firstGrowth*budget.spent
	for depth := 2; depth <= maxDepth && !budget.exhausted && budget.spent+forecast <= allowed; depth++ {
		before := budget.spent
		if values := position.search(depth, budget); !budget.exhausted {
			found = analysis{deepest: values, shallower: found.deepest}
		}
		cost := budget.spent - before
		last, forecast = cost, cost*(cost/last+1)
	}
	return found
}
