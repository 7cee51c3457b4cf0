package solver

import (
	"twenty48/engine"
	"twenty48/engine/solver/internal/packed"
)

// plainPosition searches a board of any size with the engine's own moves.
type plainPosition struct {
	board    engine.Board
	rate     func(slid engine.Board) float64 // values the boards where the search stops; a stuck one is worth 0
	onTheWay float64                         // how much the earlier boards of a line count
}

// sampledCells bounds the cells tried for a new tile. On a roomy board they differ little,
// and trying all would leave no time to look ahead.
const sampledCells = 6

func (plainPosition) release() {}

func (p plainPosition) search(depth int, budget *budget) moveValues {
	// Moving and rating a board takes about as long as one network look-up for each of its rows.
	budget.spent += effort(len(moveValues{}) * p.board.Size())
	var values moveValues
	for i, move := range engine.Directions() {
		switch slid := slide(p.board, move); {
		case slid == p.board:
			values[i] = blocked
		case depth <= 1:
			values[i] = p.rate(slid)
		default:
			values[i] = p.overSpawns(slid, depth-1, budget) + p.onTheWay*p.rate(slid)
		}
	}
	return values
}

func (p plainPosition) overSpawns(slid engine.Board, depth int, budget *budget) float64 {
	tiles := slid.Tiles()
	bestWith := func(cell int, tile engine.Tile) float64 {
		tiles[cell] = tile
		board, err := engine.BoardOfTiles(slid.Size(), tiles)
		tiles[cell] = engine.Empty
		if err != nil { // a merge went past the largest tile that the engine accepts
			return 0
		}
		return max(0, plainPosition{board, p.rate, p.onTheWay}.search(depth, budget).top())
	}

	empties := make([]int, 0, engine.MaxSize*engine.MaxSize)
	for cell, tile := range tiles {
		if tile == engine.Empty {
			empties = append(empties, cell)
		}
	}
	samples := min(len(empties), sampledCells)
	sum := 0.0
	for i := 0; i < samples && !budget.exhausted(); i++ {
		cell := empties[i*len(empties)/samples]
		sum += (1-packed.FourChance)*bestWith(cell, 1) + packed.FourChance*bestWith(cell, 2)
	}
	return sum / float64(samples)
}
