package main

import (
	"context"
	"slices"

	"twenty48/engine"
	"twenty48/engine/solver"
)

func (b bench) reviewedSizes() []int {
	return slices.DeleteFunc(b.sizesOr(3, 4), func(size int) bool { return !solver.CanReview(size) })
}

// timedReviews are the slow cases. On 3×3 only good play lasts, and on 4×4 a style unlike the solver's gives the most suspects.
var timedReviews = map[int]struct {
	style   style
	lengths []int
}{
	3: {bySolver, []int{60, 450}},
	4: {snake(2), []int{1000, 10_000, engine.MaxActions}},
}

func measureReviews(ctx context.Context, b bench) error {
	const mostPlayed = 1000 // no real game fills the log, so the same moves are repeated
	for _, size := range b.reviewedSizes() {
		timed := timedReviews[size]
		turns, err := b.newPlayer(size, timed.style, 0).playTurns(ctx, min(mostPlayed, slices.Max(timed.lengths)))
		if err != nil {
			return err
		}
		if _, err := solver.Hint(ctx, turns[0].Before); err != nil { // loads the size's file
			return err
		}
		for _, moves := range timed.lengths {
			game := slices.Repeat(turns, moves/len(turns)+1)[:moves]
			watch := startWatch()
			if _, err := solver.Review(ctx, game); err != nil {
				return err
			}
			b.printf("review %d×%d: %d moves, CPU %.0f ms; wall clock %.0f ms\n", size, size, moves, watch.cpuMillis(), watch.wallMillis())
		}
	}
	return nil
}
