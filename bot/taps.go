package bot

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"twenty48/engine"
	"twenty48/engine/match"
)

const (
	// redeliveryWindow is how soon an event that changes no reaction must follow to be a repeat.
	redeliveryWindow = 5 * time.Second
	// echoWindow is how far apart two processes may date one tap: the lag and their clocks' difference.
	echoWindow = 3 * time.Second
)

// A tap is an arrow added to a message or taken off it. Discord gives it no id, so the bot makes one
// like a snowflake. From the top: the marks, what was tapped, which process heard it, and when.
const (
	inventedMark match.InputID = 1 << 63 // no snowflake has it
	tapMark      match.InputID = 1 << 62
	timeBits                   = 26
	hearerBits                 = 20
	gestureBits                = 16
	timeMask                   = 1<<timeBits - 1
	hearerMask                 = (1<<hearerBits - 1) << timeBits
	gestureMask                = (1<<gestureBits - 1) << (hearerBits + timeBits)
)

// inventedInputID is for a write that no input of Discord's stands behind.
func inventedInputID() match.InputID { return match.InputID(rand.Uint64())&^tapMark | inventedMark }

// taps sees to it that each tap counts once, though Discord may repeat it and two processes may hear it.
type taps struct {
	hearer  match.InputID
	started time.Time
	echoed  *lru.Cache[match.InputID, struct{}] // other processes' taps that this one has heard too

	mu     sync.Mutex
	millis int64 // of the last id, so that no two are alike
	boards *lru.Cache[tapper, *tapHistory]
}

type tapper struct {
	message match.MessageID
	user    match.UserID
}

type tapHistory struct {
	newest match.InputID
	paired match.InputID // the last tap of another process that was heard here too
	arrows [engine.Right + 1]struct {
		added bool
		at    time.Time
	}
}

// tap is one event as this process heard it.
type tap struct {
	tapper
	id match.InputID
	at time.Time
	// alternates is set if it undoes the arrow's last event, and so cannot be a repeat of that.
	alternates bool
}

func newTaps() *taps {
	return &taps{
		hearer: match.InputID(rand.Uint64()) & hearerMask, started: time.Now(),
		echoed: newLRU[match.InputID, struct{}](rememberedMessages), boards: newLRU[tapper, *tapHistory](rememberedMessages),
	}
}

// hear notes an event whatever becomes of it, and reports whether it is news. Adds and removes
// alternate, so two alike in a row are one.
func (t *taps) hear(who tapper, direction engine.Direction, added bool) (heard tap, news bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	history := t.history(who)
	now, arrow := time.Now(), &history.arrows[direction]
	if arrow.added == added && now.Sub(arrow.at) < redeliveryWindow {
		return tap{}, false
	}
	gesture := uint64(who.message>>22)<<3 | uint64(direction-engine.Left)<<1
	if added {
		gesture |= 1
	}
	t.millis = max(t.millis+1, now.UnixMilli())
	id := inventedMark | tapMark | match.InputID(gesture<<(hearerBits+timeBits))&gestureMask | t.hearer | match.InputID(t.millis&timeMask)
	heard = tap{tapper: who, id: id, at: now, alternates: !arrow.at.IsZero() && arrow.added != added}
	history.newest, arrow.added, arrow.at = id, added, now
	return heard, true
}

// heardElsewhere tells when another process heard the tap that has this id. It reports false for
// any other input, and for a tap that is too far in time from this one to matter.
func (heard tap) heardElsewhere(id match.InputID) (time.Time, bool) {
	const marks = inventedMark | tapMark
	// The shifts give the difference its sign.
	apart := time.Duration(int64(id-heard.id)<<(64-timeBits)>>(64-timeBits)) * time.Millisecond
	return heard.at.Add(apart), id&marks == marks && (id^heard.id)&hearerMask != 0 && apart.Abs() <= echoWindow
}

// echoes pairs a tap with the same one as another process stored it, if that is among the player's
// recent inputs. Each is paired once, so a tap that was really made twice counts twice.
func (t *taps) echoes(heard tap, stored []match.InputID) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	history := t.history(heard.tapper)
	// Both hear taps in one order, so the search begins after the last pair. That soon leaves behind
	// the taps from before this process was listening, which would put every pair out of step.
	next := slices.Index(stored, history.paired) + 1
	for _, id := range slices.Concat(stored[next:], stored[:next]) {
		at, elsewhere := heard.heardElsewhere(id)
		if !elsewhere || (id^heard.id)&gestureMask != 0 || at.Before(t.started) {
			continue
		}
		if paired, _ := t.echoed.ContainsOrAdd(id, struct{}{}); !paired {
			history.paired = id
			return true
		}
	}
	return false
}

// yields reports whether a tap should wait for another process, which stored the player's last one.
// Two that took turns could store taps out of order, and would both edit the board.
func (heard tap) yields(stored []match.InputID) bool {
	if len(stored) == 0 || time.Since(heard.at) >= overlapLag {
		return false
	}
	_, elsewhere := heard.heardElsewhere(stored[len(stored)-1])
	return elsewhere
}

// history needs the lock.
func (t *taps) history(who tapper) *tapHistory {
	history, known := t.boards.Get(who)
	if !known {
		history = &tapHistory{}
		t.boards.Add(who, history)
	}
	return history
}

// isNewest reports whether no later tap on that board has been heard.
func (t *taps) isNewest(heard tap) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	history, known := t.boards.Peek(heard.tapper)
	return !known || history.newest == heard.id
}
