package main

import (
	"testing"
	"testing/synctest"
	"time"

	"twenty48/bot/simulator"
)

func TestTheBusiestSecondMayBeginAnywhere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log callLog
		began := time.Now()
		for _, c := range []struct {
			millis time.Duration
			route  simulator.Route
			path   string
		}{
			{0, simulator.CreateMessage, "/channels/1/messages"},
			{800, simulator.CreateMessage, "/channels/2/messages"},
			{900, simulator.Callback, "/interactions/3/token/callback"},
			{900, simulator.EditOriginal, "/webhooks/4/token/messages/@original"},
			{1100, simulator.EditMessage, "/channels/2/messages/5"},
			{1200, simulator.CreateMessage, "/channels/1/messages"},
			{1800, simulator.EditMessage, "/channels/2/messages/5"},
		} {
			time.Sleep(time.Until(began.Add(c.millis * time.Millisecond)))
			_ = log.inspect(simulator.Call{Route: c.route, Path: c.path})
		}
		made := log.since(began)
		if most, done := made.mostWithin(time.Second), made.channelsWith(2); most != 3 || done != 1 {
			t.Errorf("%d calls in the busiest second and %d channels with two posts, want 3 and 1", most, done)
		}
	})
}
