package art

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"twenty48/engine"
)

// playedGame plays real games one after another until it has that many moves.
func playedGame(t testing.TB, size, moves int) (turns []engine.Turn, final engine.Board) {
	t.Helper()
	var game engine.Game
	for attempt := 0; len(turns) < moves || attempt == 0; attempt++ {
		if game.Over() {
			var err error
			if game, err = engine.NewGame(engine.Seed{byte(attempt)}, size); err != nil {
				t.Fatal(err)
			}
		}
		if next, err := game.Play(engine.Directions()[attempt%4]); err == nil && moves > 0 {
			game, turns = next, append(turns, next.Last)
		}
	}
	return turns, game.Board
}

// busiestGame is worse for a GIF than any real game: every board is new, is crowded with long
// numbers, and slides whole.
func busiestGame(t testing.TB, size, moves int) (turns []engine.Turn, final engine.Board) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	turns = make([]engine.Turn, moves)
	for i := range turns {
		tiles := make([]engine.Tile, size*size)
		for cell := range tiles {
			if cell%size > 0 {
				tiles[cell] = engine.LargestTile - engine.Tile(random.IntN(13))
			}
		}
		board, err := engine.BoardOfTiles(size, tiles)
		if err != nil {
			t.Fatal(err)
		}
		turns[i] = engine.Turn{Before: board, Direction: engine.Left, Points: 36}
	}
	return turns, turns[0].Before
}

func replay(t *testing.T, turns []engine.Turn, final engine.Board) *gif.GIF {
	t.Helper()
	file, err := ReplayGIF(t.Context(), turns, final)
	if err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return film
}

// screen is the palette indexes that a viewer shows once it has played the first frames of a film.
func screen(film *gif.GIF, frames int) []byte {
	pixels := make([]byte, film.Config.Width*film.Config.Height)
	for _, frame := range film.Image[:frames] {
		for i, index := range frame.Pix {
			if index != unchanged {
				pixels[frame.Rect.Min.Y*film.Config.Width+i] = index
			}
		}
	}
	return pixels
}

func duration(film *gif.GIF) (total time.Duration) {
	for _, delay := range film.Delay {
		total += time.Duration(delay) * 10 * time.Millisecond
	}
	return total
}

func scoreOf(turns []engine.Turn) (score int) {
	for _, turn := range turns {
		score += turn.Points
	}
	return score
}

func TestAShortReplayShowsEveryMoveWithItsScore(t *testing.T) {
	turns, final := playedGame(t, 4, 6)
	film, animator := replay(t, turns, final), newAnimator(4)
	const framesPerMove = 1 + len(slideShares)
	if want := len(turns)*framesPerMove + 2; len(film.Image) != want {
		t.Fatalf("%d frames, want %d", len(film.Image), want)
	}
	for move, turn := range turns {
		animator.setHeader(scoreOf(turns[:move]), move, len(turns))
		if !bytes.Equal(screen(film, move*framesPerMove+2), animator.still(turn.Before).Pix) {
			t.Errorf("move %d does not start from its board and score", move+1)
		}
	}
	if length := duration(film); length > 6*time.Second {
		t.Errorf("six moves last %v", length)
	}
}

func TestATileSlidesAcrossTheBoard(t *testing.T) {
	before, err := engine.ParseBoard("2048 . . / . . . / . . .")
	if err != nil {
		t.Fatal(err)
	}
	after, _, _ := before.Move(engine.Right)
	film := replay(t, []engine.Turn{{Before: before, Direction: engine.Right}}, after)
	previous := 0
	for frame := 1; frame < len(film.Image); frame++ {
		picture := image.NewPaletted(film.Image[0].Rect, film.Image[0].Palette)
		picture.Pix = screen(film, frame+1)
		tile := patches(picture, picture.Rect.Add(image.Pt(0, headerHeight)).Intersect(picture.Rect), gold)
		if len(tile) != 1 || tile[0].Min.X <= previous {
			t.Fatalf("in frame %d the tile is at %v, want it once, to the right of %d", frame, tile, previous)
		}
		previous = tile[0].Min.X
	}
}

func TestALongReplayLastsTwentySecondsAndOpensAndEndsOnTheLastBoard(t *testing.T) {
	turns, final := playedGame(t, 8, 1000)
	film := replay(t, turns, final)
	if length := duration(film); length < 19*time.Second || length > 21*time.Second {
		t.Errorf("it lasts %v", length)
	}
	if hold := film.Delay[len(film.Delay)-1]; hold < 200 {
		t.Errorf("the end is held for %d0 ms", hold)
	}
	if shortest := slices.Min(film.Delay); shortest < 2 {
		t.Errorf("a frame lasts %d0 ms, which browsers stretch to 100", shortest)
	}
	if film.LoopCount != 0 {
		t.Errorf("it loops %d times, want for ever", film.LoopCount)
	}
	animator := newAnimator(8)
	animator.setHeader(scoreOf(turns), len(turns), len(turns))
	for _, frame := range []int{1, len(film.Image)} {
		if !bytes.Equal(screen(film, frame), animator.still(final).Pix) {
			t.Errorf("frame %d is not the final board with the score of all moves", frame)
		}
	}
}

func TestAReplayOfNoMovesIsTheBoardInItsTrueColours(t *testing.T) {
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		tiles := make([]engine.Tile, size*size)
		for i := range tiles {
			tiles[i] = engine.LargestTile - engine.Tile(i)%engine.LargestTile
		}
		board, err := engine.BoardOfTiles(size, tiles)
		if err != nil {
			t.Fatal(err)
		}
		film, animator := replay(t, nil, board), newAnimator(size)
		if slices.Contains(film.Image[0].Pix, unchanged) {
			t.Fatalf("size %d: the first frame has holes", size)
		}
		for i, tile := range tiles {
			aboveTheNumber := animator.corner(engine.Cell{Row: i / size, Column: i % size}).Add(image.Pt(animator.cellSide/2, animator.cellSide/7))
			if got := rgbOf(film.Image[0].At(aboveTheNumber.X, aboveTheNumber.Y)); got != faces[tile].fill {
				t.Errorf("size %d: tile %d is %06x, want %06x", size, tile.Value(), got, faces[tile].fill)
			}
		}
	}
}

// A replay's size grows with its scenes, whose number is capped. So a few of the busiest scenes
// tell the size of the longest game, at a fraction of the time.
func TestTheBusiestReplayStaysUnderFourMegabytes(t *testing.T) {
	const scenes = 4
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		turns, final := busiestGame(t, size, scenes)
		file, err := ReplayGIF(t.Context(), turns, final)
		if err != nil {
			t.Fatal(err)
		}
		if whole := len(file) * len(sample(engine.MaxActions, sceneLimit(size))) / scenes; whole > 3_700_000 {
			t.Errorf("size %d would take %d bytes", size, whole)
		}
	}
}

func TestTheLongestGameStaysUnderFourMegabytes(t *testing.T) {
	turns, final := busiestGame(t, engine.MaxSize, 1000)
	file, err := ReplayGIF(t.Context(), slices.Repeat(turns, engine.MaxActions/len(turns)), final)
	if err != nil || len(file) >= 4_000_000 {
		t.Errorf("%d bytes, error %v", len(file), err)
	}
}

func TestSampleRunsFromTheFirstMoveToTheClosingOnes(t *testing.T) {
	const limit = 34
	for _, moves := range []int{1, 5, 6, 7, limit - 1, limit, limit + 1, 1000, engine.MaxActions} {
		picked := sample(moves, limit)
		if len(picked) != min(moves, limit) || picked[0] != 0 {
			t.Fatalf("%d moves: picked %v", moves, picked)
		}
		for i := 1; i < len(picked); i++ {
			if gap := picked[i] - picked[i-1]; gap < 1 || gap > moves/(limit-closingMoves)+1 {
				t.Errorf("%d moves: %v is uneven at %d", moves, picked, i)
			}
		}
		for back := 1; back <= min(moves, closingMoves); back++ {
			if picked[len(picked)-back] != moves-back {
				t.Errorf("%d moves: %v skips a closing move", moves, picked)
			}
		}
	}
}

// expiring is a context that ends after it has been asked a few times.
type expiring struct {
	context.Context
	checksLeft int
}

func (e *expiring) Err() error {
	if e.checksLeft--; e.checksLeft < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestReplayStopsWhenItsContextEnds(t *testing.T) {
	turns, final := playedGame(t, 4, 100)
	for name, test := range map[string]struct{ moves, checks int }{"at once": {100, 0}, "midway": {100, 2}, "with no moves": {0, 0}} {
		file, err := ReplayGIF(&expiring{t.Context(), test.checks}, turns[:test.moves], final)
		if file != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %d bytes, error %v", name, len(file), err)
		}
	}
}

func TestReplayRefusesWhatIsNoGame(t *testing.T) {
	turns, final := playedGame(t, 3, 1)
	otherSize, _ := playedGame(t, 8, 1)
	tooLarge, err := engine.ParseBoard("1048576 . . / . . . / . . .")
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		turns []engine.Turn
		final engine.Board
	}{
		"no final board":            {turns: turns},
		"mixed sizes":               {otherSize, final},
		"no direction":              {[]engine.Turn{{Before: final}}, final},
		"a faceless tile at rest":   {turns, tooLarge},
		"a faceless tile in motion": {[]engine.Turn{{Before: tooLarge, Direction: engine.Right}}, final},
	} {
		if _, err := ReplayGIF(t.Context(), test.turns, test.final); err == nil {
			t.Errorf("%s was drawn", name)
		}
	}
}

func TestPicturesDrawnAtOnceAreAlike(t *testing.T) {
	turns, final := playedGame(t, 3, 1)
	for name, drawPicture := range map[string]func() ([]byte, error){
		"tile":   func() ([]byte, error) { return TilePNG(engine.WinningTile, false) },
		"replay": func() ([]byte, error) { return ReplayGIF(t.Context(), turns, final) },
		"scores": func() ([]byte, error) { return ScoresChart([]int{4, 8}) },
		"values": func() ([]byte, error) { return ValueChart([]float64{1, 2}, []int{1}) },
	} {
		var files [2][]byte
		var errs [2]error
		var drawing sync.WaitGroup
		for i := range files {
			drawing.Go(func() { files[i], errs[i] = drawPicture() })
		}
		drawing.Wait()
		if err := errors.Join(errs[:]...); err != nil || !bytes.Equal(files[0], files[1]) {
			t.Errorf("%s: the two differ, error %v", name, err)
		}
	}
}

func BenchmarkReplayGIF(b *testing.B) {
	run := func(name string, game func(testing.TB, int, int) ([]engine.Turn, engine.Board), size, moves int) {
		b.Run(fmt.Sprintf("%s/size=%d/moves=%d", name, size, moves), func(b *testing.B) {
			turns, final := game(b, size, moves)
			b.ReportAllocs()
			var file []byte
			for b.Loop() {
				var err error
				if file, err = ReplayGIF(b.Context(), turns, final); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(file))/1e6, "MB/file")
		})
	}
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		run("played", playedGame, size, 1000)
		run("busiest", busiestGame, size, engine.MaxActions)
	}
}
