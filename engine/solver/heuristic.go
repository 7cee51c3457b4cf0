package solver

import (
	"twenty48/engine"
	"twenty48/engine/solver/internal/packed"
)

// heuristicPosition searches any board with the engine's own moves. Its values are not points,
// but a health from 0 for a stuck board up to fullHealth.
type heuristicPosition struct{ board engine.Board }

// sampledCells bounds the cells tried for a new tile. On a roomy board they differ little,
// and trying all would leave no time to look ahead.
const sampledCells = 6

func (heuristicPosition) release() {}

func (p heuristicPosition) search(depth int, budget *budget) moveValues {
	// Moving and valuing a board takes about as long as one network look-up for each of its rows.
	budget.spend(effort(len(moveValues{}) * p.board.Size()))
	var values moveValues
	for i, direction := range engine.Directions() {
		slid, _, err := p.board.Move(direction)
		switch {
		case err != nil || slid == p.board:
			values[i] = blocked
		case depth <= 1:
			values[i] = health(slid)
		default:
			values[i] = healthAfterSpawn(slid, depth-1, budget)
		}
	}
	return values
}

func healthAfterSpawn(slid engine.Board, depth int, budget *budget) float32 {
	tiles := slid.Tiles()
	bestWith := func(cell int, tile engine.Tile, depth int) float64 {
		tiles[cell] = tile
		board, err := engine.BoardOfTiles(slid.Size(), tiles)
		tiles[cell] = engine.Empty
		if err != nil { // a merge went past the largest tile that the engine accepts
			return 0
		}
		return max(0, heuristicPosition{board}.search(depth, budget).top())
	}

	empties := make([]int, 0, engine.MaxSize*engine.MaxSize)
	for cell, tile := range tiles {
		if tile == engine.Empty {
			empties = append(empties, cell)
		}
	}
	samples := min(len(empties), sampledCells)
	sum := 0.0
	for i := 0; i < samples && !budget.exhausted; i++ {
		cell := empties[i*len(empties)/samples]
		sum += (1-packed.FourChance)*bestWith(cell, 1, depth) + packed.FourChance*bestWith(cell, 2, depth)
	}
	return float32(sum / float64(samples))
}

// Penalties for what makes a line hard to play, in the units of [bulk].
const (
	tilePenalty     = 60   // each tile, for the room it takes
	unpairedPenalty = 60   // each tile that the one before it cannot merge with
	disorderPenalty = 8    // each unit of bulk that goes against the line's slope
	halfHealth      = 8000 // the penalty per line at which health is one half
)

// fullHealth is of the order of a network's values, since the review of a game that outgrows
// its network holds both.
const fullHealth = 100_000

// health prefers few tiles, equal neighbours, and rows and columns that slope one way.
func health(board engine.Board) float32 {
	size, tiles := board.Size(), board.Tiles()
	penalty := 0
	for line := range size {
		penalty += linePenalty(tiles[line*size:(line+1)*size], 1) + linePenalty(tiles[line:], size)
	}
	return fullHealth / (1 + float32(penalty)/float32(2*size*halfHealth))
}

func linePenalty(tiles []engine.Tile, stride int) int {
	var penalty, rise, fall int
	previousBulk, previousTile := bulk(tiles[0]), engine.Empty
	for i := 0; i < len(tiles); i += stride {
		tile := tiles[i]
		step := bulk(tile) - previousBulk
		rise, fall, previousBulk = rise+max(step, 0), fall+max(-step, 0), bulk(tile)
		if tile == engine.Empty {
			continue
		}
		penalty += tilePenalty + bulk(tile)
		if tile != previousTile {
			penalty += unpairedPenalty
		}
		previousTile = tile
	}
	return penalty + disorderPenalty*min(rise, fall)
}

// bulk makes a misplaced large tile count for far more than a small one, yet grows slowly
// enough that merging two large tiles lowers the total.
func bulk(tile engine.Tile) int { return int(tile) * int(tile) * int(tile) }
