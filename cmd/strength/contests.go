package main

import (
	"slices"

	"twenty48/cmd/internal/simplayer"
	"twenty48/engine"
)

// measureContests has twelve regulars play each format, each with tiles of their own: four kinds of
// snake, with three rates of slips. It prints the mean rank correlation of result with strength, which
// is a regular's mean score in other 4×4 games.
func measureContests(t trial) error {
	var regulars []player
	var strengths sample
	for _, p := range []simplayer.Player{{Lookahead: 1}, {Lookahead: 2}, {Lookahead: 2, Careful: true}, {Lookahead: 3, Careful: true}} {
		for _, slipRate := range []float64{0, 0.01, 0.03} {
			regular := simplayer.Player{Style: simplayer.Snake, Lookahead: p.Lookahead, Careful: p.Careful, SlipRate: slipRate}
			choose := func(game engine.Game) engine.Direction { return regular.Move(game.Board, t.random) }
			regulars = append(regulars, choose)
			strengths = append(strengths, t.result(format{size: 4, moves: engine.MaxActions, games: t.games, best: t.games}, choose))
		}
	}
	for _, f := range []format{
		{"a daily, or a quick event", 3, engine.MaxActions, 1, 1},
		{"the league", 3, engine.MaxActions, 7, 5},
		{"a standard event", 4, 800, 1, 1},
		{"a long event", 4, 5000, 1, 1},
	} {
		var correlations sample
		for range t.games {
			var results sample
			for _, choose := range regulars {
				results = append(results, t.result(f, choose))
			}
			correlations = append(correlations, rankCorrelation(strengths, results))
		}
		t.printf("%s: %.2f ± %.2f\n", f.name, correlations.mean(), correlations.standardError())
	}
	return nil
}

// format is a contest's rules: so many games of at most so many moves, of which the best count.
type format struct {
	name                     string
	size, moves, games, best int
}

// result is the mean of the scores that count.
func (t trial) result(f format, choose player) float64 {
	scores := make(sample, f.games)
	for i := range scores {
		_, turns := t.play(f.size, engine.LargestTile, choose)
		for _, turn := range turns[:min(f.moves, len(turns))] {
			scores[i] += float64(turn.Points)
		}
	}
	slices.Sort(scores)
	return scores[f.games-f.best:].mean()
}
