package main_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/engine/expect"
	"twenty48/storage"
	"twenty48/storage/redisconn"
	"twenty48/storage/redistest"
)

// wantRun runs the program to its end, and returns all that it printed.
func (h *host) wantRun(settings env, wantCode int, args ...string) string {
	h.t.Helper()
	p := h.launch(settings, args...)
	if code := p.exitCode(); code != wantCode {
		h.t.Fatalf("%q exited with %d, want %d", args, code, wantCode)
	}
	return p.stdout.String() + p.stderr.String()
}

func (h *host) wantFiles(want ...string) {
	h.t.Helper()
	entries, err := os.ReadDir(h.dir)
	h.must(err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, want) {
		h.t.Errorf("the folder holds %q, want %q", names, want)
	}
}

// storePlayers empties Redis and stores so many players, each with a record of 1 KB that only a backup reads.
func (h *host) storePlayers(players int) {
	h.t.Helper()
	ctx, pipe := h.t.Context(), h.redis.Client(h.t).Pipeline()
	pipe.FlushAll(ctx)
	for user := range players {
		pipe.HSet(ctx, fmt.Sprint("t48:{s1}:player:", user+1), "record", make([]byte, 1000))
	}
	_, err := pipe.Exec(ctx)
	h.must(err)
}

// wantPlayers restores a file, and counts the players in Redis.
func (h *host) wantPlayers(file string, want int) {
	h.t.Helper()
	h.storePlayers(0)
	h.wantRun(nil, 0, "restore", file)
	if got := h.storedPlayers(); got != want {
		h.t.Errorf("%s holds %d players, want %d", file, got, want)
	}
}

func (h *host) storedPlayers() int {
	h.t.Helper()
	players, err := h.redis.Client(h.t).Keys(h.t.Context(), "t48:*:player:*").Result()
	h.must(err)
	return len(players)
}

// managed is the redis.conf of a service that gives out one user, with the manual's ACL.
var managed = []string{"user bot on >" + secret + " " + redisconn.ACL, `rename-command DUMP ""`, `rename-command RESTORE ""`}

func asBot(server *redistest.Server) string { return "redis://bot:" + secret + "@" + server.Addr() }

func TestMovingToAClusterWithTheManualsACL(t *testing.T) {
	manual, err := os.ReadFile("../../docs/hosting.md")
	if err != nil {
		t.Fatal(err)
	}
	expect.Contains(t, string(manual), redisconn.ACL)

	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t, managed...))
	old := env{"REDIS_URL": asBot(h.redis)}
	bot := h.startBot(old)
	ada := h.discord.Player("ada")
	games := []*game{h.newGame(ada, 4), h.newGame(ada.InDM(), 5)}
	for _, game := range games {
		game.move()
	}
	root, results := h.discord.Owner("root"), h.discord.Server.AddChannel("results")
	root.Run("/2048-admin results channel:#results").Reply()
	h.discord.AwaitPosts(results, 1)
	root.Run("/2048-admin event name:Cup size:4").Reply()
	bob := h.discord.Player("bob")
	bob.Run("/2048 event").Reply()
	score := bob.Run("/2048 move moves:ldru*5").Reply().Field("Score")
	old["DISCORD_TOKEN"] = ""
	expect.Contains(t, h.wantRun(old, 0, "backup", "games"), "players so far", "to games; players: 3")
	bot.Kill()
	h.wantFiles("games")
	if info, err := os.Stat(filepath.Join(h.dir, "games")); err != nil || (info.Mode().Perm() != 0o600 && runtime.GOOS != "windows") {
		t.Errorf("the backup is %v (%v)", info, err)
	}

	cluster := redistest.StartCluster(t, managed...)
	moved := env{"REDIS_URL": asBot(cluster.Nodes[0]), "REDIS_MODE": "cluster"}
	expect.Contains(t, h.wantRun(moved, 0, "restore", "games"), "3 of 3")
	expect.Contains(t, h.wantRun(moved, 1, "restore", "games"), "already holds games")
	h.wantDiagnosis(moved, 0, "ok write")
	h.startBot(moved)
	for _, game := range games {
		game.store = storage.New(cluster.Client(t))
		game.move()
	}
	root.Click(root.Run("/2048-admin event").Reply(), "End now").Reply()
	expect.Contains(t, h.discord.AwaitPosts(results, 2)[1].Text(), "Cup", "bob", score)
	h.wantRun(moved, 0, "backup", "games")

	for _, node := range append(cluster.Nodes, h.redis) {
		admin := redis.NewClient(&redis.Options{Addr: node.Addr()})
		denials, err := admin.ACLLog(t.Context(), 10).Result()
		h.must(errors.Join(err, admin.Close()))
		for _, denial := range denials {
			if !strings.HasPrefix(denial.Object, "config") { // which doctor and the start can do without
				t.Errorf("Redis denied the %s %s", denial.Reason, denial.Object)
			}
		}
	}
}

func TestAFailedBackupCostsNoFile(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	client, path := h.redis.Client(t), filepath.Join(h.dir, "games")
	h.storePlayers(1)
	h.wantRun(nil, 0, "backup", "games")
	good, err := os.ReadFile(path)
	h.must(err)

	h.must(client.FlushAll(t.Context()).Err())
	expect.Contains(t, h.wantRun(nil, 1, "backup", "games"), "holds nothing")
	bot := h.startBot(nil)
	bot.await("the bot has noted its servers", func() bool { return client.DBSize(t.Context()).Val() > 0 })
	expect.Contains(t, h.wantRun(nil, 1, "backup", "games"), "holds nothing")
	if now, _ := os.ReadFile(path); !slices.Equal(now, good) {
		t.Error("the good backup was changed")
	}
	h.writeDotenv("LOG_LEVEL=info")
	expect.Contains(t, h.wantRun(nil, 1, "backup", ".env"), "not a backup to replace")
	expect.Contains(t, h.wantRun(nil, 1, "backup", "."), "not a backup to replace")
	expect.Contains(t, h.wantRun(nil, 1, "restore", ".env"), "not a backup")
	expect.Contains(t, h.wantRun(env{"REDIS_URL": "memory"}, 1, "backup", "games"), "real Redis")
	expect.Contains(t, h.wantRun(nil, 2, "backup"), "one file")
	h.wantFiles(".env", "games")
}

func TestTheBotDoesNotStartOnHalfARestore(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	client := h.redis.Client(t)
	h.storePlayers(1)
	for _, key := range []string{"t48:a", "t48:b", "t48:c"} {
		h.must(client.Set(t.Context(), key, make([]byte, 4<<20), 0).Err())
	}
	h.wantRun(nil, 0, "backup", "games")
	h.must(client.FlushAll(t.Context()).Err())

	h.must(client.ConfigSet(t.Context(), "maxmemory", "8mb").Err())
	expect.Contains(t, h.wantRun(nil, 1, "restore", "games"), "can be run again", "raise maxmemory")
	h.must(client.ConfigSet(t.Context(), "maxmemory", "0").Err())
	expect.Contains(t, h.wantRun(nil, 1), "restore", "interrupted")
	h.wantDiagnosis(nil, 1, "FAIL write .*interrupted")
	h.wantRun(nil, 0, "restore", "games")
	h.startBot(nil)
}

func TestAMuchSmallerBackupKeepsTheEarlierOne(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	path, night := filepath.Join(h.dir, "games"), time.Date(2030, time.January, 2, 3, 4, 5, 0, time.UTC)
	backUp := func(players int) string {
		h.storePlayers(players)
		output := h.wantRun(nil, 0, "backup", "games")
		h.must(os.Chtimes(path, night, night))
		return output
	}
	h.must(os.WriteFile(path, nil, 0o600))
	backUp(20)
	backUp(10)
	h.wantFiles("games")

	const dated = "games.2030-01-02T030405Z"
	expect.Contains(t, backUp(4), "10 against 4", "kept as "+dated)
	expect.Contains(t, backUp(1), "kept as "+dated+".2")
	h.must(os.WriteFile(path, []byte("twenty48 backup 9\n"), 0o600))
	h.must(os.Chtimes(path, night, night))
	expect.Contains(t, backUp(1), "later release", "kept as "+dated+".3")
	h.wantFiles("games", dated, dated+".2", dated+".3")
	h.wantPlayers(dated, 10)
	h.wantPlayers(dated+".2", 4)
	h.wantPlayers("games", 1)
}

func TestARestoreIntoARedisThatEvictsSucceedsOnlyIfAllIsThere(t *testing.T) {
	const players = 5001
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	client := h.redis.Client(t)
	h.storePlayers(players)
	h.wantRun(nil, 0, "backup", "games")
	h.must(client.ConfigSet(t.Context(), "maxmemory-policy", "allkeys-lru").Err())

	// From large enough to far too small, through the sizes at which reading back causes the eviction.
	for megabytes := 12; megabytes > 4; megabytes-- {
		h.storePlayers(0)
		h.must(client.ConfigSet(t.Context(), "maxmemory", fmt.Sprint(megabytes, "mb")).Err())
		if h.launch(nil, "restore", "games").exitCode() == 0 {
			h.must(client.ConfigSet(t.Context(), "maxmemory", "0").Err()) // or counting might evict
			if got := h.storedPlayers(); got != players {
				t.Errorf("the restore into %d MB succeeded with %d players of %d", megabytes, got, players)
			}
		}
	}

	h.storePlayers(0)
	h.must(client.ConfigSet(t.Context(), "maxmemory", "4mb").Err())
	expect.Contains(t, h.wantRun(nil, 1, "restore", "games"), "did not keep", "can be run again", "raise maxmemory")
	h.must(client.ConfigSet(t.Context(), "maxmemory", "0").Err())
	h.wantDiagnosis(nil, 1, "FAIL write .*interrupted")
	h.wantRun(nil, 0, "restore", "games")
	if got := h.storedPlayers(); got != players {
		t.Errorf("the second run left %d players of %d", got, players)
	}
}

func TestARunningBotTakesNoMoveOnHalfARestore(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	client, ada := h.redis.Client(t), h.discord.Player("ada")
	bot := h.startBot(nil)
	game := h.newGame(ada, 4)
	game.move()
	for _, key := range []string{"t48:a", "t48:b", "t48:c"} {
		h.must(client.Set(t.Context(), key, make([]byte, 4<<20), 0).Err())
	}
	h.wantRun(nil, 0, "backup", "games")
	h.storePlayers(0)
	h.must(client.ConfigSet(t.Context(), "maxmemory", "8mb").Err())
	h.wantRun(nil, 1, "restore", "games")
	h.must(client.ConfigSet(t.Context(), "maxmemory", "0").Err())

	expect.Contains(t, ada.Run("/2048 move moves:ldru").Reply().Text(), "didn't count")
	expect.Contains(t, h.discord.Player("bob").Run("/2048 play").Reply().Text(), "didn't count")
	bot.awaitLog("twenty48 restore")
	h.wantRun(nil, 0, "restore", "games")
	game.move()
}
