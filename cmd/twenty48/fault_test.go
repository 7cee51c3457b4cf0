package main_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

var (
	faultTime   = flag.Duration("faults", 0, "the least time for which a storm of TestFaults goes on; it always has every fault once")
	faultSeed   = flag.Uint64("faults.seed", 1, "the seed of TestFaults's choices; tiles and timing vary all the same")
	faultTables = flag.Int("faults.tables", 15, "how many games TestFaults has going at once; a duel counts as one")
	faultCalm   = flag.Int("faults.calm", 1, "how long the crowd plays between faults, in units of about three clicks a table")
	faultMoves  = flag.Int("faults.moves", 0, "bring storm after storm until so many moves are checked, and leave out the OpenAPI check")
)

const clockFormat = "15:04:05.000"

// TestFaults lets a crowd play while everything around the bot breaks in turn, and then holds the
// store against all that the players sent and saw. A long run is many storms, each with a Discord
// and a Redis of its own, since the audit needs every call in memory.
func TestFaults(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes half a minute")
	}
	total := tally{}
	for n := uint64(0); n == 0 || total["moves"] < *faultMoves; n++ {
		before := total["moves"]
		t.Run(fmt.Sprint("storm", n+1), func(t *testing.T) { weather(t, *faultSeed+n, total) })
		if total["moves"] == before {
			t.Fatal("the storm did not get as far as its audit")
		}
		t.Logf("so far: %v", total)
	}
	for _, what := range proofs {
		if t.Logf("%8d %s", total[what], what); total[what] == 0 {
			t.Errorf("the run had no %s", what)
		}
	}
}

// tally counts what has been checked. A run must have some of each of the proofs.
type tally map[string]int

var proofs = []string{
	"moves", "undos", "games", "clicks", "taps", "fast-forwards shown", "boards shown", "refused clicks", "repeated presses",
	"blind clicks", "blind taps", "settled boards", "leaderboard entries", "daily entries", "decided duels", "kept relay turns",
	"faults", "overlaps", "kills", "inputs cut off by a kill",
}

func weather(t *testing.T, seed uint64, total tally) {
	var config simulator.Config
	if *faultMoves > 0 {
		config.Inspect = func(simulator.Call) error { return nil }
	}
	h := newHostWith(t, config, redistest.StartReal(t))
	h.discord.Allow(simulator.Unanswered) // a killed bot answers nothing
	admin := h.redis.Client(t)
	s := &storm{
		host: h, proxy: redistest.StartProxy(t, h.redis.Addr()), admin: admin, tally: total,
		crowd: newCrowd(h.discord, storage.New(admin)), random: rand.New(rand.NewPCG(seed, 0)),
	}
	defer func() {
		if t.Failed() {
			t.Log("the faults were:" + s.diary)
		}
	}()
	s.revive()
	goHome := s.crowd.arrive(t.Context(), seed, *faultTables)
	defer goHome()

	end := time.Now().Add(*faultTime)
	for s.round(); time.Now().Before(end); {
		s.round()
	}
	s.bot.await("a finished game of every mode", s.crowd.finishedEveryMode)
	goHome()
	s.awaitSettled(s.crowd.allSittings())
	// Neither the bot nor a request held in the proxy may write while the store is read.
	s.bot.Kill()
	s.proxy.Close()

	total["inputs cut off by a kill"] += int(s.crowd.cutOff.Load())
	auditCrowd(h, s.crowd, total)
}

// storm brings the faults. Each one waits for proof that it was felt, so none can pass idly.
type storm struct {
	*host
	proxy  *redistest.Proxy
	admin  redis.UniversalClient
	crowd  *crowd
	random *rand.Rand
	tally  tally
	diary  string // shown if the test fails

	bot  runningBot
	died context.CancelFunc
}

func (s *storm) round() {
	faults := []struct {
		name  string
		bring func()
	}{
		{"kill", s.kill}, {"kill after a commit", s.killAfterACommit}, {"kill while Redis hangs", s.killWhileRedisHangs},
		{"cut Redis", s.cutRedis}, {"hang Redis", s.hangRedis}, {"late replies", s.delayReplies}, {"distant Redis", s.moveRedisAway},
		{"lost replies", s.dropReplies}, {"flush scripts", s.flushScripts}, {"drop the gateway", s.dropGateway},
		{"429s", s.failCalls(http.StatusTooManyRequests)}, {"502s", s.failCalls(http.StatusBadGateway)}, {"lock threads", s.lockThreads},
		{"overlap", s.overlap(0)}, {"overlap, 30 ms late", s.overlap(30 * time.Millisecond)}, {"overlap, 300 ms late", s.overlap(300 * time.Millisecond)},
	}
	for _, i := range s.random.Perm(len(faults)) {
		for range *faultCalm {
			s.awaitPlay()
		}
		if s.random.IntN(4) == 0 {
			s.proxy.SetDistance(10 * time.Millisecond)
		}
		began := time.Now()
		faults[i].bring()
		s.diary += fmt.Sprintf("\n%s to %s: %s", began.Format(clockFormat), time.Now().Format(clockFormat), faults[i].name)
		s.proxy.SetDistance(0)
		s.tally["faults"]++
	}
	s.awaitPlay()
}

// lift ends a fault. Half of the time the crowd plays through that. Otherwise it first takes its
// hands off, so that the boards must catch up by themselves.
func (s *storm) lift(end func()) {
	s.t.Helper()
	if s.random.IntN(2) == 0 {
		end()
		return
	}
	s.handsOff(func() {
		end()
		s.awaitSettled(s.crowd.openSittings())
	})
}

func (s *storm) handsOff(meanwhile func()) {
	s.crowd.hands.Lock()
	defer s.crowd.hands.Unlock()
	meanwhile()
}

// awaitSettled waits until every board shows what is stored, but for those that are stranded.
func (s *storm) awaitSettled(sittings []*sitting) {
	s.t.Helper()
	sittings = slices.DeleteFunc(sittings, s.crowd.stranded)
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		i := slices.IndexFunc(sittings, func(sitting *sitting) bool {
			stored, err := s.crowd.peek(sitting)
			s.must(err)
			return !shows(s.discord.Current(sitting.message), stored.Game)
		})
		if i < 0 {
			s.tally["settled boards"] += len(sittings)
			return
		}
		if time.Now().After(deadline) {
			stored, _ := s.crowd.peek(sittings[i])
			s.t.Fatalf("game %v is stored at move %d, and its board stays at\n%s", stored.ID, stored.Game.Moves, s.discord.Current(sittings[i].message).Text())
		}
	}
}

func (s *storm) awaitRise(what string, counter *atomic.Int64, by int64) {
	s.t.Helper()
	goal := counter.Load() + by
	s.bot.await(what, func() bool { return counter.Load() >= goal })
}

func (s *storm) awaitPlay() {
	s.t.Helper()
	clicks := int64(2 * *faultTables)
	s.awaitRise("play to go on", &s.crowd.redrawn, clicks+s.random.Int64N(clicks))
}

func (s *storm) startAnother() runningBot {
	return s.startBot(env{"REDIS_URL": s.proxy.URL(), "LOG_LEVEL": "info"})
}

func (s *storm) revive() {
	s.bot = s.startAnother()
	life, died := context.WithCancel(s.t.Context())
	s.died = died
	s.crowd.strandings.Add(1)
	s.crowd.botLife.Store(&life)
}

func (s *storm) strike() {
	s.bot.Kill()
	s.died()
	s.tally["kills"]++
}

// overlap is a rolling deploy: a second process hears every event, so much later than the first.
// Then either of them is stopped or killed.
func (s *storm) overlap(lag time.Duration) func() {
	return func() {
		s.discord.Gateway().SpoilHandshakes(simulator.Handshake{Lag: lag})
		// A press that the first has yet to store, and the second came too late to hear, can be overtaken
		// by the next. Each counts once, but the audit wants them in order, so none is made just then.
		var leaver runningBot
		s.handsOff(func() {
			s.awaitSettled(s.crowd.openSittings())
			leaver = s.startAnother()
		})
		s.awaitPlay()
		lateOneStays := s.random.IntN(2) == 0
		if lateOneStays {
			leaver, s.bot = s.bot, leaver
		}
		s.lift(func() {
			if s.random.IntN(2) == 0 {
				leaver.Terminate()
				leaver.exitCode()
			} else {
				leaver.Kill()
				s.tally["kills"]++
			}
		})
		s.tally["overlaps"]++
		if lateOneStays {
			s.awaitRise("the late process to carry on", &s.crowd.redrawn, int64(*faultTables))
			s.dropGateway() // its next connection has no lag
		}
	}
}

func (s *storm) kill() {
	s.strike()
	s.revive()
}

// killAfterACommit leaves a move that is stored and unanswered. The delay keeps the bot from
// finding that out before it dies.
func (s *storm) killAfterACommit() {
	s.proxy.Delay(100 * time.Millisecond)
	s.dropReply(commitThatScores)
	s.strike()
	s.proxy.Restore()
	s.revive()
}

// killWhileRedisHangs lets requests reach Redis after their sender has died.
func (s *storm) killWhileRedisHangs() {
	s.proxy.Hang()
	time.Sleep(100 * time.Millisecond)
	s.strike()
	s.proxy.Restore()
	s.revive()
}

func (s *storm) cutRedis() {
	s.proxy.Cut()
	s.awaitRise("a click that is refused", &s.crowd.refusedClicks, 1)
	s.lift(s.proxy.Restore)
}

// hangRedis outlasts the bot's timeouts, so that a write can land after the bot gave up on it.
func (s *storm) hangRedis() {
	s.proxy.Hang()
	s.awaitRise("a notice that Redis hangs", &s.crowd.turnedAway, 1)
	s.lift(s.proxy.Restore)
}

// delayReplies lets commits land at once, and their replies come after the bot has given up.
// Only a few requests get through before every connection is stuck, so it may take several goes to catch a move.
func (s *storm) delayReplies() {
	before := s.crowd.blindClicks.Load()
	s.bot.await("a click on a board that is behind", func() bool {
		s.proxy.Restore()
		s.awaitPlay()
		s.proxy.Delay(2 * time.Second)
		s.awaitRise("a notice that Redis is late", &s.crowd.turnedAway, 1)
		time.Sleep(500 * time.Millisecond) // for those who were told to press again
		return s.crowd.blindClicks.Load() > before
	})
	s.lift(s.proxy.Restore)
}

func (s *storm) moveRedisAway() {
	s.proxy.SetDistance(slowAnswer / 2)
	s.awaitRise("slow answers", &s.crowd.slow, int64(4**faultTables))
}

// lockThreads keeps the reaction boards from being edited, while their taps still arrive.
func (s *storm) lockThreads() {
	s.crowd.setLocked(true)
	s.awaitRise("a tap on a board that is stuck", &s.crowd.tapsWhileLocked, 1)
	s.crowd.setLocked(false)
	s.crowd.strandings.Add(1)
}

// Parts of the key names that tell a request. The crowd reads no leaderboard, so the first is always a write.
const (
	commitThatScores = ":top:"
	anyMoveOrUndo    = ":log:"
)

func (s *storm) dropReplies() {
	for range 10 {
		s.dropReply(commitThatScores)
		s.dropReply(anyMoveOrUndo)
	}
}

func (s *storm) dropReply(request string) {
	select {
	case <-s.proxy.DropReply(request):
	case <-time.After(patience):
		s.t.Fatalf("no request held %q", request)
	}
}

var missingScripts = regexp.MustCompile(`errorstat_NOSCRIPT:count=\d+`)

func (s *storm) flushScripts() {
	misses := func() string {
		info, err := s.admin.Info(s.t.Context(), "errorstats").Result()
		s.must(err)
		return missingScripts.FindString(info)
	}
	before := misses()
	s.must(s.admin.ScriptFlush(s.t.Context()).Err())
	s.bot.await("a call of a flushed script", func() bool { return misses() != before })
}

func (s *storm) dropGateway() {
	gateway := s.discord.Gateway()
	before := gateway.Stats()
	gateway.Drop()
	s.bot.await("a resumed session", func() bool { return gateway.Stats().Resumes > before.Resumes })
}

// failCalls answers every third call with a status. Half of the 502s come after the call took effect.
func (s *storm) failCalls(status int) func() {
	return func() {
		var calls, failed atomic.Int64
		s.discord.SetFaults(func(simulator.Call) simulator.Fault {
			if calls.Add(1)%3 != 0 {
				return simulator.Fault{}
			}
			return simulator.Fault{Status: status, Applied: failed.Add(1)%2 == 0 && status == http.StatusBadGateway}
		})
		s.awaitRise(http.StatusText(status), &failed, 20)
		s.lift(func() { s.discord.SetFaults(nil) })
	}
}
