package record

import (
	"cmp"
	"strconv"

	"twenty48/engine"
	"twenty48/engine/match"
)

// ScoreStep is what one point adds to a score in a leaderboard's sorted set. The remainder is the top
// tile, or in a league the number of dailies, so that showing a page reads no games.
const ScoreStep = 32

const largestStoredTile engine.Tile = ScoreStep - 1

// EncodeScore returns an entry's score in a sorted set.
func EncodeScore(e match.Entry) string {
	return strconv.Itoa(e.Score*ScoreStep + cmp.Or(e.Dailies, int(e.Top)))
}

// DecodeScore is the inverse of [EncodeScore]. It ignores the sign, which marks a hidden score.
func DecodeScore(leaderboard match.Leaderboard, stored int) (e match.Entry) {
	stored = max(stored, -stored)
	e.Score = stored / ScoreStep
	if leaderboard.Span == match.OneLeague {
		e.Dailies = stored % ScoreStep
	} else {
		e.Top = engine.Tile(stored % ScoreStep)
	}
	return e
}
