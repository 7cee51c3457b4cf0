package discord

import (
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// releaseTimes starts the requests together, and tells how long each was held.
// It runs on synctest's clock, so the times are exact.
func releaseTimes(t *testing.T, l *limiter, requests ...*request) []time.Duration {
	start, times := time.Now(), make([]time.Duration, len(requests))
	var waits sync.WaitGroup
	for i, req := range requests {
		waits.Go(func() {
			if err := l.wait(t.Context(), req); err != nil {
				t.Error(err)
			}
			times[i] = time.Since(start)
		})
	}
	waits.Wait()
	return times
}

func quotaHeader(limit, remaining int, resetAfter string) http.Header {
	header := http.Header{}
	header.Set("X-RateLimit-Limit", strconv.Itoa(limit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(remaining))
	header.Set("X-RateLimit-Reset-After", resetAfter)
	return header
}

func TestGlobalLimitHoldsInEverySecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		times := releaseTimes(t, newLimiter(), slices.Repeat([]*request{{route: "edit"}}, 200)...)
		slices.Sort(times)
		for i := range len(times) - 50 {
			if span := times[i+50] - times[i]; span < time.Second {
				t.Fatalf("51 calls within %v", span)
			}
		}
	})
}

func TestInteractionRoutesSkipTheGlobalLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter()
		l.pause(&request{route: "edit"}, time.Minute, true)
		requests := slices.Repeat([]*request{{route: "callback", interaction: true}, {route: "follow_up", majorID: "1", interaction: true}}, 100)
		times := releaseTimes(t, l, append(requests, &request{route: "react"})...)
		if held := slices.Max(times[:len(requests)]); held != 0 {
			t.Errorf("an interaction call was held for %v", held)
		}
		if held := times[len(requests)]; held != time.Minute {
			t.Errorf("another route was held for %v after a global 429 of a minute", held)
		}
	})
}

func TestQuotaSpreadsCallsOverWindows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, edit := newLimiter(), &request{route: "edit", majorID: "1"}
		l.update(edit, quotaHeader(2, 1, "2.5"))
		l.update(edit, quotaHeader(2, 2, "2.5")) // an overtaken reply
		times := releaseTimes(t, l, edit, edit, edit, edit)
		slices.Sort(times)
		const window = 2500 * time.Millisecond
		if want := []time.Duration{0, window, window, 2 * window}; !slices.Equal(times, want) {
			t.Errorf("held for %v, want %v", times, want)
		}
	})
}

func TestQuotasAreBounded(t *testing.T) {
	l := newLimiter()
	for channel := range 2 * maxQuotas {
		l.update(&request{route: "edit", majorID: strconv.Itoa(channel)}, quotaHeader(5, 4, "5"))
	}
	if kept := l.quotas.Len(); kept != maxQuotas {
		t.Errorf("%d quotas kept, want %d", kept, maxQuotas)
	}
}
