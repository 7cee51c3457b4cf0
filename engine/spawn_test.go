package engine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"twenty48/engine"
)

// The vectors come from a separate Python program that follows docs/rules.md. Stored games depend
// on them: if they fail, mend the code or add a rules version.
func TestSpawnVectors(t *testing.T) {
	if engine.RulesVersion != 1 {
		t.Fatalf("these vectors are for version 1, not %d", engine.RulesVersion)
	}
	var counting engine.Seed
	for i := range counting {
		counting[i] = byte(i)
	}
	round := [...]engine.Direction{engine.Left, engine.Down, engine.Right, engine.Up}
	for _, want := range []struct {
		seed               engine.Seed
		size, moves, score int
		board              string
	}{
		{engine.Seed{}, 3, 0, 0, ". . . / . . . / 2 2 ."},
		{engine.Seed{}, 4, 0, 0, "2 . . . / . . . . / 2 . . . / . . . ."},
		{counting, 4, 0, 0, ". . . . / . . . . / . 2 . 2 / . . . ."},
		{counting, 4, 1, 4, "2 . . . / . . . . / 4 . . . / . . . ."},
		{counting, 4, 2, 4, ". . . . / . 2 . . / 2 . . . / 4 . . ."},
		{counting, 3, 15, 60, "2 4 8 / 16 2 . / 4 4 2"},
		{counting, 4, 100, 1056, "2 2 128 2 / . 16 16 32 / . 2 32 4 / . 2 . ."},
		{counting, 5, 300, 4608, "2 32 16 2 4 / 4 . . 16 32 / . . . 64 2 / . . . 512 4 / . . . . ."},
		{counting, 6, 500, 9300, "2 16 2 1024 8 2 / 8 . . . 2 32 / . . . . . 8 / . . . . . 32 / . . . . . . / 2 . . . . ."},
		{counting, 7, 1000, 20704, ". . 2 4 64 8 4 / . . . . 16 4 32 / . 2 . . . 8 2048 / . . . . . . 32 / . . . . . . 4 / . . . . . . . / . . . . . . ."},
		{counting, 8, 2000, 45756, ". . 4 64 2 32 4 4 / . . . . 32 . 128 16 / . . . . . . 4 32 / . 2 . . . . 4096 8 / . . . . . . . 4 / . . . . . . . . / . . . . . . . . / . . . . . . . ."},
	} {
		game := newGame(t, want.seed, want.size)
		for press := 0; game.Moves < want.moves && !game.Over(); press++ {
			game, _ = game.Play(round[press%len(round)]) // a blocked press changes nothing
		}
		if game.Board.String() != want.board || game.Score != want.score {
			t.Errorf("size %d after %d moves\n got %v, %d points\nwant %v, %d points", want.size, want.moves, game.Board, game.Score, want.board, want.score)
		}
	}

	longest := gameFrom(t, counting, boardWithRow(t, 8, 0, []int{0, 2}))
	longest.Moves = engine.MaxActions - 1
	const want = "2 . . . . . . . / . . . . . . . . / . . . . . . . . / . . . . . . . . / . . . . . . . . / . . . . . . . . / . . . . . . . . / . . . 2 . . . ."
	if got := play(t, longest, engine.Left).Board; got.String() != want {
		t.Errorf("the last spawn of the longest game\n got %v\nwant %v", got, want)
	}
}

// assertUniform fails if a count is over four standard deviations from its fair share.
func assertUniform(t *testing.T, counts map[engine.Cell]int, cells int) {
	t.Helper()
	if len(counts) != cells {
		t.Fatalf("tiles landed on %d cells, want %d", len(counts), cells)
	}
	total := 0
	for _, count := range counts {
		total += count
	}
	fair := float64(total) / float64(cells)
	for cell, count := range counts {
		if math.Abs(float64(count)-fair) > 4*math.Sqrt(fair) {
			t.Errorf("%v got %d tiles, want about %.0f", cell, count, fair)
		}
	}
}

func TestSpawnOdds(t *testing.T) {
	const spawnsPerDirection = 25_000
	inEveryDirection(t, ". 8 . . / 16 32 64 . / 8 16 32 64 / . . . 128", func(t *testing.T, game engine.Game, direction engine.Direction) {
		cells, fours := map[engine.Cell]int{}, map[engine.Cell]int{}
		fourCount := 0
		for n := range spawnsPerDirection {
			game.Seed, game.Moves = seedOf(n%100+100*int(direction)), n/100
			after := play(t, game, direction)
			cells[after.Last.Spawn]++
			if after.Board.At(after.Last.Spawn).Value() == 4 {
				fours[after.Last.Spawn]++
				fourCount++
			}
		}
		if share := float64(fourCount) / spawnsPerDirection; share < 0.095 || share > 0.105 {
			t.Errorf("%.2f%% of the spawns are fours", 100*share)
		}
		assertUniform(t, cells, 7)
		assertUniform(t, fours, 7)
	})
}

func TestAGameOpensWithTwoTilesAnywhere(t *testing.T) {
	const games = 1000
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		cells, values := map[engine.Cell]int{}, map[int]int{}
		for n := range games {
			game := newGame(t, seedOf(size*games+n), size)
			if game.Board.Empties() != size*size-2 || game != (engine.Game{Seed: game.Seed, Opening: game.Board, Board: game.Board}) {
				t.Fatalf("a new game is %+v", game)
			}
			for i, tile := range game.Board.Tiles() {
				if tile != engine.Empty {
					cells[engine.Cell{Row: i / size, Column: i % size}]++
					values[tile.Value()]++
				}
			}
		}
		if values[2]+values[4] != 2*games || values[4] < 150 || values[4] > 250 {
			t.Errorf("size %d opens with the values %v", size, values)
		}
		assertUniform(t, cells, size*size)
	}
}

func TestOneSeedGivesTheSameValuesHoweverItIsPlayed(t *testing.T) {
	values := func(seed uint64) (spawned []engine.Tile) {
		game, random := newGame(t, seedOf(1), 8), rand.New(rand.NewPCG(seed, 0))
		for range 200 {
			game = play(t, game, randomMove(game, random))
			spawned = append(spawned, game.Board.At(game.Last.Spawn))
		}
		return spawned
	}
	if one, other := values(1), values(2); !slices.Equal(one, other) {
		t.Errorf("two players got\n%v\n%v", one, other)
	}
}

func TestNewSeedsDiffer(t *testing.T) {
	one, other := engine.NewSeed(), engine.NewSeed()
	if half := len(one) / 2; bytes.Equal(one[:half], other[:half]) || bytes.Equal(one[half:], other[half:]) {
		t.Error("two seeds share a half")
	}
}

// Text that is the same for two seeds tells nothing about either, in any encoding.
func TestTheSeedNeverPrints(t *testing.T) {
	opening := parseBoard(t, "2 . . / . . . / . . .")
	printed := func(seed engine.Seed) string {
		game := gameFrom(t, seed, opening)
		var text bytes.Buffer
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%x", "%X", "%d", "%b", "%c"} {
			fmt.Fprintf(&text, verb+verb+verb+verb+verb, seed, &seed, game, &game, []engine.Game{game})
		}
		if err := json.NewEncoder(&text).Encode(game); err != nil {
			t.Fatal(err)
		}
		record := slog.Record{}
		record.Add("seed", seed, "game", game, "pointer", &game)
		for _, handler := range []slog.Handler{slog.NewTextHandler(&text, nil), slog.NewJSONHandler(&text, nil)} {
			if err := handler.Handle(t.Context(), record); err != nil {
				t.Fatal(err)
			}
		}
		return text.String()
	}
	if one, other := printed(engine.Seed{}), printed(engine.Seed(bytes.Repeat([]byte{0xAB}, 32))); one != other {
		t.Errorf("the seed shows in\n%s", other)
	}
}
