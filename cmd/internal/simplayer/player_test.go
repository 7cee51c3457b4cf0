package simplayer_test

import (
	"math/rand/v2"
	"testing"

	"twenty48/cmd/internal/simplayer"
	"twenty48/engine"
)

// totalScore also checks that no move is blocked.
func totalScore(t *testing.T, player simplayer.Player) (total int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for i := range byte(40) {
		game, err := engine.NewGame(engine.Seed{i}, 3)
		for err == nil && !game.Over() {
			game, err = game.Play(player.Move(game.Board, random))
		}
		if err != nil {
			t.Fatal(err)
		}
		total += game.Score
	}
	return total
}

func TestMoreThoughtScoresMore(t *testing.T) {
	weaker := 0
	for i, player := range []simplayer.Player{
		{Style: simplayer.Snake, Lookahead: 2, SlipRate: 1},
		{Style: simplayer.Snake, Lookahead: 1},
		{Style: simplayer.Snake, Lookahead: 2},
		{Style: simplayer.Snake, Lookahead: 2, Careful: true},
	} {
		score := totalScore(t, player)
		if score <= weaker {
			t.Errorf("player %d scores %d, and the one before %d", i, score, weaker)
		}
		weaker = score
	}
}

func TestTheGrieferPullsTheTopTileOutOfItsCorner(t *testing.T) {
	board, err := engine.ParseBoard("256 64 8 2 / . 4 2 . / . . . . / . . . .")
	if err != nil {
		t.Fatal(err)
	}
	griefer := simplayer.Player{Style: simplayer.Griefer, Lookahead: 1}
	if got := griefer.Move(board, rand.New(rand.NewPCG(1, 2))); got != engine.Down {
		t.Errorf("the griefer moves %v", got)
	}
}
