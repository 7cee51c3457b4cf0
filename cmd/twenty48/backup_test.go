//go:build unix

package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/storage/redistest"
)

// followManual runs the first shell block under a heading of docs/operations.md.
func (h *host) followManual(heading string) {
	h.t.Helper()
	manual, err := os.ReadFile("../../docs/operations.md")
	h.must(err)
	_, section, _ := strings.Cut(string(manual), "\n## "+heading+"\n")
	_, block, _ := strings.Cut(section, "```sh\n")
	script, _, found := strings.Cut(block, "```")
	if !found {
		h.t.Fatalf("the manual has no steps under %q", heading)
	}
	cmd := exec.Command("sh", "-euc", script)
	cmd.Dir, cmd.Env = h.dir, []string{"PATH=" + os.Getenv("PATH"), "REDIS_URL=" + h.redis.URL(), "REDIS_DIR=" + h.redis.Dir()}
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

func TestTheDocumentedBackupAndRestore(t *testing.T) {
	h := newHostWithRedis7(t)
	bot := h.startBot(nil)
	game := h.newGame(h.discord.Player("ada"), 4)
	for range 5 {
		game.move()
	}
	h.followManual("Backup")
	backedUp := game.want
	for range 3 {
		game.move()
	}

	bot.Terminate()
	bot.exitCode()
	h.must(h.redis.Client(t).FlushAll(t.Context()).Err())
	h.redis.Stop()
	h.followManual("Restore")
	h.must(h.redis.Restart())

	h.startBot(nil)
	game.want = backedUp
	game.move()

	// The restored data is persistent again, along with what was played on it.
	h.redis.Stop()
	h.must(h.redis.Restart())
	game.move()
}

// A failover to a lagging replica looks like this: the store goes back in time
// under a bot that has already shown later moves.
func TestPlayGoesOnAfterRedisLosesMoves(t *testing.T) {
	h := newHostWithRedis7(t)
	bot := h.startBot(nil)
	game := h.newGame(h.discord.Player("ada"), 4)
	game.move()
	h.followManual("Backup")
	kept := game.want
	for range 5 {
		game.move()
	}

	h.redis.Kill()
	h.followManual("Restore")
	h.must(h.redis.Restart())
	bot.awaitReadiness("ok")
	game.want = kept
	game.move()
}
