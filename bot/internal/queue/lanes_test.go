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

// stalled is an input that the store never answers.
func stalled() bool {
	time.Sleep(StoreBudget)
	return false
}

func TestAllIsNormalWithinThreeSeconds(t *testing.T) {
	for _, trips := range []int{1, 3, 6} {
		for name, c := range map[string]struct {
			load            float64 // over what the store can carry
			overload, stall time.Duration
		}{
			"an overload":                      {load: 2, overload: 10 * time.Second},
			"an outage":                        {load: 0.6, stall: 10 * time.Second},
			"an overload that ends in a stall": {load: 2, overload: 4 * time.Second, stall: 6 * time.Second},
		} {
			synctest.Test(t, func(t *testing.T) {
				store, players := make(modelStore, 256), newCrowd()
				carried, input := store.perSecond(trips), func() bool { return store.input(trips) }
				players.send(carried*0.6, 4*time.Second, input)
				overload := players.send(carried*c.load, c.overload, input)
				stall := players.send(carried*c.load, c.stall, stalled)
				players.send(carried/2, 3*time.Second, input)
				after := players.send(carried/2, 2*time.Second, func() bool {
					began := time.Now()
					return input() && time.Since(began) <= time.Duration(trips+1)*modelRoundTrip
				})
				players.awaitIdle()
				if overload.refused+stall.refused == 0 || after.refused+after.late > 0 {
					t.Errorf("%s, with %d round trips: got %+v and %+v during it, and %+v three seconds after", name, trips, *overload, *stall, *after)
				}
			})
		}
	}
}

func TestTheLimitSettlesOnAStoreThatHasBecomeSlower(t *testing.T) {
	for _, trips := range []int{1, 3, 6} {
		synctest.Test(t, func(t *testing.T) {
			const span = 10 * time.Second
			wide, narrow, players := make(modelStore, 256), make(modelStore, 64), newCrowd()
			rate, input := 0.8*wide.perSecond(trips), func() bool { return narrow.input(trips) }
			players.send(rate, 4*time.Second, func() bool { return wide.input(trips) })
			players.send(rate, span, input)
			got := players.send(rate, span, input)
			players.awaitIdle()
			if want := 0.8 * narrow.perSecond(trips) * span.Seconds(); float64(got.served) < want || got.late > 0 {
				t.Errorf("%d round trips: got %+v, want %.0f served and none late", trips, *got, want)
			}
		})
	}
}

func TestASlowMinorityIsNoOverload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		players := newCrowd()
		var inputs atomic.Int64
		got := players.send(1000, 10*time.Second, func() bool {
			if inputs.Add(1)%5 == 0 { // as if one node of five were stuck
				return stalled()
			}
			time.Sleep(time.Millisecond)
			return true
		})
		players.awaitIdle()
		if got.refused > 0 {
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
		players.awaitIdle()
		if len(order) < clicks/2 || !slices.IsSorted(order) {
			t.Errorf("the clicks that ran were %v, want at least half of them, in order", order)
		}
	})
}
