package main

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestALeakIsToldFromWorkInFlight(t *testing.T) {
	before := census{goroutines: 30, files: 20}
	for name, c := range map[string]struct {
		inFlight, stuck, connections int
		want                         int
	}{
		"work in flight":                 {inFlight: 500},
		"a pool that has grown":          {inFlight: 500, connections: 40},
		"one stuck goroutine among them": {inFlight: 500, connections: 40, stuck: 1, want: 1},
		"connections beyond the pool":    {connections: pooledConnections + 5, want: 10},
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			after, err := atRest(t.Context(), func(context.Context) (census, error) {
				working := max(0, c.inFlight-int(time.Since(began)/(10*time.Millisecond)))
				return census{before.goroutines + working + c.stuck + 2*c.connections, before.files + c.connections}, nil
			})
			if got := after.leakedSince(before); got != c.want || err != nil {
				t.Errorf("%s: got %d leaked and error %v, want %d", name, got, err, c.want)
			}
		})
	}
}
