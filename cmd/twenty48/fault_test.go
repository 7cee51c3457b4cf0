package main_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"net/http"
	"regexp"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/storage/redistest"
)

var (
	faultTime = flag.Duration("faults", 15*time.Second, "the least time for which TestFaults goes on")
	faultSeed = flag.Uint64("faults.seed", 1, "the seed of TestFaults's choices; tiles and timing vary all the same")
)

// TestFaults lets a crowd play while everything around the bot breaks in turn, and then holds the
// store against all that the players sent and saw.
func TestFaults(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	h.discord.Allow(simulator.Unanswered) // a killed bot answers nothing
	s := &storm{
		host: h, proxy: redistest.StartProxy(t, h.redis.Addr()), admin: h.redis.Client(t),
		crowd: newCrowd(h.discord), random: rand.New(rand.NewPCG(*faultSeed, 0)),
	}
	s.revive()
	goHome := s.crowd.arrive(t.Context(), *faultSeed)
	defer goHome()

	rounds := 0
	for end := time.Now().Add(*faultTime); rounds < 2 || time.Now().Before(end); rounds++ {
		s.round()
	}
	s.bot.await("a finished game of every mode", s.crowd.finishedEveryMode)
	goHome()
	// Neither the bot nor a request held in the proxy may write while the store is read.
	s.bot.Kill()
	s.proxy.Close()

	t.Logf("%d rounds of every fault, %d kills, %d inputs cut off by one", rounds, s.kills, s.crowd.cutOff.Load())
	if s.crowd.cutOff.Load() == 0 {
		t.Error("no kill came while an input was under way")
	}
	auditCrowd(h, s.crowd)
}

// storm brings the faults. Each one waits for proof that it was felt, so none can pass idly.
type storm struct {
	*host
	proxy  *redistest.Proxy
	admin  redis.UniversalClient
	crowd  *crowd
	random *rand.Rand

	bot   runningBot
	died  context.CancelFunc
	kills int
}

func (s *storm) round() {
	faults := []func(){
		s.kill, s.killAfterACommit, s.killWhileRedisHangs,
		s.cutRedis, s.hangRedis, s.delayRedis, s.dropReplies, s.flushScripts,
		s.dropGateway, s.failCalls(http.StatusTooManyRequests), s.failCalls(http.StatusBadGateway),
	}
	for _, i := range s.random.Perm(len(faults)) {
		s.awaitPlay()
		faults[i]()
	}
	s.awaitPlay()
}

func (s *storm) awaitRise(what string, counter *atomic.Int64, by int64) {
	s.t.Helper()
	goal := counter.Load() + by
	s.bot.await(what, func() bool { return counter.Load() >= goal })
}

func (s *storm) awaitPlay() {
	s.t.Helper()
	s.awaitRise("play to go on", &s.crowd.redrawn, 20+s.random.Int64N(40))
}

func (s *storm) revive() {
	s.bot = s.startBot(env{"REDIS_URL": s.proxy.URL(), "LOG_LEVEL": "info"})
	life, died := context.WithCancel(s.t.Context())
	s.died = died
	s.crowd.botLife.Store(&life)
}

func (s *storm) strike() {
	s.bot.Kill()
	s.died()
	s.kills++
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
	s.awaitRise("a notice that Redis is cut off", &s.crowd.turnedAway, 1)
	s.proxy.Restore()
}

// hangRedis outlasts the bot's timeouts, so that a write can land after the bot gave up on it.
func (s *storm) hangRedis() {
	s.proxy.Hang()
	s.awaitRise("a notice that Redis hangs", &s.crowd.turnedAway, 1)
	s.proxy.Restore()
}

func (s *storm) delayRedis() {
	s.proxy.Delay(slowAnswer / 2) // a move takes two round trips
	s.awaitRise("slow answers", &s.crowd.slow, 20)
	s.proxy.Restore()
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
		s.discord.SetFaults(nil)
	}
}
