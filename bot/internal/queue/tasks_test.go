package queue

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAPanicEndsOnlyItsOwnFunction(t *testing.T) {
	var log strings.Builder
	tasks := NewTasks(slog.New(slog.NewTextHandler(&log, nil)))
	lanes, ranNext := NewLanes(tasks), false
	tasks.Go(func() { panic("in a task") })
	lanes.Submit(1, func() { panic("on a lane") })
	lanes.Submit(1, func() { ranNext = true })
	if !tasks.Wait(time.Minute) || !ranNext || lanes.Len() != 0 {
		t.Error("the lane did not go on to its end")
	}
	if !strings.Contains(log.String(), "in a task") || !strings.Contains(log.String(), "on a lane") {
		t.Errorf("a panic is missing from the log:\n%s", &log)
	}
}

func TestAFullGroupRefuses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tasks := NewTasks(slog.New(slog.DiscardHandler))
		tasks.slots = make(chan struct{}, 1)
		tasks.Go(func() { time.Sleep(time.Second) })
		if tasks.TryGo(func() {}) {
			t.Error("a running task left room")
		}
		time.Sleep(time.Minute)
		if !tasks.TryGo(func() {}) {
			t.Error("an ended task still takes room")
		}
	})
}

func TestWaitTimesOutWhileATaskRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tasks := NewTasks(slog.New(slog.DiscardHandler))
		tasks.Go(func() { time.Sleep(time.Minute) })
		if tasks.Wait(time.Second) {
			t.Error("a running task was not waited for")
		}
		if !tasks.Wait(time.Hour) {
			t.Error("an ended task is still waited for")
		}
	})
}
