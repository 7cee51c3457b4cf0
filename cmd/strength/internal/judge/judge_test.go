package judge

import (
	"math/rand/v2"
	"testing"

	"twenty48/engine"
)

func TestSlidesAreTheEngines(t *testing.T) {
	j, random := New(1), rand.New(rand.NewPCG(1, 1))
	for range 500 {
		tiles := make([]engine.Tile, cells)
		for i := range tiles {
			tiles[i] = engine.Tile(random.IntN(5))
		}
		position, err := engine.BoardOfTiles(size, tiles)
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range j.slides(pack(position)) {
			if want, _, _ := position.Move(engine.Directions()[i]); got != pack(want) {
				t.Fatalf("%v on %v gives %016x", engine.Directions()[i], position, got)
			}
		}
	}
}

func TestTheJudgeTellsAFatalMoveFromASafeOne(t *testing.T) {
	if testing.Short() {
		t.Skip("plays many games")
	}
	// Right leaves no pair, whichever tile comes. Down puts two 8s side by side.
	position, err := engine.ParseBoard("256 128 64 32 / 128 64 32 8 / 64 32 8 16 / 8 16 32 .")
	if err != nil {
		t.Fatal(err)
	}
	j := New(1)
	if best, share := j.Glance(position, engine.Right); best != engine.Down || share != 0 {
		t.Errorf("at a glance %v is best, and right is worth %v of it", best, share)
	}
	if right, down := j.Survival(position, engine.Right), j.Survival(position, engine.Down); right != 0 || down < 0.5 {
		t.Errorf("survival is %v after right and %v after down", right, down)
	}
}
