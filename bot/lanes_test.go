package bot

import (
	"log/slog"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"twenty48/engine/match"
)

func TestABacklogWaitsInLineButNotBehindAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const players = 5 * usualRunners
		tasks := newTasks(slog.New(slog.DiscardHandler))
		lanes, stall := newLanes(tasks), make(chan struct{})
		var started atomic.Int32
		var done [players][]int
		for input := range 3 {
			for player := range players {
				lanes.submit(match.UserID(player+1), func() {
					started.Add(1)
					<-stall
					done[player] = append(done[player], input)
				})
			}
		}

		if synctest.Wait(); started.Load() != usualRunners {
			t.Errorf("%d inputs began at once, want %d", started.Load(), usualRunners)
		}
		time.Sleep(patience)
		if synctest.Wait(); started.Load() != players {
			t.Errorf("%d inputs began after the wait, want one for each of %d players", started.Load(), players)
		}
		close(stall)
		tasks.running.Wait()
		for player, inputs := range done {
			if !slices.Equal(inputs, []int{0, 1, 2}) {
				t.Errorf("player %d's inputs ran as %v", player, inputs)
			}
		}
		if lanes.count() != 0 || lanes.runners != 0 {
			t.Errorf("%d lanes and %d runners are left", lanes.count(), lanes.runners)
		}
	})
}
