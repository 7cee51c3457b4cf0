package art

import (
	"context"
	"fmt"
	"time"

	"twenty48/engine"
)

// The pace of a replay. A scene is one move: the board at rest, then its tiles sliding.
const (
	playTime    = 17 * time.Second
	openingHold = time.Second
	finalHold   = 2 * time.Second
	easyScene   = 450 * time.Millisecond
	slideFrame  = 30 * time.Millisecond
	// closingMoves are never skipped, so that one sees how the game ended.
	closingMoves = 6
)

// slideShares is how far the tiles have come in each frame of a slide. They slow down to land.
var slideShares = [...]float64{0.35, 0.7, 0.92}

// briefestScene is longer on larger boards, where a scene takes longer to read and more bytes to
// store. By capping the number of scenes, it keeps a replay under 4 MB.
var briefestScene = [engine.MaxSize + 1]time.Duration{
	3: 280 * time.Millisecond,
	4: 280 * time.Millisecond,
	5: 350 * time.Millisecond,
	6: 420 * time.Millisecond,
	7: 490 * time.Millisecond,
	8: 600 * time.Millisecond,
}

func sceneLimit(size int) int { return int(playTime / briefestScene[size]) }

// sceneLength slows a game of few moves down to a pace that can be followed.
func sceneLength(size, moves int) time.Duration {
	return max(briefestScene[size], min(easyScene, playTime/time.Duration(max(moves, 1))))
}

// ReplayGIF animates a game, with its running score, and holds on the final board. That is also the
// first frame, which is all that a client shows if GIFs do not play. A long game is sampled to
// 20 seconds. It gives up with the context's error when that ends.
func ReplayGIF(ctx context.Context, turns []engine.Turn, final engine.Board) ([]byte, error) {
	size := final.Size()
	if size < engine.MinSize {
		return nil, fmt.Errorf("no game is played on a board of size %d", size)
	}
	if err := checkTile(final.Top()); err != nil {
		return nil, err
	}
	animator := newAnimator(size)
	film := newGIFWriter(animator.frame.Rect, animator.palette.colours)
	shown := sample(len(turns), sceneLimit(size))

	score := 0
	for _, turn := range turns {
		score += turn.Points
	}
	animator.setHeader(score, len(turns), len(turns))
	if err := film.add(animator.still(final), openingHold); err != nil {
		return nil, err
	}

	score = 0
	for move, turn := range turns {
		if move == shown[0] {
			shown = shown[1:]
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if turn.Before.Size() != size {
				return nil, fmt.Errorf("move %d is on a board of size %d, not %d", move+1, turn.Before.Size(), size)
			}
			animator.setHeader(score, move, len(turns))
			if err := addScene(film, animator, turn, sceneLength(size, len(turns))); err != nil {
				return nil, fmt.Errorf("move %d: %w", move+1, err)
			}
		}
		score += turn.Points
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	animator.setHeader(score, len(turns), len(turns))
	if err := film.add(animator.still(final), finalHold); err != nil {
		return nil, err
	}
	return film.finish(), nil
}

func addScene(film *gifWriter, animator *animator, turn engine.Turn, length time.Duration) error {
	if err := checkTile(turn.Before.Top()); err != nil {
		return err
	}
	slides, err := turn.Before.Slides(turn.Direction)
	if err != nil {
		return err
	}
	if err := film.add(animator.still(turn.Before), length-time.Duration(len(slideShares))*slideFrame); err != nil {
		return err
	}
	for _, share := range slideShares {
		if err := film.add(animator.sliding(slides, share), slideFrame); err != nil {
			return err
		}
	}
	return nil
}

// sample picks at most limit moves, in order: the closing ones, and the rest evenly from the first.
func sample(moves, limit int) []int {
	picked := make([]int, min(moves, limit))
	spread := len(picked) - closingMoves
	for i := range picked {
		if i < spread {
			picked[i] = i * (moves - closingMoves) / spread
		} else {
			picked[i] = moves - len(picked) + i
		}
	}
	return picked
}
