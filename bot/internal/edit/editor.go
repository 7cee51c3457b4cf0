package edit

import (
	"context"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	lru "github.com/hashicorp/golang-lru/v2"

	"twenty48/bot/internal/cache"
	"twenty48/bot/internal/queue"
	"twenty48/engine/match"
)

// Editor brings messages up to date in the background. It is safe for concurrent use.
type Editor struct {
	running  context.Context
	tasks    *queue.Tasks
	channels *Channels
	report   func(route string, err error)

	mu      sync.Mutex
	workers map[match.MessageID]*worker
	shown   *lru.Cache[match.MessageID, lastShown]
	stale   *lru.Cache[match.MessageID, stalePeriod]
}

// lastShown is what a message showed when this process last knew.
type lastShown struct {
	version Version
	edited  time.Time // when Discord confirmed our edit; zero after NoteShown
}

// New returns an editor that stops retrying when running ends. It calls report for each call to
// Discord that fails.
func New(running context.Context, tasks *queue.Tasks, channels *Channels, report func(route string, err error)) *Editor {
	return &Editor{
		running: running, tasks: tasks, channels: channels, report: report,
		workers: map[match.MessageID]*worker{},
		shown:   cache.New[match.MessageID, lastShown](cache.Messages),
		stale:   cache.New[match.MessageID, stalePeriod](cache.Messages),
	}
}

// Show edits a message to show content that the caller has at hand. If the target's token is that of
// a click, the click is answered: by the edit, or silently if a newer update replaces this one.
func (e *Editor) Show(target Target, content Content) {
	e.enqueue(&update{Target: target, content: &content})
}

// Refresh is Show with content that is loaded just before the edit is sent.
func (e *Editor) Refresh(target Target) { e.enqueue(&update{Target: target}) }

// Verify refreshes a message only if the stored version differs from the one that this process last
// showed, or if it has shown none. It may make no call to Discord, so it does not answer a click.
func (e *Editor) Verify(target Target) { e.enqueue(&update{Target: target, onlyIfChanged: true}) }

// AfterUnsureWrite marks a message stale and refreshes it, after a write that the store did not
// confirm. It first calls resolve, which must make sure that the write has landed or never will.
func (e *Editor) AfterUnsureWrite(target Target, resolve func(context.Context) error) {
	e.enqueue(&update{Target: target, resolveWrite: resolve})
}

// enqueue makes an update the next one of its message, and starts a worker if the message has none.
func (e *Editor) enqueue(u *update) {
	e.mu.Lock()
	w, running := e.workers[u.Message]
	if !running {
		w = &worker{
			editor: e, message: u.Message, waitingSince: time.Now(), attempted: make(chan struct{}), cancelWait: func() {},
			backoff: backoff.ExponentialBackOff{InitialInterval: firstRetryDelay, Multiplier: 2, MaxInterval: maxRetryDelay},
		}
		e.workers[u.Message] = w
	}
	replaced := w.next
	w.next = merge(replaced, u)
	if w.next != u { // a Verify, which the pending update has absorbed
		e.mu.Unlock()
		return
	}
	if u.resolveWrite != nil {
		e.MarkStale(u.Message)
	}
	if u.Token != nil { // it may be a click, which cannot wait for a back-off or for the channel
		w.delay = 0
		w.cancelWait()
	}
	e.mu.Unlock()

	if !running {
		e.tasks.Go(w.run)
	} else if replaced != nil && replaced.Token != nil {
		e.tasks.Go(func() {
			if err := replaced.Token.Acknowledge(); err != nil {
				e.report(replaced.Route, err)
			}
		})
	}
}

// EditedSince reports whether this process has edited a message since a moment, or is about to.
func (e *Editor) EditedSince(message match.MessageID, moment time.Time) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	last, _ := e.shown.Peek(message)
	return e.workers[message] != nil || last.edited.After(moment)
}
