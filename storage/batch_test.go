package storage

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/storage/redistest"
)

// airport is a store whose flights are all taken, until it opens.
type airport struct {
	*Store
	opened  chan struct{}
	flights atomic.Int64
	callers sync.WaitGroup
}

func closedAirport(t *testing.T) *airport {
	client := redistest.Start(t).Client(t)
	a := &airport{Store: New(client), opened: make(chan struct{})}
	a.batcher.max = eagerFlights
	client.AddHook(a)
	for range eagerFlights {
		a.callers.Go(func() { _ = a.pipeline(t.Context(), func(pipe redis.Pipeliner) { pipe.Get(t.Context(), "first") }) })
	}
	for a.flights.Load() < eagerFlights {
		runtime.Gosched()
	}
	return a
}

func (*airport) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (*airport) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (a *airport) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		a.flights.Add(1)
		<-a.opened
		return next(ctx, commands)
	}
}

func (a *airport) awaitWaiting(calls int) {
	for waiting := 0; waiting < calls; runtime.Gosched() {
		a.batcher.mu.Lock()
		waiting = len(a.batcher.waiting)
		a.batcher.mu.Unlock()
	}
}

func (a *airport) open() {
	close(a.opened)
	a.callers.Wait()
}

func (a *airport) claim(ctx context.Context, key string) error {
	var t transaction
	t.expect(key, "owner", "")
	t.setFields(key, "owner", "me")
	return a.run(ctx, &t)
}

func TestWaitingCallsShareRoundTrips(t *testing.T) {
	const calls = 3 * maxBatch
	a := closedAirport(t)
	for i := range calls {
		a.callers.Go(func() {
			var echo *redis.StringCmd
			err := a.pipeline(t.Context(), func(pipe redis.Pipeliner) { echo = pipe.Echo(t.Context(), i) })
			if err != nil || echo.Val() != strconv.Itoa(i) {
				t.Errorf("call %d got %q, %v", i, echo.Val(), err)
			}
		})
	}
	a.awaitWaiting(calls)
	a.open()
	if got, want := a.flights.Load(), int64(eagerFlights+calls/maxBatch); got != want {
		t.Errorf("%d round trips, want %d", got, want)
	}
}

// The script is not loaded yet, so every commit also has to be sent again.
func TestCommitsOfOneBatchFareEachOnTheirOwn(t *testing.T) {
	a := closedAirport(t)
	if err := errors.Join(a.client.Set(t.Context(), "text", "x", 0).Err(), a.client.HSet(t.Context(), "taken", "owner", "you").Err()); err != nil {
		t.Fatal(err)
	}
	fates := map[string]error{"text": ErrDamaged, "taken": ErrConflict, "free": nil}
	for key, want := range fates {
		a.callers.Go(func() {
			if err := a.claim(t.Context(), key); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", key, err, want)
			}
		})
	}
	a.awaitWaiting(len(fates))
	a.open()
}

func TestACallerWhoGivesUpWaitingSendsNothing(t *testing.T) {
	a := closedAirport(t)
	if err := transactionScript.Load(t.Context(), a.client).Err(); err != nil {
		t.Fatal(err)
	}
	ctx, giveUp := context.WithCancel(t.Context())
	outcome := make(chan error)
	go func() { outcome <- a.claim(ctx, "free") }()
	a.awaitWaiting(1)
	giveUp()
	if err := <-outcome; !errors.Is(err, ErrUnavailable) || errors.Is(err, ErrUnconfirmed) {
		t.Errorf("got %v, want only %v", err, ErrUnavailable)
	}
	a.open()
	if err := a.claim(t.Context(), "free"); err != nil || a.flights.Load() != eagerFlights+1 {
		t.Errorf("a later claim got %v, after %d round trips", err, a.flights.Load())
	}
}

func TestAHungClusterNodeHoldsUpNoOther(t *testing.T) {
	client := redis.NewClusterClient(&redis.ClusterOptions{}) // it has no address, and is never used
	defer client.Close()
	b := newBatcher(client)
	for inFlight := range 10_000 {
		if b.queue(t.Context(), nil) != nil {
			t.Fatalf("a call had to wait behind %d", inFlight)
		}
	}
}

func TestACallDoesNotWaitOutASlowFlight(t *testing.T) {
	a := closedAirport(t)
	a.batcher.max = eagerFlights + 1
	a.callers.Go(func() { _ = a.claim(t.Context(), "free") })
	for began := time.Now(); a.flights.Load() == eagerFlights; { // none has landed, as the airport is closed
		if runtime.Gosched(); time.Since(began) > time.Minute {
			t.Fatal("the call got no flight of its own")
		}
	}
	a.open()
}

// hurried has a deadline that is close, and that a slow machine cannot miss.
type hurried struct{ context.Context }

func (hurried) Deadline() (time.Time, bool) { return time.Now().Add(-time.Hour), true }

func TestTheCallWithTheLeastTimeLeftGoesFirst(t *testing.T) {
	a := closedAirport(t)
	contexts := []context.Context{t.Context(), t.Context(), hurried{t.Context()}}
	places := make([]*redis.IntCmd, len(contexts))
	for i, ctx := range contexts {
		a.callers.Go(func() { _ = a.pipeline(ctx, func(pipe redis.Pipeliner) { places[i] = pipe.Incr(ctx, "place") }) })
		a.awaitWaiting(i + 1)
	}
	a.open()
	for i, want := range []int64{2, 3, 1} {
		if got, err := places[i].Result(); got != want {
			t.Errorf("call %d went in place %d with error %v, want place %d", i+1, got, err, want)
		}
	}
}
