package redisx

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

// stalledClient is a client whose round trips all hang until it is opened.
type stalledClient struct {
	*Client
	opened  chan struct{}
	trips   atomic.Int64
	callers sync.WaitGroup
}

func stall(t *testing.T) *stalledClient {
	client := redistest.Start(t).Client(t)
	a := &stalledClient{Client: New(client, func(string) error { return nil }), opened: make(chan struct{})}
	a.batcher.max = directTrips
	client.AddHook(a)
	for range directTrips {
		a.callers.Go(func() { _ = a.Pipeline(t.Context(), func(pipe redis.Pipeliner) { pipe.Get(t.Context(), "first") }) })
	}
	for a.trips.Load() < directTrips {
		runtime.Gosched()
	}
	return a
}

func (*stalledClient) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (*stalledClient) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (a *stalledClient) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		a.trips.Add(1)
		<-a.opened
		return next(ctx, commands)
	}
}

func (a *stalledClient) awaitWaiting(calls int) {
	for waiting := 0; waiting < calls; runtime.Gosched() {
		a.batcher.mu.Lock()
		waiting = len(a.batcher.waiting)
		a.batcher.mu.Unlock()
	}
}

func (a *stalledClient) open() {
	close(a.opened)
	a.callers.Wait()
}

func (a *stalledClient) claim(ctx context.Context, key string) error {
	var t Transaction
	t.Expect(key, "owner", "")
	t.SetFields(key, "owner", "me")
	return a.Run(ctx, &t)
}

func TestWaitingCallsShareRoundTrips(t *testing.T) {
	const calls = 3 * maxBatch
	a := stall(t)
	for i := range calls {
		a.callers.Go(func() {
			var echo *redis.StringCmd
			err := a.Pipeline(t.Context(), func(pipe redis.Pipeliner) { echo = pipe.Echo(t.Context(), i) })
			if err != nil || echo.Val() != strconv.Itoa(i) {
				t.Errorf("call %d got %q, %v", i, echo.Val(), err)
			}
		})
	}
	a.awaitWaiting(calls)
	a.open()
	if got, want := a.trips.Load(), int64(directTrips+calls/maxBatch); got != want {
		t.Errorf("%d round trips, want %d", got, want)
	}
}

// The script is not loaded yet, so every commit also has to be sent again.
func TestCommitsOfOneBatchFareEachOnTheirOwn(t *testing.T) {
	a := stall(t)
	if err := errors.Join(a.raw.Set(t.Context(), "text", "x", 0).Err(), a.raw.HSet(t.Context(), "taken", "owner", "you").Err()); err != nil {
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
	a := stall(t)
	if err := transactionScript.Load(t.Context(), a.raw).Err(); err != nil {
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
	if err := a.claim(t.Context(), "free"); err != nil || a.trips.Load() != directTrips+1 {
		t.Errorf("a later claim got %v, after %d round trips", err, a.trips.Load())
	}
}

func TestAHungClusterNodeHoldsUpNoOther(t *testing.T) {
	client := redis.NewClusterClient(&redis.ClusterOptions{}) // it has no address, and is never used
	defer client.Close()
	b := newBatcher(client)
	for running := range 10_000 {
		if b.queue(t.Context(), nil) != nil {
			t.Fatalf("a call had to wait behind %d", running)
		}
	}
}

func TestACallDoesNotWaitOutASlowRoundTrip(t *testing.T) {
	a := stall(t)
	a.batcher.max = directTrips + 1
	a.callers.Go(func() { _ = a.claim(t.Context(), "free") })
	for began := time.Now(); a.trips.Load() == directTrips; { // none has ended, as the client is stalled
		if runtime.Gosched(); time.Since(began) > time.Minute {
			t.Fatal("the call got no round trip of its own")
		}
	}
	a.open()
}

// urgent has a deadline that is close, and that a slow machine cannot miss.
type urgent struct{ context.Context }

func (urgent) Deadline() (time.Time, bool) { return time.Now().Add(-time.Hour), true }

func TestTheCallWithTheLeastTimeLeftGoesFirst(t *testing.T) {
	a := stall(t)
	contexts := []context.Context{t.Context(), t.Context(), urgent{t.Context()}}
	places := make([]*redis.IntCmd, len(contexts))
	for i, ctx := range contexts {
		a.callers.Go(func() { _ = a.Pipeline(ctx, func(pipe redis.Pipeliner) { places[i] = pipe.Incr(ctx, "place") }) })
		a.awaitWaiting(i + 1)
	}
	a.open()
	for i, want := range []int64{2, 3, 1} {
		if got, err := places[i].Result(); got != want {
			t.Errorf("call %d went in place %d with error %v, want place %d", i+1, got, err, want)
		}
	}
}
