package queue

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"twenty48/engine/match"
)

// These tests run the lanes in front of a model of a store, in simulated time.
// cmd/loadbench does the same with the real bot.

const modelRoundTrip = 160 * time.Millisecond

// modelStore serves so many calls at once, and the rest in order of arrival.
type modelStore chan struct{}

// perSecond is how many inputs of so many round trips it can carry.
func (s modelStore) perSecond(trips int) float64 {
	return float64(cap(s)) / modelRoundTrip.Seconds() / float64(trips)
}

// input reports whether its round trips were all made within the budget.
func (s modelStore) input(trips int) bool {
	late := time.After(StoreBudget)
	for range trips {
		select {
		case s <- struct{}{}:
		case <-late:
			return false
		}
		time.Sleep(modelRoundTrip)
		<-s
	}
	return true
}

type tally struct{ served, refused, late int }

// crowd sends inputs to the lanes, each from a new player.
type crowd struct {
	lanes  *Lanes
	random *rand.Rand
	user   match.UserID
	mu     sync.Mutex
}

func newCrowd() *crowd {
	return &crowd{lanes: NewLanes(NewTasks(slog.New(slog.DiscardHandler))), random: rand.New(rand.NewPCG(1, 2))}
}

// send keeps up a rate for a while. The tally are complete once the lanes are idle.
func (c *crowd) send(rate float64, span time.Duration, input func() bool) *tally {
	var f tally
	for end := time.Now().Add(span); time.Now().Before(end); {
		time.Sleep(time.Duration(c.random.ExpFloat64() / rate * float64(time.Second)))
		c.user++
		taken := c.lanes.Submit(c.user, func() {
			inTime := input()
			c.mu.Lock()
			defer c.mu.Unlock()
			if inTime {
				f.served++
			} else {
				f.late++
			}
		})
		if !taken {
			f.refused++
		}
	}
	return &f
}

func (c *crowd) awaitIdle() { c.lanes.tasks.running.Wait() }

func TestOverloadIsRefusedOnArrivalAndPasses(t *testing.T) {
	const span = 10 * time.Second
	for name, c := range map[string]struct {
		width, trips int
		excess       float64
		// A store too narrow for burstLanes is found out only by the inputs that it makes late.
		lateAtMost int
	}{
		"moves, a little too many":   {width: 128, trips: 1, excess: 1.2},
		"a flood of moves":           {width: 128, trips: 1, excess: 5},
		"commands":                   {width: 128, trips: 3, excess: 2},
		"the longest commands":       {width: 256, trips: 6, excess: 2},
		"a flood on a narrow store":  {width: 128, trips: 3, excess: 8, lateAtMost: burstLanes},
		"a store of few connections": {width: 20, trips: 2, excess: 2, lateAtMost: 2 * minLanes},
	} {
		synctest.Test(t, func(t *testing.T) {
			store, players := make(modelStore, c.width), newCrowd()
			carried, input := store.perSecond(c.trips), func() bool { return store.input(c.trips) }
			before := players.send(carried/2, 2*time.Second, input)
			rush := players.send(carried*c.excess, span, input)
			players.send(carried/2, 3*time.Second, input)
			after := players.send(carried/2, 2*time.Second, input)
			players.awaitIdle()

			if want := 0.8 * carried * span.Seconds(); float64(rush.served) < want || rush.late > c.lateAtMost {
				t.Errorf("%s: got %+v, want %.0f served and at most %d late", name, *rush, want, c.lateAtMost)
			}
			if before.refused+before.late+after.refused+after.late > 0 {
				t.Errorf("%s: got %+v before and %+v after, want all served", name, *before, *after)
			}
		})
	}
}

func TestRoomComesBackAfterAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, players := make(modelStore, 256), newCrowd()
		move := func() bool { return store.input(1) }
		outage := players.send(1000, 10*time.Second, func() bool {
			time.Sleep(StoreBudget)
			return false
		})
		players.send(1000, 3*time.Second, move)
		after := players.send(1000, 2*time.Second, move)
		if players.awaitIdle(); outage.refused == 0 || after.refused > 0 {
			t.Errorf("got %+v in the outage and %+v after it, want refusals only in the outage", *outage, *after)
		}
	})
}

func TestASlowMinorityIsNoOverload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		players := newCrowd()
		var inputs atomic.Int64
		got := players.send(1000, 10*time.Second, func() bool {
			if inputs.Add(1)%5 == 0 { // as if one node of five were stuck
				time.Sleep(StoreBudget)
				return false
			}
			time.Sleep(time.Millisecond)
			return true
		})
		if players.awaitIdle(); got.refused > 0 {
			t.Errorf("got %+v, want none refused", *got)
		}
	})
}

func TestAPlayerWhoOutrunsTheStoreIsRefusedOnArrival(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const clicks, pause = 200, modelRoundTrip / 2
		players := newCrowd()
		var order []int
		for i := range clicks {
			arrived := time.Now()
			players.lanes.Submit(1, func() {
				if waited := time.Since(arrived); waited > MaxWait {
					t.Errorf("click %d was let in, and then waited %v", i, waited)
				}
				time.Sleep(modelRoundTrip)
				order = append(order, i)
			})
			time.Sleep(pause)
		}
		if players.awaitIdle(); len(order) < clicks/2 || !slices.IsSorted(order) {
			t.Errorf("the clicks that ran were %v, want at least half of them, in order", order)
		}
	})
}
