package record

import (
	"strconv"

	"twenty48/engine"
	"twenty48/engine/match"
)

// A leaderboard is a sorted set of user ids. The low bits of each score hold the top tile, so that
// showing a page reads no games.
const (
	topTileBits                   = 5
	largestStoredTile engine.Tile = 1<<topTileBits - 1

	// ScoreStep is what one point adds to a stored score.
	ScoreStep = 1 << topTileBits
)

// EncodeScore returns a result's score in a sorted set.
func EncodeScore(r match.Result) string { return strconv.Itoa(r.Score<<topTileBits | int(r.Top)) }

// DecodeScore is the inverse of [EncodeScore].
func DecodeScore(stored int) match.Result {
	return match.Result{Score: stored >> topTileBits, Top: engine.Tile(stored) & largestStoredTile}
}
