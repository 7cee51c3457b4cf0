package solver

import (
	"slices"

	"twenty48/engine"
	"twenty48/engine/solver/internal/ntuple"
	"twenty48/engine/solver/internal/packed"
)

// learnedPosition searches a packed board and asks the network about the boards where it stops.
// Its values are the points that a strong player can still expect.
type learnedPosition struct {
	model
	board  packed.Board
	cache  *cache
	budget *budget
	// emptyCellBonus is added to a board's value for each empty cell, up to enoughEmpties of them.
	emptyCellBonus float32
}

const enoughEmpties = 4

// packForNetwork reports false for a board that the network cannot take.
func packForNetwork(board engine.Board) (packed.Board, bool) {
	if board.Size() != ntuple.Size || board.Top() > packed.LargestTile {
		return 0, false
	}
	tiles := board.Tiles()
	for unfamiliar(tiles) {
		if !shrinkLargeTiles(tiles) {
			break
		}
	}
	return packed.Pack(ntuple.Size, tiles), slices.Max(tiles) < packed.LargestTile
}

// unfamiliar reports whether training rarely got this far: to 32768, or close to making 16384
// or 32768. The network plays the same pattern far better with smaller tiles.
func unfamiliar(tiles []engine.Tile) bool {
	const firstHardTile = 13 // 8192
	top := slices.Max(tiles)
	nearNextTile := top >= firstHardTile && slices.Contains(tiles, top-1) && slices.Contains(tiles, top-2)
	return nearNextTile || top == packed.LargestTile
}

// shrinkLargeTiles halves the tiles above the largest missing one. The board plays much the
// same, but its largest tile is one that the network knows well and that has room to merge.
func shrinkLargeTiles(tiles []engine.Tile) bool {
	const largestSpawn = 2
	for missing := slices.Max(tiles) - 1; missing > largestSpawn; missing-- {
		if slices.Contains(tiles, missing) {
			continue
		}
		for i, tile := range tiles {
			if tile > missing {
				tiles[i]--
			}
		}
		return true
	}
	return false
}

func (p *learnedPosition) release() { p.cache.release() }

func (p *learnedPosition) search(depth int, budget *budget) moveValues {
	p.budget = budget
	var moves [4]packed.Move
	p.rules.Moves(p.board, &moves)
	var values moveValues
	for i, move := range moves {
		values[i] = blocked
		if move.Slid != p.board {
			values[i] = float64(move.Points) + float64(p.afterSlide(move.Slid, depth-1))
		}
	}
	budget.spent++
	return values
}

// afterSlide values a board that waits for its new tile, with depth moves left to try.
func (p *learnedPosition) afterSlide(slid packed.Board, depth int) float32 {
	value, ok := p.cache.get(slid, depth)
	if ok {
		return value
	}
	if depth == 0 {
		p.budget.spent++
		value = p.expectedPoints(slid) + p.emptyCellBonus*float32(min(enoughEmpties, p.rules.Empties(slid).Count()))
	} else {
		value = p.overSpawns(slid, depth)
	}
	p.cache.put(slid, depth, value)
	return value
}

func (p *learnedPosition) expectedPoints(slid packed.Board) float32 {
	return max(0, p.network.Value(slid))
}

func (p *learnedPosition) overSpawns(slid packed.Board, depth int) float32 {
	empties := p.rules.Empties(slid)
	var twos, fours float32
	for cells := empties; cells != 0 && !p.budget.exhausted(); cells = cells.Rest() {
		twos += p.afterSpawn(slid.With(cells, 1), depth)
		// A 4 is half of the branches but a tenth of the outcome, so it is searched less deeply.
		fours += p.afterSpawn(slid.With(cells, 2), max(1, depth-1))
	}
	return ((1-packed.FourChance)*twos + packed.FourChance*fours) / float32(empties.Count())
}

func (p *learnedPosition) afterSpawn(board packed.Board, depth int) float32 {
	p.budget.spent++
	var moves [4]packed.Move
	p.rules.Moves(board, &moves)
	var best float32
	for _, move := range &moves {
		if move.Slid != board {
			best = max(best, float32(move.Points)+p.afterSlide(move.Slid, depth-1))
		}
	}
	return best
}
