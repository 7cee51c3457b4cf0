package solver

import (
	"math"
	"slices"
	"testing"

	"twenty48/engine"
	"twenty48/engine/solver/internal/packed"
)

// plainValues is the learned search on the engine's own boards, with no packing and no cache.
func plainValues(t *testing.T, board engine.Board, depth int) moveValues {
	values := moveValues{blocked, blocked, blocked, blocked}
	for _, move := range legalMoves(board) {
		slid, points, _ := board.Move(move)
		values[move-engine.Left] = float64(points) + plainValueAfterSlide(t, slid, depth-1)
	}
	return values
}

func plainValueAfterSlide(t *testing.T, slid engine.Board, depth int) float64 {
	if depth == 0 {
		return max(0, float64(loadModel().network.Value(packed.Pack(slid.Size(), slid.Tiles()))))
	}
	bestWith := func(cell int, tile engine.Tile, depth int) float64 {
		board, err := engine.BoardOfTiles(slid.Size(), slices.Replace(slid.Tiles(), cell, cell+1, tile))
		if err != nil {
			t.Fatal(err)
		}
		return max(0, plainValues(t, board, depth).top())
	}
	sum := 0.0
	for cell, tile := range slid.Tiles() {
		if tile == engine.Empty {
			sum += 0.9*bestWith(cell, 1, depth) + 0.1*bestWith(cell, 2, max(1, depth-1))
		}
	}
	return sum / float64(slid.Empties())
}

func TestLearnedSearchEqualsAPlainOne(t *testing.T) {
	_, turns := player{randomShare: 0.5}.play(t, newGame(t, 4, 1), engine.MaxActions)
	for _, turn := range turns[len(turns)-10:] {
		position := positionOf(turn.Before)
		for depth := 1; depth <= 3; depth++ {
			got, want := position.search(depth, &budget{limit: math.MaxInt}), plainValues(t, turn.Before, depth)
			if !slices.EqualFunc(got[:], want[:], func(a, b float64) bool { return math.Abs(a-b) < 0.2 }) {
				t.Errorf("%v at depth %d: got %v, want %v", turn.Before, depth, got, want)
			}
		}
		position.release()
	}
}

// surprisingPosition is worth its depth, and its third search costs far more than was forecast.
type surprisingPosition struct{}

func (surprisingPosition) release() {}

func (surprisingPosition) search(depth int, budget *budget) moveValues {
	if budget.spent++; depth == 3 {
		budget.spent += 10 * quickEffort
	}
	return moveValues{float64(depth)}
}

func TestAnUnfinishedSearchIsThrownAway(t *testing.T) {
	if got, want := analyse(surprisingPosition{}, quickEffort), (moveValues{2}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCacheForgetsEvenWhenItsEraComesRound(t *testing.T) {
	c := new(cache)
	c.reset()
	c.put(0x21, 2, 7)
	if value, ok := c.get(0x21, 2); !ok || value != 7 {
		t.Fatalf("got %v, %v; want 7", value, ok)
	}
	for range math.MaxUint16 + 2 {
		c.reset()
		if _, ok := c.get(0x21, 2); ok {
			t.Fatalf("era %d sees an old entry", c.generation)
		}
	}
}

func TestBoardsWithHugeTiles(t *testing.T) {
	tests := []struct{ board, searchedAs string }{
		{"16384 4096 2 . / . . . . / . . . . / . . . .", "16384 4096 2 . / . . . . / . . . . / . . . ."},
		{"32768 16384 1024 2 / . . . . / . . . . / . . . .", "16384 8192 1024 2 / . . . . / . . . . / . . . ."},
		{"8192 4096 2048 256 / . . . . / . . . . / . . . .", "4096 2048 1024 256 / . . . . / . . . . / . . . ."},
		{"16384 8192 4096 2 / . . . . / . . . . / . . . .", "4096 2048 1024 2 / . . . . / . . . . / . . . ."},
		{"32768 32768 8192 2 / . . . . / . . . . / . . . .", "16384 16384 8192 2 / . . . . / . . . . / . . . ."},
		{"32768 16384 8192 4096 / 256 512 1024 2048 / 128 64 32 16 / . . . 8", ""},
		{"65536 2 . . / . . . . / . . . . / . . . .", ""},
	}
	for _, test := range tests {
		start, learned := packForNetwork(parse(t, test.board))
		if learned != (test.searchedAs != "") {
			t.Errorf("%s: taken by the network: %v", test.board, learned)
		} else if learned && start != packed.Pack(4, parse(t, test.searchedAs).Tiles()) {
			t.Errorf("%s: searched as %x, want %s", test.board, start, test.searchedAs)
		}
	}
}

// The floor is low: it catches broken weights, not weaker ones.
func TestTheNetworkPlaysWellWithoutSearch(t *testing.T) {
	const games, floor = 5, 80_000
	total := 0
	for seed := range byte(games) {
		game, _ := player{}.play(t, newGame(t, 4, seed), engine.MaxActions)
		total += game.Score
	}
	if mean := total / games; mean < floor {
		t.Errorf("mean score %d, want at least %d", mean, floor)
	}
}

func TestBuildingTowardHomeOutlastsRandomPlay(t *testing.T) {
	const moves = 1500
	careless, _ := player{randomShare: 1}.play(t, newGame(t, 5, 1), moves)
	careful, _ := player{effort: 500}.play(t, newGame(t, 5, 1), moves)
	if !careless.Over() || careful.Over() {
		t.Errorf("random play lasted %d of %d moves and the careful player %d", careless.Moves, moves, careful.Moves)
	}
}

func TestTheNetworkFitsItsBudget(t *testing.T) {
	if size := len(networkFile); size > 5_000_000 {
		t.Errorf("the weights take %d bytes, over 5 MB", size)
	}
}
