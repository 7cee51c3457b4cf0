package bot_test

import (
	"context"
	"runtime/debug"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

// startBuggyRig is startRig with a way to plant a bug: the next time that the named function reads
// the clock or calls Redis, that panics.
func startBuggyRig(t *testing.T) (r *rig, panicIn func(function string)) {
	t.Helper()
	r = newRig(t, simulator.Config{NoRateLimits: true})
	var planted atomic.Pointer[string]
	trip := func() {
		if function := planted.Load(); function != nil && strings.Contains(string(debug.Stack()), *function) {
			planted.Store(nil)
			panic("a bug in " + *function)
		}
	}
	r.config.Now = func() time.Time {
		trip()
		return r.Now()
	}
	r.hook = func(ctx context.Context, _ []redis.Cmder, send func(context.Context) error) error {
		trip()
		return send(ctx)
	}
	r.start()
	return r, func(function string) { planted.Store(&function) }
}

func TestAPanicCostsOneInteraction(t *testing.T) {
	r, panicIn := startBuggyRig(t)
	root := r.Owner("root")
	m := root.Run("/2048 play").Reply()
	panicIn("(*bot).handle")
	r.whispers(root.Click(m, left), "something broke")
	r.awaitLog("a bug in (*bot).handle")
	for function, command := range map[string]string{
		"(*bot).handOver":        "/2048-admin results", // on the slow lane
		"(*reservation).prepare": "/2048 export",        // in the background
	} {
		panicIn(function)
		r.whispers(root.Run(command), "something broke")
		r.awaitLog("a bug in " + function)
		r.omits(root.Run(command).Reply(), "something broke")
	}
	expect.Equal(t, "moves", r.step(root, m, 1).Field("Moves"), "1")
}

func TestAPanicInTheLanguageReadCostsOnlyTheChosenLanguage(t *testing.T) {
	r, panicIn := startBuggyRig(t)
	panicIn("(*bot).readLanguage")
	// The store may send a read in another goroutine's batch, where the planted bug misses it.
	for try := range 20 {
		p := r.Player("player" + strconv.Itoa(try))
		expect.Must(r.store.UpdateSettings(t.Context(), playerIDOf(p).User, func(s *match.Settings) { s.Language = "de" }))(t)
		help := p.Run("/2048 help").Reply()
		if strings.Contains(r.log.String(), "a bug in (*bot).readLanguage") {
			r.says(help, "How to play")
			r.eventually("a reply in the chosen language", func() bool {
				return strings.Contains(p.Run("/2048 help").Reply().Text(), word("de", "help.title"))
			})
			return
		}
	}
	t.Error("no read of the language panicked")
}

func TestAPanicCostsOneTap(t *testing.T) {
	r, panicIn := startBuggyRig(t)
	ada := r.Player("ada")
	m := r.reactionBoard(ada)
	panicIn("(*bot).serveTap")
	ada.React(m, left)
	ada.React(m, down)
	expect.Equal(t, "log", r.settledLog(ada), "D")
	r.awaitLog("a bug in (*bot).serveTap")
	r.awaitStored(ada, m)
}
