//go:build unix

package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/storage/redistest"
)

// followManual runs the first shell block under a heading of docs/operations.md.
func (h *host) followManual(heading string, variables ...string) {
	h.t.Helper()
	manual, err := os.ReadFile("../../docs/operations.md")
	h.must(err)
	_, section, _ := strings.Cut(string(manual), "# "+heading+"\n")
	_, block, _ := strings.Cut(section, "```sh\n")
	script, _, found := strings.Cut(block, "```")
	if !found {
		h.t.Fatalf("the manual has no steps under %q", heading)
	}
	cmd := exec.Command("sh", "-euc", script)
	cmd.Dir, cmd.Env = h.dir, []string{"PATH=" + os.Getenv("PATH"), "REDIS_URL=" + h.redis.URL(), "REDIS_DIR=" + h.redis.Dir()}
	cmd.Env = append(cmd.Env, variables...)
	if output, err := cmd.CombinedOutput(); err != nil {
		h.t.Fatalf("%s: %v\n%s", script, err, output)
	}
}

func newHostWithRedis7(t *testing.T) *host {
	t.Helper()
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t, "appendfsync everysec"))
	if _, err := os.Stat(filepath.Join(h.redis.Dir(), "appendonlydir")); err != nil {
		t.Skip("the steps are written for Redis 7 or later")
	}
	return h
}

func TestTheDocumentedSnapshotAndItsRestore(t *testing.T) {
	h := newHostWithRedis7(t)
	bot := h.startBot(nil)
	game := h.newGame(h.discord.Player("ada"), 4)
	for range 5 {
		game.move()
	}
	h.followManual("Taking a snapshot")
	backedUp := game.want
	for range 3 {
		game.move()
	}

	bot.Terminate()
	bot.exitCode()
	h.must(h.redis.Client(t).FlushAll(t.Context()).Err())
	h.redis.Stop()
	h.followManual("Restoring a snapshot")
	h.must(h.redis.Restart())

	h.startBot(nil)
	game.want = backedUp
	game.move()

	// The restored data is persistent again, along with what was played on it.
	h.redis.Stop()
	h.must(h.redis.Restart())
	game.move()
}

func TestTheDocumentedSwitchLosesNoWrite(t *testing.T) {
	group := redistest.StartSentinel(t)
	master, replica, watcher := group.Nodes()
	h := newHostWith(t, simulator.Config{}, master)
	h.must(group.AwaitStandby())

	client, ctx := group.Client(t), t.Context()
	var confirmed []any
	var stop atomic.Bool
	var writer sync.WaitGroup
	writer.Go(func() {
		for i := 0; !stop.Load() && ctx.Err() == nil; i++ {
			if client.SAdd(ctx, "writes", i).Err() == nil {
				confirmed = append(confirmed, i)
			}
			time.Sleep(time.Millisecond)
		}
	})
	h.followManual("Switching masters", "MASTER="+master.URL(), "SENTINEL="+watcher.URL(), "NAME=games")
	promoted := redis.NewClient(&redis.Options{Addr: replica.Addr()})
	defer promoted.Close()
	for deadline := time.Now().Add(patience); promoted.Get(ctx, "switched").Val() == ""; {
		if time.Now().After(deadline) {
			t.Fatal("no write reached the new master")
		}
		if strings.Contains(promoted.Info(ctx).Val(), "role:master") {
			client.Set(ctx, "switched", "yes", 0)
		}
		time.Sleep(20 * time.Millisecond)
	}
	stop.Store(true)
	writer.Wait()

	kept, err := promoted.SMIsMember(ctx, "writes", confirmed...).Result()
	h.must(err)
	if lost := len(slices.DeleteFunc(kept, func(there bool) bool { return there })); lost > 0 {
		t.Errorf("%d of %d confirmed writes are lost", lost, len(confirmed))
	}
}

// A failover to a lagging replica looks like this: the store goes back in time
// under a bot that has already shown later moves.
func TestPlayGoesOnAfterRedisLosesMoves(t *testing.T) {
	h := newHostWithRedis7(t)
	bot := h.startBot(nil)
	game := h.newGame(h.discord.Player("ada"), 4)
	game.move()
	h.followManual("Taking a snapshot")
	kept := game.want
	for range 5 {
		game.move()
	}

	h.redis.Kill()
	h.followManual("Restoring a snapshot")
	h.must(h.redis.Restart())
	bot.awaitReadiness("ok")
	game.want = kept
	game.move()
}
