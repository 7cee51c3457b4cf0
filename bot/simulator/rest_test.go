package simulator

import (
	"errors"
	"net/http"
	"strconv"
	"testing"
	"time"

	"twenty48/engine/expect"
)

func TestRequestsAreChecked(t *testing.T) {
	r := newRig(t, Config{Inspect: func(c Call) error {
		if c.Query.Has("odd") {
			return errors.New("odd")
		}
		return nil
	}})
	r.send("GET", "/applications/@me", "", "Authorization", "Bot wrong").is(401, 0)
	r.send("GET", "/applications/@me", "", "User-Agent", "curl").is(200, 0)
	r.send("PUT", r.app("/commands"), "[]", "Content-Type", "text/plain").is(400, 50035)
	r.call("GET", "/applications/1/commands", "").is(404, 10002)
	r.call("GET", "/stickers/1", "").is(404, 0)
	r.call("GET", "/applications/@me?odd", "").is(200, 0)
	r.call("POST", "/interactions/1/guess/callback", `{"type":6}`).is(404, 10062)
	r.broke(BadToken, InvalidRequest, InvalidRequest, InvalidRequest, UnknownRoute, OffSpec, DeadToken)
}

func TestTheApplicationDescribesItself(t *testing.T) {
	r := newRig(t, Config{Shards: 3, MaxConcurrency: 2, IdentifyBudget: 7})
	expect.Contains(t, r.call("GET", "/gateway/bot", "").body, `"shards":3`, `"remaining":7`, `"max_concurrency":2`)
	expect.Contains(t, r.call("GET", "/applications/@me", "").body, r.PublicKey(), `"interactions_endpoint_url":null`, `{"0":{},"1":{}}`)
}

// untilLimited repeats a call until it gets a 429. How soon that is depends on
// the machine, but it cannot be before the quota is used.
func untilLimited(r *rig, quota int, call func() reply) reply {
	r.t.Helper()
	for made := 0; r.ctx.Err() == nil; made++ {
		if got := call(); got.status == http.StatusTooManyRequests {
			if made < quota {
				r.t.Fatalf("limited after %d calls, within the quota of %d", made, quota)
			}
			return got
		}
	}
	r.t.Fatal("never limited")
	return reply{}
}

func TestRoutesAreLimitedPerChannel(t *testing.T) {
	r := newRig(t, Config{})
	board, elsewhere := r.board(), r.postFor(r.ada.User.In(r.ada.User.DM()), testBoard)
	limited := untilLimited(r, 5, func() reply { return r.call("PATCH", messagePath(board), `{}`) })
	expect.Contains(t, limited.body, `"global":false`, `"retry_after":`)
	expect.Equal(t, "remaining", limited.header.Get("X-RateLimit-Remaining"), "0")
	expect.Equal(t, "remaining elsewhere", r.call("PATCH", messagePath(elsewhere), `{}`).is(200, 0).header.Get("X-RateLimit-Remaining"), "4")
	expect.Equal(t, "429s", r.RateLimited(), 1)
}

func TestWaitingAsToldIsEnough(t *testing.T) {
	r := newRig(t, Config{})
	path := arrowPath(r.board())
	limited := untilLimited(r, 1, func() reply { return r.call("PUT", path, "") })
	time.Sleep(time.Duration(must(strconv.ParseFloat(limited.header.Get("X-RateLimit-Reset-After"), 64)) * float64(time.Second)))
	r.call("PUT", path, "").is(204, 0)
}

func TestTheGlobalLimitSparesInteractions(t *testing.T) {
	r := newRig(t, Config{})
	limited := untilLimited(r, 49, func() reply { return r.call("GET", "/applications/@me", "") })
	expect.Equal(t, "scope", limited.header.Get("X-RateLimit-Scope"), "global")
	r.answer(r.command(), NewMessage, testBoard).is(204, 0)
}

func TestFaults(t *testing.T) {
	for _, fault := range []Fault{{Status: 429}, {Status: 502}, {Status: 502, Applied: true}, {Drop: true}, {Drop: true, Applied: true}} {
		r := newRig(t, Config{})
		in := r.command()
		r.SetFaults(func(Call) Fault { return fault })
		r.answer(in, NewMessage, testBoard).is(fault.Status, 0)
		expect.Equal(t, "applied", len(r.ada.Messages()) == 1, fault.Applied)
		expect.Equal(t, "recorded status", r.Calls(Callback)[0].Status, fault.Status)

		r.SetFaults(nil)
		expect.Equal(t, "the retry's success", r.answer(in, NewMessage, testBoard).status == http.StatusNoContent, !fault.Applied)
		r.broke()
	}
}

func TestAHeldCallIsOvertaken(t *testing.T) {
	r := newRig(t, Config{})
	board := r.board()
	first, second := must(r.ada.PastClient().Click(board, "⬅️")), must(r.ada.PastClient().Click(board, "⬅️"))
	arrived, gate, done := make(chan struct{}), make(chan struct{}), make(chan reply)
	r.SetFaults(func(c Call) Fault {
		if c.Interaction != first.ID {
			return Fault{}
		}
		close(arrived)
		return Fault{Hold: gate, After: time.Millisecond}
	})
	go func() { done <- r.answer(first, UpdateMessage, `{"content":"first"}`) }()
	<-arrived
	r.answer(second, UpdateMessage, `{"content":"second"}`).is(204, 0)
	expect.Equal(t, "content while held", r.Current(board).Content, "second")

	close(gate)
	expect.Equal(t, "content at last", must(r.WaitMessage(r.ctx, board, func(m Message) bool { return m.Edits == 2 })).Content, "first")
	(<-done).is(204, 0)
}

func TestCloseEndsWaits(t *testing.T) {
	r := newRig(t, Config{})
	in := r.command()
	r.Close()
	if _, err := in.Answer(r.ctx); !errors.Is(err, ErrClosed) || !errors.Is(r.WaitReady(r.ctx), ErrClosed) {
		t.Errorf("got %v, want ErrClosed from both waits", err)
	}
}
