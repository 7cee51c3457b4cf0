// Package queue runs the goroutines that the bot starts for inputs.
//
// [Lanes] runs each player's inputs one at a time, in the order of arrival, and different players
// side by side. When the store is overloaded it refuses new inputs at once, so that the accepted
// ones still meet Discord's deadline.
//
// [Tasks] runs what needs no order, such as sending a reply. It owns the lanes' goroutines too, so
// one [Tasks.Wait] at shutdown covers both. In either, a panic is logged and ends only the function
// that raised it.
package queue

import (
	"log/slog"
	"runtime/debug"
	"sync"
	"time"
)

// maxTasks is reached only if Discord stalls under heavy load.
const maxTasks = 20_000

// Tasks is a bounded group of short-lived goroutines.
type Tasks struct {
	log     *slog.Logger
	running sync.WaitGroup
	slots   chan struct{}
}

// NewTasks returns a group that logs its panics to log.
func NewTasks(log *slog.Logger) *Tasks { return &Tasks{log: log, slots: make(chan struct{}, maxTasks)} }

// Go runs work on a new goroutine. It blocks while the group is full.
func (t *Tasks) Go(work func()) {
	t.slots <- struct{}{}
	t.start(work)
}

// TryGo is Go for a caller that must not block. It drops the work and returns false if the group is full.
func (t *Tasks) TryGo(work func()) bool {
	select {
	case t.slots <- struct{}{}:
		t.start(work)
		return true
	default:
		return false
	}
}

func (t *Tasks) start(work func()) {
	t.running.Go(func() {
		defer func() { <-t.slots }()
		t.Guard(work)
	})
}

// Guard runs work on the caller's goroutine. If it panics, Guard logs that and returns.
func (t *Tasks) Guard(work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			t.log.Error("recovered from a panic", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	work()
}

// Wait reports whether all tasks and lanes ended within the timeout.
func (t *Tasks) Wait(timeout time.Duration) bool {
	done := make(chan struct{})
	go func() {
		t.running.Wait()
		close(done)
	}()
	select {
	case <-done:
		return true
	case <-time.After(timeout):
		return false
	}
}
