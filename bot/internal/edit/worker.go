package edit

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
)

const (
	firstRetryDelay = 250 * time.Millisecond
	maxRetryDelay   = 4 * time.Second
	// retryFor is how long transient failures are retried.
	retryFor = 15 * time.Minute
	// giveUpDelay is the least wait after a failure that is not retried. Without it, each tap on
	// a board in a locked thread would cost a refused call.
	giveUpDelay = time.Second
)

var (
	errChanged = errors.New("a Verify found a change")
	errPanic   = errors.New("loading or drawing the message panicked")
)

// worker sends the updates of one message, one at a time. It exists only while there are any.
type worker struct {
	editor  *Editor
	message match.MessageID

	// The editor's lock guards the rest.
	next         *update       // what the coming attempt will send
	waitingSince time.Time     // when the worker started, or its last attempt ended
	sendingSince time.Time     // zero unless an attempt is in flight
	failingSince time.Time     // zero unless an attempt has failed since the last success
	attempted    chan struct{} // closed, and replaced, at the end of each attempt
	backoff      backoff.ExponentialBackOff
	delay        time.Duration      // before the coming attempt
	cancelWait   context.CancelFunc // ends that delay, or the wait for the channel
}

func (w *worker) run() {
	for w.attempt() {
	}
}

// attempt waits until it may edit, sends the newest update, and decides what comes next.
// It returns false when nothing is left to send.
func (w *worker) attempt() bool {
	waiting, cancel := context.WithCancel(context.Background())
	defer cancel()
	w.waitBackoff(waiting, cancel)
	next := w.peekOrQuit()
	if next == nil {
		return false
	}
	var turn *turn
	if next.needsTurn() {
		turn = w.editor.channels.awaitTurn(waiting, next.Address)
		defer turn.release()
	}
	u := w.take(turn != nil)
	if u == nil {
		return true
	}
	var sent *Version
	err := errPanic
	w.editor.tasks.Guard(func() { sent, err = w.send(u, turn) })
	w.finish(u, sent, err)
	return true
}

// waitBackoff sleeps before a retry, and stores cancel so that a new click can end the wait.
func (w *worker) waitBackoff(waiting context.Context, cancel context.CancelFunc) {
	w.editor.mu.Lock()
	delay := w.delay
	w.delay, w.cancelWait = 0, cancel
	w.editor.mu.Unlock()
	if delay > 0 {
		select {
		case <-time.After(delay):
		case <-waiting.Done():
		case <-w.editor.running.Done():
		}
	}
}

// peekOrQuit returns the next update. If there is none, it removes the worker from the editor.
func (w *worker) peekOrQuit() *update {
	w.editor.mu.Lock()
	defer w.editor.mu.Unlock()
	if w.next == nil {
		delete(w.editor.workers, w.message)
		close(w.attempted)
	}
	return w.next
}

// take removes the next update, which may be newer than the one that was peeked at.
// It returns nil if that update needs a turn in the channel, and the worker has none.
func (w *worker) take(hasTurn bool) *update {
	w.editor.mu.Lock()
	defer w.editor.mu.Unlock()
	u := w.next
	if u.needsTurn() && !hasTurn {
		return nil
	}
	w.next, w.sendingSince = nil, time.Now()
	return u
}

// send makes one edit, and returns the version that it sent. A Verify sends nothing: it returns
// errChanged if an edit is needed.
func (w *worker) send(u *update, turn *turn) (*Version, error) {
	content, err := u.currentContent()
	switch last, _ := w.editor.shown.Peek(w.message); {
	case err != nil:
		return nil, err
	case u.onlyIfChanged && content.Version == last.version:
		return nil, nil
	case u.onlyIfChanged:
		return nil, errChanged
	case u.Token != nil:
		err = u.Token.Update(content.Draw())
		if err == nil && u.Channel != 0 {
			// If another process answered the click first, with a notice, then Update has edited that
			// notice and not our message. Claim tells us so, without a call to Discord.
			err = u.Token.Claim()
		}
	default:
		err = turn.edit(content.Draw())
	}
	if err != nil && !errors.Is(err, errLostEmbeds) {
		w.editor.report(u.Route, err)
	}
	return &content.Version, err
}

// finish records how an attempt went. It queues a retry or a Verify if one is needed, which any
// newer update replaces.
func (w *worker) finish(u *update, sent *Version, err error) {
	e := w.editor
	e.mu.Lock()
	defer e.mu.Unlock()
	again, delay := u, time.Duration(0)
	switch {
	case err == nil:
		again = w.succeeded(u, sent)
	case errors.Is(err, errChanged), errors.Is(err, errLostEmbeds): // edit now, if there is still a way to
		var usable bool
		if u.Address, usable = u.At(e.channels.now()); !usable {
			again = nil
		}
		u.onlyIfChanged = false
	case u.Token != nil && u.Channel != 0 && (errors.Is(err, discord.ErrExpired) || errors.Is(err, discord.ErrAlreadyAnswered)):
		e.MarkStale(w.message)
		u.Token = nil // retry through the channel
	default:
		again, delay = w.failed(u, err)
	}
	if !w.next.answersClick() {
		w.delay = delay
	}
	w.next = merge(again, w.next)
	close(w.attempted)
	w.waitingSince, w.sendingSince, w.attempted = time.Now(), time.Time{}, make(chan struct{})
}

func (w *worker) succeeded(u *update, sent *Version) (verify *update) {
	w.failingSince = time.Time{}
	w.backoff.Reset()
	if w.next == nil || w.next.resolveWrite == nil { // otherwise a newer write is unsure, and the message stays stale
		w.editor.endStalePeriod(w.message, sent)
	}
	if sent == nil {
		return nil
	}
	w.editor.shown.Add(w.message, lastShown{*sent, time.Now()})
	if u.Shared {
		return &update{Target: u.Target, onlyIfChanged: true}
	}
	return nil
}

func (w *worker) failed(u *update, err error) (retry *update, delay time.Duration) {
	if w.failingSince.IsZero() {
		w.failingSince = time.Now()
	}
	rateLimit := discord.RetryAfter(err)
	switch {
	case !transient(err) || time.Since(w.failingSince) > retryFor || w.editor.running.Err() != nil:
		w.editor.MarkStale(w.message)
		return nil, max(rateLimit, w.backoff.NextBackOff(), giveUpDelay)
	case rateLimit > 0 && u.Token == nil:
		return u, rateLimit // a busy channel makes a board slow, not stale, up to maxEditDelay
	default:
		w.editor.MarkStale(w.message)
		return u, max(rateLimit, w.backoff.NextBackOff())
	}
}

// transient reports whether a failure of Discord or of the store is worth a retry.
func transient(err error) bool {
	return discord.IsTransient(err) && !errors.Is(err, play.ErrNotFound) && !errors.Is(err, play.ErrDamaged) && !errors.Is(err, errPanic)
}
