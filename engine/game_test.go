package engine_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"twenty48/engine"
)

func seedOf(n int) engine.Seed { return engine.Seed{byte(n), byte(n >> 8), byte(n >> 16)} }

func newGame(t testing.TB, seed engine.Seed, size int) engine.Game {
	t.Helper()
	game, err := engine.NewGame(seed, size)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func gameFrom(t testing.TB, seed engine.Seed, opening engine.Board) engine.Game {
	t.Helper()
	game, err := engine.NewGameFrom(seed, opening)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func play(t testing.TB, game engine.Game, direction engine.Direction) engine.Game {
	t.Helper()
	next, err := game.Play(direction)
	if err != nil {
		t.Fatalf("%v, %v: %v", game.Board, direction, err)
	}
	return next
}

func randomMove(game engine.Game, random *rand.Rand) engine.Direction {
	for {
		if direction := engine.Directions()[random.IntN(4)]; game.Board.CanMove(direction) {
			return direction
		}
	}
}

// inEveryDirection runs a test that is written for a move to the left on the board turned each way.
func inEveryDirection(t *testing.T, board string, test func(*testing.T, engine.Game, engine.Direction)) {
	for _, direction := range engine.Directions() {
		t.Run(direction.String(), func(t *testing.T) {
			test(t, gameFrom(t, seedOf(1), turned(t, parseBoard(t, board), direction)), direction)
		})
	}
}

func TestGamesComeInSizesThreeToEight(t *testing.T) {
	for size := -1; size <= 260; size++ {
		game, err := engine.NewGame(seedOf(1), size)
		if allowed := size >= 3 && size <= 8; (err == nil) != allowed || allowed && game.Board.Size() != size {
			t.Errorf("size %d gives %v, %v", size, game.Board, err)
		}
	}
	for _, opening := range []engine.Board{{}, parseBoard(t, "2 . / . .")} {
		if _, err := engine.NewGameFrom(seedOf(1), opening); err == nil {
			t.Errorf("a game starts from %q", opening)
		}
	}
}

func TestEveryTurnIsAMoveAndOneSpawn(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 48))
	for n := range 24 {
		game := newGame(t, seedOf(n), engine.MinSize+n%6)
		for !game.Over() && game.Moves < 300 {
			direction := randomMove(game, random)
			slid, points := move(t, game.Board, direction)
			next := play(t, game, direction)

			spawn, rows := next.Last.Spawn, slid.Rows()
			spawned := next.Board.At(spawn).Value()
			if slid.At(spawn) != engine.Empty || spawned != 2 && spawned != 4 {
				t.Fatalf("%v gained a %d at %v", slid, spawned, spawn)
			}
			rows[spawn.Row][spawn.Column] = spawned
			want := engine.Game{
				Seed: game.Seed, Opening: game.Opening, Board: boardOfRows(t, rows),
				Score: game.Score + points, Moves: game.Moves + 1, Actions: game.Actions + 1,
				Last: engine.Turn{Before: game.Board, Direction: direction, Points: points, Spawn: spawn},
			}
			if next != want {
				t.Fatalf("got %+v\nwant %+v", next, want)
			}
			game = next
		}
	}
}

func TestABlockedMoveChangesNothing(t *testing.T) {
	inEveryDirection(t, ". . . 2 / . . . 4 / . . . 8 / . . . 16", func(t *testing.T, game engine.Game, open engine.Direction) {
		for _, direction := range engine.Directions() {
			if direction == open {
				continue
			}
			if after, err := game.Play(direction); !errors.Is(err, engine.ErrBlocked) || after != game {
				t.Errorf("%v gives %+v, %v", direction, after, err)
			}
		}
		if after := play(t, game, open); after.Moves != 1 || after.Board.Empties() != 11 {
			t.Errorf("the open way gives %+v", after)
		}
	})
}

func TestPlayRefusesAnUnknownDirection(t *testing.T) {
	game := newGame(t, seedOf(1), 4)
	for _, direction := range []engine.Direction{0, engine.Direction(engine.Undo)} {
		if after, err := game.Play(direction); !errors.Is(err, engine.ErrUnknownDirection) || after != game {
			t.Errorf("%v gives %+v, %v", direction, after, err)
		}
	}
}

func TestAFullBoardWithAPairIsNoLoss(t *testing.T) {
	inEveryDirection(t, "2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 8 8", func(t *testing.T, game engine.Game, along engine.Direction) {
		across := engine.Up
		if along == engine.Up || along == engine.Down {
			across = engine.Left
		}
		game, err := game.Play(across)
		if !errors.Is(err, engine.ErrBlocked) || game.Over() {
			t.Fatalf("%v gives the error %v; over: %v", across, err, game.Over())
		}
		if score := play(t, game, along).Score; score != 16 {
			t.Errorf("the pair scores %d", score)
		}
	})
}

func TestAWinOnTheLastMoveIsBothWonAndOver(t *testing.T) {
	inEveryDirection(t, "1024 1024 8 16 / 4 32 64 128 / 8 16 32 64 / 16 32 64 128", func(t *testing.T, game engine.Game, direction engine.Direction) {
		if game.Won() || game.Over() {
			t.Fatal("won or over before the move")
		}
		game = play(t, game, direction)
		if game.Score != 2048 || !game.Won() || !game.JustWon() || !game.Over() || game.Board.At(game.Last.Spawn) == engine.Empty {
			t.Fatalf("%+v: won %v, just won %v, over %v", game, game.Won(), game.JustWon(), game.Over())
		}
		assertOver(t, game, engine.Log{engine.Action(direction)})
	})
}

func assertOver(t *testing.T, game engine.Game, log engine.Log) {
	t.Helper()
	for _, direction := range engine.Directions() {
		if after, err := game.Play(direction); !errors.Is(err, engine.ErrOver) || after != game {
			t.Errorf("after the end, %v gives %+v, %v", direction, after, err)
		}
	}
	if after, err := game.Undo(log); !errors.Is(err, engine.ErrOver) || after != game {
		t.Errorf("after the end, undo gives %+v, %v", after, err)
	}
	if moves := game.Forward(); !game.Over() || len(moves) != 0 {
		t.Errorf("over: %v; fast-forward plays %v", game.Over(), moves)
	}
}

func TestOnlyTheFirst2048IsAWinAndPlayGoesOn(t *testing.T) {
	inEveryDirection(t, "1024 1024 1024 512 512 / . . . . . / . . . . . / . . . . . / . . . . .", func(t *testing.T, game engine.Game, direction engine.Direction) {
		for i, top := range []int{2048, 2048, 4096} {
			game = play(t, game, direction)
			if game.Board.Top().Value() != top || !game.Won() || game.JustWon() != (i == 0) || game.Over() {
				t.Fatalf("%v: won %v, just won %v, over %v", game.Board, game.Won(), game.JustWon(), game.Over())
			}
		}
	})
}

func TestAnOpeningWith2048WasNotJustWon(t *testing.T) {
	game := gameFrom(t, seedOf(1), parseBoard(t, "2048 . . / . . . / . . ."))
	if game.JustWon() || play(t, game, engine.Right).JustWon() {
		t.Error("it counts as just won")
	}
}

// The test keeps every moment on a stack, which is what undo and replay must agree with.
func TestUndoAndReplayAgreeWithTheGameAsItWasPlayed(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 48))
	for n := range 12 {
		game := newGame(t, seedOf(n), engine.MinSize+n%6)
		start, log := game, engine.Log{}
		var earlier []engine.Game
		var turns []engine.Turn
		for !game.Over() && len(log) < 150 {
			if last := len(earlier) - 1; last >= 0 && random.IntN(3) == 0 {
				want := earlier[last]
				want.Actions = len(log) + 1
				var err error
				if game, err = game.Undo(log); err != nil || game != want {
					t.Fatalf("undo after %v gives %+v, %v; want %+v", log, game, err, want)
				}
				earlier, turns, log = earlier[:last], turns[:last], append(log, engine.Undo)
				continue
			}
			earlier = append(earlier, game)
			game = play(t, game, randomMove(game, random))
			turns, log = append(turns, game.Last), append(log, engine.Action(game.Last.Direction))
		}
		for _, from := range []engine.Game{start, game} {
			if replayed, err := from.Replay(log); err != nil || replayed != game {
				t.Fatalf("%v replays to %+v, %v; want %+v", log, replayed, err, game)
			}
			if got, err := from.Turns(log); err != nil || !slices.Equal(got, turns) {
				t.Fatalf("%v has the turns %v, %v; want %v", log, got, err, turns)
			}
		}
	}
}

func TestUndoDoesNotReroll(t *testing.T) {
	opening := parseBoard(t, ". . . . / . 2 . . / . . 4 . / . . . .")
	for n := range 20 {
		for _, direction := range engine.Directions() {
			first := play(t, gameFrom(t, seedOf(n), opening), direction)
			for _, detour := range engine.Directions() {
				restarted, err := gameFrom(t, seedOf(n), opening).Replay(engine.Log{engine.Action(detour), engine.Undo})
				if err != nil {
					t.Fatal(err)
				}
				if again := play(t, restarted, direction); again.Board != first.Board {
					t.Fatalf("%v gives %v, but %v once %v is undone", direction, first.Board, again.Board, detour)
				}
			}
		}
	}
}

func TestUndoRefuses(t *testing.T) {
	start := gameFrom(t, seedOf(1), parseBoard(t, "2 . . / . . . / . . ."))
	if after, err := start.Undo(nil); !errors.Is(err, engine.ErrNothingToUndo) || after != start {
		t.Errorf("with no move it gives %+v, %v", after, err)
	}
	moved := play(t, start, engine.Right)
	for _, log := range []engine.Log{nil, logOf("Z"), logOf("RL")} {
		if after, err := moved.Undo(log); err == nil || after != moved {
			t.Errorf("with the wrong log %q it gives %+v, %v", log, after, err)
		}
	}
}

func TestUndoLeavesTheCallersLogAlone(t *testing.T) {
	game, log := play(t, gameFrom(t, seedOf(1), parseBoard(t, "2 . . / . . . / . . .")), engine.Right), logOf("RD")
	if _, err := game.Undo(log[:1]); err != nil || log.String() != "RD" {
		t.Errorf("the log became %v, with the error %v", log, err)
	}
}

// logOf reads the letters of [Log.String]. It fixes the numbers that stored logs hold.
func logOf(letters string) (log engine.Log) {
	for _, letter := range letters {
		log = append(log, map[rune]engine.Action{'L': 1, 'U': 2, 'D': 3, 'R': 4, 'Z': 5}[letter])
	}
	return log
}

func TestActionsKeepTheirStoredNumbersAndLetters(t *testing.T) {
	log := engine.Log{engine.Action(engine.Left), engine.Action(engine.Up), engine.Action(engine.Down), engine.Action(engine.Right), engine.Undo}
	if !slices.Equal(log, logOf("LUDRZ")) {
		t.Errorf("the numbers are %d", log)
	}
	if letters := append(log, 0, 6, 255).String(); letters != "LUDRZ???" {
		t.Errorf("the letters are %s", letters)
	}
}

func TestAnImpossibleLogDoesNotReplay(t *testing.T) {
	game := gameFrom(t, seedOf(1), parseBoard(t, "2 . . / . . . / . . ."))
	for _, test := range []struct {
		log  engine.Log
		want error
	}{
		{logOf("L"), engine.ErrBlocked},
		{logOf("RZU"), engine.ErrBlocked},
		{logOf("Z"), engine.ErrNothingToUndo},
		{logOf("RZZR"), engine.ErrNothingToUndo},
		{engine.Log{0}, engine.ErrUnknownDirection},
		{append(logOf("R"), engine.Undo+1), engine.ErrUnknownDirection},
	} {
		if after, err := game.Replay(test.log); !errors.Is(err, test.want) || after != game {
			t.Errorf("Replay(%v) gives %+v, %v; want %v", test.log, after, err, test.want)
		}
		if _, err := game.Turns(test.log); !errors.Is(err, test.want) {
			t.Errorf("Turns(%v) gives %v, want %v", test.log, err, test.want)
		}
	}
}

func TestTheCapEndsAGameThatCouldGoOn(t *testing.T) {
	start := gameFrom(t, seedOf(1), parseBoard(t, "2 . . / . . . / . . ."))
	log := logOf(strings.Repeat("RZ", 124_999) + "R")
	game, err := start.Replay(log)
	if err != nil || game.Over() || game.Actions != 249_999 {
		t.Fatalf("one short of the cap: %+v, %v", game, err)
	}
	undone, err := game.Undo(log)
	if err != nil {
		t.Fatal(err)
	}
	for last, ended := range map[engine.Action]engine.Game{engine.Undo: undone, engine.Action(engine.Left): play(t, game, engine.Left)} {
		full := append(slices.Clone(log), last)
		assertOver(t, ended, full)
		if replayed, err := start.Replay(full); err != nil || replayed != ended || ended.Board.Stuck() {
			t.Errorf("the full log replays to %+v, %v; want %+v with moves left", replayed, err, ended)
		}
		if _, err := start.Replay(append(full, engine.Action(engine.Right))); err == nil {
			t.Error("a log past the cap replays")
		}
	}
}

func TestNoGameOutgrowsTheLargestTile(t *testing.T) {
	if allFours := 4 * (2 + engine.MaxActions); allFours >= (engine.LargestTile + 1).Value() {
		t.Errorf("spawns can add up to %d, enough for a tile beyond %d", allFours, engine.LargestTile.Value())
	}
}
