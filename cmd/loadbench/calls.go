package main

import (
	"slices"
	"strings"
	"sync"
	"time"

	"twenty48/bot/simulator"
)

// call is a request that counts toward Discord's global limit, as the simulator got it.
type call struct {
	at    time.Time
	route simulator.Route
	path  string
}

// calls are in the order in which they came.
type calls []call

// callLog collects calls, from any goroutine.
type callLog struct {
	mu    sync.Mutex
	calls calls
}

// inspect leaves out the answers to interactions, which are outside the global limit.
func (l *callLog) inspect(c simulator.Call) error {
	if c.Route != simulator.Callback && !strings.HasPrefix(c.Path, "/webhooks/") {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.calls = append(l.calls, call{time.Now(), c.Route, c.Path})
	}
	return nil
}

func (l *callLog) since(moment time.Time) calls {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.calls), func(c call) bool { return c.at.Before(moment) })
}

func (cs calls) posts() calls {
	return slices.DeleteFunc(slices.Clone(cs), func(c call) bool { return c.route != simulator.CreateMessage })
}

// channelsWith counts the channels that were sent at least that many posts.
func (cs calls) channelsWith(posts int) (channels int) {
	sent := map[string]int{}
	for _, c := range cs.posts() {
		if sent[c.path]++; sent[c.path] == posts {
			channels++
		}
	}
	return channels
}

// mostWithin is the most calls in any span of that length, wherever it begins.
func (cs calls) mostWithin(span time.Duration) (most int) {
	first := 0
	for last, c := range cs {
		for c.at.Sub(cs[first].at) >= span {
			first++
		}
		most = max(most, last-first+1)
	}
	return most
}
