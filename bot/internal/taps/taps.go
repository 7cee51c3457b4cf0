// Package taps makes each tap on a reaction board count once. A tap is an arrow reaction that is
// added to a message or removed from it.
//
// Discord gives a reaction event no id. It may deliver one twice, and during a rolling deploy two
// processes hear every one. A [Tracker] drops the repeats within its process. It also makes up an id
// for each tap, which says what was tapped, which process heard it, and when. The store keeps a
// player's recent input ids, so a process can recognise a tap that another has stored: an echo.
//
// For example, Ada adds ⬅️, removes it and adds it again, while processes A and B both listen:
//
//	tap        A hears it first    B hears it 200 ms later
//	add ⬅️     stores it as a1     a1 is the same gesture, from another process, close in time: an echo
//	remove ⬅️  stores it as a2     a2 matches: an echo
//	add ⬅️     has stopped         a1 matches, but is paired already, so this tap is new
//
// B does not store the third tap at once. A stored the last one, and may only be slow, so B waits
// until [MaxLag] after the tap and looks again ([Tap.ShouldYield]). Ada's three taps make three moves.
package taps

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"twenty48/bot/internal/cache"
	"twenty48/engine"
	"twenty48/engine/match"
)

const (
	// MaxLag is how much later than another process this one is assumed to hear an input, at most.
	MaxLag = time.Second
	// echoWindow is how far apart two processes may date one tap: the lag, plus the skew of their clocks.
	echoWindow = 3 * time.Second
	// redeliveryWindow is how soon the same event must come again to be dropped as a repeat.
	redeliveryWindow = 5 * time.Second
)

// The bits of a tap's id, from the top: syntheticBit, tapBit, the gesture, the process, and the time
// in milliseconds. The gesture is some bits of the message's id, the arrow, and whether it was added.
const (
	syntheticBit match.InputID = 1 << 63 // no id of Discord's has it
	tapBit       match.InputID = 1 << 62
	timeBits                   = 26
	processBits                = 20
	gestureBits                = 16
	timeMask                   = 1<<timeBits - 1
	processMask                = (1<<processBits - 1) << timeBits
	gestureMask                = (1<<gestureBits - 1) << (processBits + timeBits)
)

// NewInputID returns a random id for a write that the bot makes by itself. It differs from the id
// of every interaction and every tap.
func NewInputID() match.InputID { return match.InputID(rand.Uint64())&^tapBit | syntheticBit }

// Tracker remembers the recent taps that one process has heard. It is safe for concurrent use.
type Tracker struct {
	process match.InputID // random, within processMask
	started time.Time
	paired  *lru.Cache[match.InputID, struct{}] // the ids of other processes' taps that had an echo here

	mu        sync.Mutex
	millis    int64 // of the last id, so that no two are alike
	histories *lru.Cache[source, *history]
}

// source is one user on one message.
type source struct {
	message match.MessageID
	user    match.UserID
}

type history struct {
	newest     match.InputID
	lastPaired match.InputID
	arrows     [engine.Right + 1]struct { // the last event of each
		added bool
		at    time.Time
	}
}

// Tap is one reaction event, as this process heard it.
type Tap struct {
	ID match.InputID
	At time.Time
	// Alternates is set for an add after a remove of the same arrow, or the reverse. Such a tap cannot be a repeat.
	Alternates bool

	source source
}

// NewTracker returns a tracker for a process that begins to listen now.
func NewTracker() *Tracker {
	return &Tracker{
		process: match.InputID(rand.Uint64()) & processMask, started: time.Now(),
		paired: cache.New[match.InputID, struct{}](cache.Messages), histories: cache.New[source, *history](cache.Messages),
	}
}

// Hear records an event and gives it an id. It returns false for a repeated delivery: the adds and
// removes of an arrow alternate, so two alike in a row are one event. Call it for every event, even
// one that is then refused.
func (t *Tracker) Hear(message match.MessageID, user match.UserID, direction engine.Direction, added bool) (tap Tap, isNew bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	from := source{message, user}
	past := t.historyLocked(from)
	now, arrow := time.Now(), &past.arrows[direction]
	if arrow.added == added && now.Sub(arrow.at) < redeliveryWindow {
		return Tap{}, false
	}
	gesture := uint64(message>>22)<<3 | uint64(direction-engine.Left)<<1
	if added {
		gesture |= 1
	}
	t.millis = max(t.millis+1, now.UnixMilli())
	id := syntheticBit | tapBit | match.InputID(gesture<<(processBits+timeBits))&gestureMask | t.process | match.InputID(t.millis&timeMask)
	tap = Tap{ID: id, At: now, Alternates: !arrow.at.IsZero() && arrow.added != added, source: from}
	past.newest, arrow.added, arrow.at = id, added, now
	return tap, true
}

// Pair looks among the player's stored input ids for the same tap from another process, and reports
// whether it found one. Each id is paired only once, so a tap that was really made twice counts twice.
func (t *Tracker) Pair(tap Tap, stored []match.InputID) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	past := t.historyLocked(tap.source)
	// Both processes hear taps in the same order, so the search begins after the last pair. Otherwise
	// an older tap that was never heard here could be taken, and would shift every later pair by one.
	next := slices.Index(stored, past.lastPaired) + 1
	for _, id := range slices.Concat(stored[next:], stored[:next]) {
		at, elsewhere := tap.heardElsewhere(id)
		if !elsewhere || (id^tap.ID)&gestureMask != 0 || at.Before(t.started) {
			continue
		}
		if already, _ := t.paired.ContainsOrAdd(id, struct{}{}); !already {
			past.lastPaired = id
			return true
		}
	}
	return false
}

// IsNewest reports whether no later tap by the same user on the same message has been heard.
func (t *Tracker) IsNewest(tap Tap) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	past, known := t.histories.Peek(tap.source)
	return !known || past.newest == tap.ID
}

func (t *Tracker) historyLocked(from source) *history {
	past, known := t.histories.Get(from)
	if !known {
		past = &history{}
		t.histories.Add(from, past)
	}
	return past
}

// ShouldYield reports whether to leave the tap, until [MaxLag] after it, to the process that stored
// the player's last one. If two processes took turns, they could store taps out of order.
func (tap Tap) ShouldYield(stored []match.InputID) bool {
	if len(stored) == 0 || time.Since(tap.At) >= MaxLag {
		return false
	}
	_, elsewhere := tap.heardElsewhere(stored[len(stored)-1])
	return elsewhere
}

// heardElsewhere reports whether id is that of a tap that another process heard within echoWindow
// of this one, and if so when.
func (tap Tap) heardElsewhere(id match.InputID) (time.Time, bool) {
	const marks = syntheticBit | tapBit
	// The shifts extend the sign of the difference, since the time in an id wraps around.
	apart := time.Duration(int64(id-tap.ID)<<(64-timeBits)>>(64-timeBits)) * time.Millisecond
	return tap.At.Add(apart), id&marks == marks && (id^tap.ID)&processMask != 0 && apart.Abs() <= echoWindow
}
