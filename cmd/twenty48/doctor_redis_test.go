package main_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/engine/expect"
	"twenty48/storage/redisconn"
	"twenty48/storage/redistest"
)

func TestAUserWhoCannotPlayIsToldTheACL(t *testing.T) {
	for _, rules := range []string{"~* +@all -@scripting", "~* +@all -@write", "~games:* +@all", "~* +@all -zadd", "~* +@read"} {
		t.Run(rules, func(t *testing.T) {
			h := newHostWith(t, simulator.Config{}, redistest.StartReal(t, "user bot on >"+secret+" "+rules))
			settings := env{"REDIS_URL": asBot(h.redis)}
			h.wantDiagnosis(settings, 1, "FAIL .*"+regexp.QuoteMeta(redisconn.ACL))
			expect.Contains(t, h.wantRun(settings, 1), redisconn.ACL)
		})
	}
}

func TestAUserWhoCannotPostResultsIsWarnedAndPlays(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t, "user bot on >"+secret+" "+redisconn.ACL+" -time"))
	settings, warning := env{"REDIS_URL": asBot(h.redis)}, "results cannot be posted.*"+regexp.QuoteMeta(redisconn.ACL)
	h.wantDiagnosis(settings, 0, "warn write .*"+warning)
	h.startBot(settings).awaitLog("WARN.*" + warning)
	h.newGame(h.discord.Player("ada"), 4).move()
}

func TestReadinessAndDoctorSayWhyRedisRefuses(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	bot, client := h.startBot(nil), h.redis.Client(t)
	h.newGame(h.discord.Player("ada"), 4)
	do := func(command string) {
		var words []any
		for word := range strings.FieldsSeq(command) {
			words = append(words, word)
		}
		h.must(client.Do(t.Context(), words...).Err())
	}
	wantCause := func(cause string) {
		t.Helper()
		bot.await("/readyz names "+cause, func() bool {
			_, body := bot.get("/readyz")
			return strings.Contains(body, cause)
		})
		h.wantDiagnosis(nil, 1, "FAIL .*"+cause)
	}

	do("CONFIG SET maxmemory 1")
	wantCause("maxmemory")
	h.wantRun(nil, 0, "backup", "full")
	do("CONFIG SET maxmemory 0")
	bot.awaitReadiness("ok")

	do("REPLICAOF " + strings.Replace(closedAddr(t), ":", " ", 1))
	wantCause("read-only")
	do("REPLICAOF NO ONE")
	bot.awaitReadiness("ok")

	// A folder in the snapshot's place fails the save, as a full disk does.
	h.must(os.Mkdir(filepath.Join(h.redis.Dir(), "dump.rdb"), 0o700))
	h.must(client.ConfigSet(t.Context(), "save", "3600 1").Err())
	do("BGSAVE")
	wantCause("disk")
	h.wantRun(nil, 0, "backup", "rescued")
}

func TestTheStartWarnsOnceOfARedisThatLosesGames(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t, "appendonly no", "maxmemory-policy allkeys-lru", `rename-command CONFIG ""`))
	log := h.startBot(nil).stderr.String()
	expect.Contains(t, log, "append-only file is off", "deletes games", "provider's console")
	if warnings := strings.Count(log, "can lose games"); warnings != 1 {
		t.Errorf("%d warnings, want 1", warnings)
	}
	if log := newHost(t).startBot(nil).stderr.String(); strings.Contains(log, "can lose games") {
		t.Error("a Redis that keeps its games drew a warning")
	}
}
