package packed

import (
	"math/rand/v2"
	"slices"
	"testing"

	"twenty48/engine"
)

// randomTiles draws from a narrow range of tiles, so that many of them merge.
func randomTiles(random *rand.Rand, size int) []engine.Tile {
	const spread = 3
	least := 1 + random.IntN(int(LargestTile)-spread)
	tiles := make([]engine.Tile, size*size)
	for i := range tiles {
		if random.IntN(4) > 0 {
			tiles[i] = engine.Tile(least + random.IntN(spread))
		}
	}
	return tiles
}

func forRandomBoards(t *testing.T, size int, check func(engine.Board, Board)) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, uint64(size)))
	for range 5000 {
		board, err := engine.BoardOfTiles(size, randomTiles(random, size))
		if err != nil {
			t.Fatal(err)
		}
		check(board, Pack(size, board.Tiles()))
	}
}

func TestMovesEqualTheEngines(t *testing.T) {
	for _, size := range []int{3, 4} {
		rules := NewRules(size)
		forRandomBoards(t, size, func(board engine.Board, packed Board) {
			var moves [4]Move
			rules.Moves(packed, &moves)
			for i, direction := range engine.Directions() {
				slid, points, err := board.Move(direction)
				if want := (Move{Pack(size, slid.Tiles()), uint32(points)}); err != nil || moves[i] != want {
					t.Fatalf("%v, %v: got %x, want %x (%v)", board, direction, moves[i], want, err)
				}
			}
		})
	}
}

func TestLargestTilesMergeWithoutSpillingIntoTheNextCell(t *testing.T) {
	var moves [4]Move
	NewRules(4).Moves(0x1ff, &moves)
	if want := (Move{Slid: 0x1f, Points: 65536}); moves[0] != want {
		t.Errorf("left = %x, want %x", moves[0], want)
	}
}

func TestSpawnsReachExactlyTheEmptyCells(t *testing.T) {
	for _, size := range []int{3, 4} {
		rules := NewRules(size)
		forRandomBoards(t, size, func(board engine.Board, packed Board) {
			var got, want []Board
			for cells := rules.Empties(packed); cells != 0; cells = cells.Rest() {
				got = append(got, packed.With(cells, 2))
			}
			for cell, tile := range board.Tiles() {
				if tile == engine.Empty {
					want = append(want, Pack(size, slices.Replace(board.Tiles(), cell, cell+1, 2)))
				}
			}
			if !slices.Equal(got, want) || rules.Empties(packed).Count() != len(want) {
				t.Fatalf("%v: spawns give %x, want %x", board, got, want)
			}
		})
	}
}

func TestSymmetriesAreTheRotationsAndTheirMirrorImages(t *testing.T) {
	for _, size := range []int{3, 4} {
		forRandomBoards(t, size, func(board engine.Board, packed Board) {
			var want []Board
			tiles := board.Tiles()
			for range 4 {
				turned, mirrored := slices.Clone(tiles), slices.Clone(tiles)
				for cell, tile := range tiles {
					row, column := cell/size, cell%size
					turned[column*size+size-1-row], mirrored[row*size+size-1-column] = tile, tile
				}
				want, tiles = append(want, Pack(size, turned), Pack(size, mirrored)), turned
			}
			var got [8]Board
			packed.Symmetries(size, &got)
			slices.Sort(got[:])
			slices.Sort(want)
			if !slices.Equal(got[:], want) {
				t.Fatalf("%v: got %x, want %x", board, got, want)
			}
		})
	}
}
