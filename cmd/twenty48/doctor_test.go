package main_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"twenty48/bot"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
	"twenty48/storage/redistest"
)

// wantDiagnosis runs doctor, and wants a line that starts as each pattern does.
func (h *host) wantDiagnosis(settings env, wantCode int, patterns ...string) (report string) {
	h.t.Helper()
	p := h.launch(settings, "doctor")
	if code := p.exitCode(); code != wantCode {
		h.t.Errorf("doctor exited with %d, want %d", code, wantCode)
	}
	report = regexp.MustCompile(` +`).ReplaceAllString(p.stdout.String(), " ")
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)^" + pattern).MatchString(report) {
			h.t.Errorf("no line like %q", pattern)
		}
	}
	return report
}

func TestDoctorBeforeAndAfterTheFirstStart(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t, "appendfsync everysec"))
	h.wantDiagnosis(nil, 0, "warn commands .*/2048.*start the bot", "warn emojis .*start the bot")
	for _, call := range h.discord.Calls() {
		if call.Method != http.MethodGet {
			t.Errorf("doctor changed something: %s", call.Route)
		}
	}
	if h.discord.Gateway().Stats().Dials != 0 {
		t.Error("doctor dialled the gateway")
	}

	h.startBot(nil)
	h.discord.Await("the tiles", func() bool { return len(h.discord.Emojis()) == len(bot.EmojiNames()) })
	h.wantDiagnosis(nil, 0, "ok settings", "ok token .*oauth2/authorize", "ok delivery", "ok commands", "ok emojis",
		`ok redis .* version \d`, "ok persistence .*everysec", "ok eviction", "ok write", "ok clock")
}

func TestDoctorNoticesAMisspeltSetting(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	h.must(os.WriteFile(filepath.Join(h.dir, ".env"), []byte("REDIS_ULR=x\nLOG_LEVEL=info\n"), 0o600))
	h.wantDiagnosis(nil, 0, "warn settings the bot does not read REDIS_ULR in")
}

func TestDoctorGoesOnAfterAProblem(t *testing.T) {
	h := newHost(t)
	h.discord.Allow(simulator.BadToken)
	h.wantDiagnosis(env{"LOG_LEVEL": "loud", "SHARD_IDS": "1", "DISCORD_TOKEN": secret, "REDIS_URL": "redis://:" + secret + "@" + closedAddr(t)}, 1,
		"FAIL settings LOG_LEVEL", "FAIL settings SHARD_IDS", "FAIL token .*Reset Token", "FAIL redis .*cannot be reached")
	h.wantDiagnosis(env{"DISCORD_TOKEN": "", "REDIS_URL": "memory"}, 1, "FAIL settings DISCORD_TOKEN", "warn redis .*forgets")
	h.writeDotenv(secret)
	h.wantDiagnosis(nil, 1, "FAIL settings .env line 1")
}

func TestDoctorComparesTheDeliveryMode(t *testing.T) {
	h := newHost(t)
	overHTTP := env{"INTERACTIONS_ADDR": "127.0.0.1:0", "DISCORD_PUBLIC_KEY": h.discord.PublicKey()}
	h.wantDiagnosis(overHTTP, 1, "FAIL delivery .*no Interactions Endpoint URL")

	h.discord.SetEndpoints("http://" + closedAddr(t) + "/" + secret)
	h.wantDiagnosis(overHTTP, 0, "ok delivery by HTTP")
	h.wantDiagnosis(nil, 1, "FAIL delivery .*clear it")
	h.startBot(nil).awaitLog("WARN.*clear it")

	overHTTP["DISCORD_PUBLIC_KEY"] = strings.Repeat("0", 64)
	h.wantDiagnosis(overHTTP, 1, "FAIL delivery DISCORD_PUBLIC_KEY")
}

func TestDoctorJudgesRedis(t *testing.T) {
	for config, want := range map[string]string{
		"appendonly no":                             "FAIL persistence .*CONFIG SET appendonly yes",
		"appendfsync no":                            "warn persistence .*appendfsync everysec",
		"maxmemory-policy allkeys-lru":              "FAIL eviction .*deletes games.*noeviction",
		"maxmemory-policy volatile-ttl":             "FAIL eviction .*weekly.*noeviction",
		"maxmemory 100kb":                           "FAIL write .*maxmemory.*raise maxmemory",
		"appendonly no\nrename-command CONFIG \"\"": "FAIL persistence .*provider's console",
		`rename-command EVALSHA ""`:                 "FAIL write .*scripts",
		`rename-command INFO ""`:                    "warn persistence .*appendonly yes",
	} {
		t.Run(config, func(t *testing.T) {
			wantCode := 0
			if strings.HasPrefix(want, "FAIL") {
				wantCode = 1
			}
			newHostWith(t, simulator.Config{}, redistest.StartReal(t, config)).wantDiagnosis(nil, wantCode, want)
		})
	}
}

func TestDoctorChecksEveryMaster(t *testing.T) {
	cluster := redistest.StartCluster(t)
	if err := cluster.Client(t).ConfigSet(t.Context(), "maxmemory-policy", "allkeys-lru").Err(); err != nil {
		t.Fatal(err)
	}
	h := newHostWith(t, simulator.Config{}, cluster.Nodes[0])
	report := h.wantDiagnosis(env{"REDIS_MODE": "cluster"}, 1, "FAIL eviction")
	for _, node := range cluster.Nodes {
		expect.Contains(t, report, "ok redis "+node.Addr())
		admin := redis.NewClient(&redis.Options{Addr: node.Addr()})
		h.must(admin.ConfigSet(t.Context(), "maxmemory", "1").Err())
		h.wantDiagnosis(env{"REDIS_MODE": "cluster"}, 1, "FAIL write "+node.Addr()+" has reached maxmemory")
		h.must(errors.Join(admin.ConfigSet(t.Context(), "maxmemory", "0").Err(), admin.Close()))
	}
}
