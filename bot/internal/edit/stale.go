package edit

import (
	"cmp"
	"time"

	"twenty48/bot/play"
	"twenty48/engine/match"
)

const (
	// A message is also stale, with no failure, while one edit has been in flight for longer than
	// maxEditTime, or while it has waited on rate limits for longer than maxEditDelay.
	maxEditTime  = 1500 * time.Millisecond
	maxEditDelay = 15 * time.Second
	// maxClickTransit is the longest that a click takes from the player's screen to its handler.
	maxClickTransit = 3 * time.Second

	// tapWait is how long a tap waits to learn whether the edit for the previous tap succeeds.
	tapWait = 400 * time.Millisecond
	// tapWaitInFlight replaces tapWait if that edit is in flight. It is under queue.MaxWait, so that
	// a click queued behind the tap still meets its deadline.
	tapWaitInFlight = 1500 * time.Millisecond
)

// stalePeriod runs from a failed write or edit until the next successful edit. It is kept after its
// end, because presses that were made during it may still be on their way.
type stalePeriod struct {
	ended      time.Time      // zero while it lasts
	shown      play.Displayed // what the message showed during it
	movesAfter int            // the count of moves on the edit that ended it
}

// MarkStale makes a message stale until its next successful edit. It does not start that edit.
func (e *Editor) MarkStale(message match.MessageID) { e.stale.Add(message, stalePeriod{}) }

// endStalePeriod follows a successful attempt, and must run before e.shown is updated. Sent is nil
// after a Verify that found no change.
func (e *Editor) endStalePeriod(message match.MessageID, sent *Version) {
	if period, ok := e.stale.Peek(message); !ok || !period.ended.IsZero() {
		return
	}
	if last, _ := e.shown.Peek(message); sent == nil || *sent == last.version {
		e.stale.Remove(message) // the message was up to date after all
		return
	}
	e.stale.Add(message, stalePeriod{ended: time.Now(), shown: e.staleDisplay(message), movesAfter: sent.Moves})
}

// staleDisplay describes a message that is stale now.
func (e *Editor) staleDisplay(message match.MessageID) play.Displayed {
	last, known := e.shown.Peek(message)
	return play.Displayed{Moves: last.version.Moves, Known: known, Stale: true}
}

func (e *Editor) isStaleLocked(message match.MessageID) bool {
	if period, ok := e.stale.Peek(message); ok && period.ended.IsZero() {
		return true
	}
	w := e.workers[message]
	if w == nil {
		return false
	}
	stalled := !w.sendingSince.IsZero() && time.Since(w.sendingSince) > maxEditTime
	return stalled || time.Since(cmp.Or(w.failingSince, w.waitingSince)) > maxEditDelay
}

// ClickedStale reports whether a click was made on a stale message: one that is stale now, or that
// has only just caught up, to more moves than the clicked board showed.
func (e *Editor) ClickedStale(message match.MessageID, movesShown int) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	period, _ := e.stale.Peek(message)
	return e.isStaleLocked(message) || time.Since(period.ended) < maxClickTransit && movesShown < period.movesAfter
}

// ShownAt tells what a board showed when it was tapped. That is the zero value if it was not stale.
// Known is false if this process has no record of the message; see [Editor.NoteShown].
func (e *Editor) ShownAt(message match.MessageID, tapped time.Time) (shown play.Displayed, known bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if period, _ := e.stale.Peek(message); tapped.Before(period.ended) {
		return period.shown, true
	}
	if e.isStaleLocked(message) {
		return e.staleDisplay(message), true
	}
	return play.Displayed{}, e.shown.Contains(message)
}

// NoteShown records what a message shows that the caller has posted or fetched, unless the editor knows already.
func (e *Editor) NoteShown(message match.MessageID, version Version) {
	e.shown.ContainsOrAdd(message, lastShown{version: version})
}

// AwaitAttempt blocks until a message's pending edit has been tried, so that a tap can learn whether
// its board is stale. The time limit runs from the tap or from the start of the edit's own wait,
// whichever was first, so a row of queued taps waits once and not once each.
func (e *Editor) AwaitAttempt(message match.MessageID, tapped time.Time) {
	e.mu.Lock()
	w := e.workers[message]
	if w == nil || w.next == nil && w.sendingSince.IsZero() {
		e.mu.Unlock()
		return
	}
	attempted, left := w.attempted, tapWait-max(time.Since(w.waitingSince), time.Since(tapped))
	e.mu.Unlock()
	select {
	case <-attempted:
		return
	case <-time.After(left):
	}
	if e.unconfirmedSince(message, tapped) {
		select {
		case <-attempted:
		case <-time.After(time.Until(tapped.Add(tapWaitInFlight))):
		}
	}
}

// unconfirmedSince reports whether an edit of a message is in flight, and none has succeeded since a moment.
func (e *Editor) unconfirmedSince(message match.MessageID, moment time.Time) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	w := e.workers[message]
	last, _ := e.shown.Peek(message)
	return w != nil && !w.sendingSince.IsZero() && !last.edited.After(moment)
}
