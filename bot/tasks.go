package bot

import (
	"log/slog"
	"runtime/debug"
	"sync"
	"time"
)

// maxCalls bounds the goroutines that wait on Discord. It is reached only if Discord stalls under
// heavy load, and then holds back whoever wants one more.
const maxCalls = 20_000

// tasks owns the bot's short-lived goroutines, so that a shutdown can wait for them.
type tasks struct {
	log     *slog.Logger
	running sync.WaitGroup
	calls   chan struct{}
}

func newTasks(log *slog.Logger) *tasks { return &tasks{log: log, calls: make(chan struct{}, maxCalls)} }

// call runs work that waits on Discord, off the caller's goroutine.
func (t *tasks) call(work func()) {
	t.calls <- struct{}{}
	t.start(work)
}

// tryCall is call for a caller that must not be held back. It reports whether there was room.
func (t *tasks) tryCall(work func()) bool {
	select {
	case t.calls <- struct{}{}:
		t.start(work)
		return true
	default:
		return false
	}
}

func (t *tasks) start(work func()) {
	t.running.Go(func() {
		defer func() { <-t.calls }()
		t.guard(work)
	})
}

// guard runs work. A panic is logged and goes no further.
func (t *tasks) guard(work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			t.log.Error("recovered from a panic", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	work()
}

// wait reports whether every task ended in time.
func (t *tasks) wait(limit time.Duration) bool {
	done := make(chan struct{})
	go func() {
		t.running.Wait()
		close(done)
	}()
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}
