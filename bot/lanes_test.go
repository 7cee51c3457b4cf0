package bot

import (
	"log/slog"
	"testing"
	"time"

	"twenty48/engine/match"
)

// No fault of one Redis can stall some players and not others, so this is tested from the inside.
func TestStuckLanesDoNotHoldUpTheOthers(t *testing.T) {
	t.Parallel()
	tasks := newTasks(slog.New(slog.DiscardHandler))
	lanes := newLanes(tasks)
	stuck, served := make(chan struct{}), make(chan struct{}, maxLanes)
	user := match.UserID(1)
	for ; user <= 2*usualRunners; user++ {
		lanes.submit(user, func() { <-stuck })
	}
	for ; len(served) == 0; user++ {
		if !lanes.submit(user, func() { served <- struct{}{} }) {
			t.Fatal("the lanes filled up behind the stuck ones")
		}
		time.Sleep(time.Millisecond)
	}
	close(stuck)
	if !tasks.wait(time.Minute) || lanes.count() != 0 || lanes.runners != 0 {
		t.Errorf("%d lanes and %d runners are left", lanes.count(), lanes.runners)
	}
}
