// Package judge gives a second opinion on 4×4 moves, to check the solver's verdicts against.
// It shares only the engine's rules with the solver: it has its own board, search and rule of thumb,
// and counts nothing but the games that it survives.
package judge

import (
	"math/rand/v2"

	"twenty48/engine"
)

const (
	// Games is how often the judge plays on after a move.
	Games = 200
	// Moves is how long a game must last to count as survived.
	Moves = 100
	// carefulMoves is how many first moves get a deeper search, as a crowded board is saved or lost there.
	carefulMoves = 12
)

// Judge holds the tables that the search needs. It is not safe for concurrent use.
type Judge struct {
	rows   [1 << 16]row
	random *rand.Rand
	// careful remembers the deep searches. The games from one board often meet the same boards at first.
	careful map[board]board
}

// New builds the tables. The seed decides the new tiles of all games.
func New(seed uint64) *Judge {
	j := &Judge{random: rand.New(rand.NewPCG(seed, 0)), careful: map[board]board{}}
	for cells := range j.rows {
		j.rows[cells] = newRow(uint16(cells))
	}
	return j
}

// Survival is the share of games that last [Moves] moves after a legal move. Tiles must be below 32768.
func (j *Judge) Survival(position engine.Board, move engine.Direction) float64 {
	clear(j.careful)
	survived := 0
	for range Games {
		if j.survives(j.slides(pack(position))[move-engine.Left]) {
			survived++
		}
	}
	return float64(survived) / Games
}

// Glance compares a legal move with the best one by a single search, which is far quicker than
// [Judge.Survival]. The share is 1 for the best move, and near 0 for one that soon ends the game.
func (j *Judge) Glance(position engine.Board, move engine.Direction) (best engine.Direction, share float64) {
	const depth = 3
	start := pack(position)
	var top, own float64
	for i, slid := range j.slides(start) {
		if slid == start {
			continue
		}
		value, direction := j.value(slid, depth), engine.Directions()[i]
		if best == 0 || value > top {
			best, top = direction, value
		}
		if direction == move {
			own = value
		}
	}
	if top == 0 {
		return best, 1
	}
	return best, own / top
}

func (j *Judge) survives(slid board) bool {
	for move := range Moves {
		b := j.spawn(slid)
		if slid = j.choose(b, move < carefulMoves); slid == b {
			return false
		}
	}
	return true
}

// choose returns the board after the judge's move, or b itself if it is stuck. It looks two moves
// ahead, or on a crowded board three, and four when it is careful.
func (j *Judge) choose(b board, careful bool) board {
	const crowdedEmpties = 2
	depth := 1
	if b.empties() <= crowdedEmpties {
		depth++
	}
	if !careful {
		slid, _ := j.best(b, depth)
		return slid
	}
	slid, ok := j.careful[b]
	if !ok {
		slid, _ = j.best(b, depth+1)
		j.careful[b] = slid
	}
	return slid
}

// best looks depth moves beyond the one that it picks. A stuck board is worth 0.
func (j *Judge) best(b board, depth int) (best board, top float64) {
	best = b
	for _, slid := range j.slides(b) {
		if slid == b {
			continue
		}
		if value := j.value(slid, depth); best == b || value > top {
			best, top = slid, value
		}
	}
	return best, top
}

// value averages over the new tiles that a board may get.
func (j *Judge) value(slid board, depth int) float64 {
	if depth == 0 {
		return j.comfort(slid)
	}
	sum := 0.0
	for cell := range cells {
		if slid.at(cell) == 0 {
			_, two := j.best(slid.with(cell, 1), depth-1)
			_, four := j.best(slid.with(cell, 2), depth-1)
			sum += (1-fourChance)*two + fourChance*four
		}
	}
	return sum / float64(slid.empties())
}
