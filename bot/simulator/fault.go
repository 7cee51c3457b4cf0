package simulator

import (
	"cmp"
	"net/http"
	"time"
)

// Fault is what goes wrong with one call. The zero value is nothing.
type Fault struct {
	// Before delays the call's effect, so that later calls overtake it. The call
	// takes effect even if the bot has given up on it by then.
	Before time.Duration
	// After delays the reply to a call that has taken effect.
	After time.Duration
	// Hold and HoldReply are Before and After without a timer: they last until
	// the channel is closed.
	Hold, HoldReply <-chan struct{}

	// Status, such as 429 or 502, replaces the reply.
	Status int
	// Code is Discord's error code for that status, such as 50083.
	Code int
	// RetryAfter goes with a 429. The default is 100 ms.
	RetryAfter time.Duration
	// Drop cuts the connection in place of a reply.
	Drop bool
	// Applied lets the call take effect in spite of Status or Drop.
	Applied bool
}

// SetFaults installs a hook that picks the fault for each REST call as it
// arrives; nil removes it. The hook runs concurrently, and may block or call the
// simulator. An injected failure is no violation.
func (s *Simulator) SetFaults(pick func(Call) Fault) { s.change(func() { s.faults = pick }) }

func (f Fault) fails() bool { return f.Status != 0 || f.Drop }

// invitesRetry reports whether the bot has reason to think that the call was lost.
func (f Fault) invitesRetry() bool {
	return f.fails() || f.Hold != nil || f.HoldReply != nil || f.Before+f.After >= time.Second
}

func (f Fault) response() response {
	switch {
	case f.Drop:
		return response{}
	case f.Status == http.StatusTooManyRequests:
		return tooManyRequests(http.Header{}, cmp.Or(f.RetryAfter, 100*time.Millisecond), false)
	default:
		return refuse(f.Status, f.Code, "", http.StatusText(f.Status)).response()
	}
}

func (s *Simulator) pause(delay time.Duration, hold <-chan struct{}) {
	if delay > 0 {
		select {
		case <-time.After(delay):
		case <-s.life.Done():
		}
	}
	if hold != nil {
		select {
		case <-hold:
		case <-s.life.Done():
		}
	}
}
