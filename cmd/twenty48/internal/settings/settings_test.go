package settings

import (
	"bytes"
	"log/slog"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"twenty48/storage/redisconn"
)

const secret = "hunter2"

var publicKeyHex = strings.Repeat("ab", 32)

// parseWith parses NAME=value pairs on top of a valid token.
func parseWith(pairs ...string) (Settings, error) {
	values := map[string]string{"DISCORD_TOKEN": "a.b.c"}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		values[name] = value
	}
	return parse(values)
}

func defaults() Settings {
	return Settings{
		Token:         "a.b.c",
		APIURL:        "https://discord.com/api",
		Redis:         redisconn.Config{URL: "redis://localhost:6379", Origin: "the default, as " + notSet("REDIS_URL")},
		Files:         map[string]string{},
		UserRateLimit: 20,
	}
}

func TestValidSettings(t *testing.T) {
	for _, c := range []struct {
		pairs []string
		want  func(*Settings)
	}{
		{nil, func(*Settings) {}},
		{[]string{"DISCORD_TOKEN=Bot  x.y-z_"}, func(s *Settings) { s.Token = "x.y-z_" }},
		{[]string{"DISCORD_API_URL=http://proxy:8080/api/"}, func(s *Settings) { s.APIURL = "http://proxy:8080/api" }},
		{[]string{"REDIS_URL=Memory"}, func(s *Settings) { s.Redis = redisconn.Config{URL: redisconn.Memory} }},
		{[]string{"REDIS_URL=node:7000", "REDIS_MODE=cluster"}, func(s *Settings) {
			s.Redis = redisconn.Config{URL: "node:7000", Mode: redisconn.Cluster}
		}},
		{[]string{"LOG_LEVEL=WARNING"}, func(s *Settings) { s.LogLevel = slog.LevelWarn }},
		{[]string{"SHARD_COUNT=4"}, func(s *Settings) { s.ShardCount = 4 }},
		{[]string{"SHARD_COUNT=9", "SHARD_IDS=8, 0 - 2,1"}, func(s *Settings) { s.ShardCount, s.ShardIDs = 9, []int{0, 1, 2, 8} }},
		{[]string{"INTERACTIONS_ADDR=8080", "DISCORD_PUBLIC_KEY=" + publicKeyHex}, func(s *Settings) {
			s.InteractionsAddr, s.PublicKey = ":8080", publicKeyHex
		}},
		{[]string{"METRICS_ADDR=[::1]:9090"}, func(s *Settings) { s.MetricsAddr = "[::1]:9090" }},
		{[]string{"SUPPORT_URL=discord.gg/name"}, func(s *Settings) { s.SupportURL = "https://discord.gg/name" }},
		{[]string{"USER_RATE_LIMIT=0"}, func(s *Settings) { s.UserRateLimit = 0 }},
		{[]string{"USER_RATE_LIMIT=2.5"}, func(s *Settings) { s.UserRateLimit = 2.5 }},
	} {
		want := defaults()
		c.want(&want)
		if got, err := parseWith(c.pairs...); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", c.pairs, got, err)
		}
	}
}

func TestInvalidSettings(t *testing.T) {
	http := "INTERACTIONS_ADDR=:8080 DISCORD_PUBLIC_KEY=" + publicKeyHex
	for pairs, want := range map[string]string{
		"DISCORD_TOKEN=":                       "DISCORD_TOKEN is not set",
		"DISCORD_TOKEN=<hunter2>":              "DISCORD_TOKEN holds a space or another character",
		"DISCORD_TOKEN=hunter2!":               "DISCORD_TOKEN holds a space or another character",
		"DISCORD_TOKEN=1234567890123456789":    "application's id",
		"DISCORD_TOKEN=" + publicKeyHex:        "public key",
		"DISCORD_TOKEN=\"hunter2":              "DISCORD_TOKEN holds",
		"DISCORD_TOKEN=${hunter2}":             "DISCORD_TOKEN holds",
		"REDIS_URL=${{Redis.REDIS_URL}}":       "REDIS_URL cannot be read",
		"REDIS_URL=$REDIS_TLS_URL":             "REDIS_URL cannot be read",
		"REDIS_URL=redis://u:<hunter2>@host":   "REDIS_URL cannot be read",
		"METRICS_ADDR=:$PORT":                  "METRICS_ADDR is not an address",
		"SHARD_COUNT=2 SHARD_IDS={{ID}}":       "SHARD_IDS is not a list",
		"DISCORD_TOKEN_FILE=hunter2":           "both set",
		"REDIS_URL_FILE=redis://:hunter2@host": "REDIS_URL_FILE names no file",
		"SUPPORT_URL=hunter2":                  "SUPPORT_URL",
		"SUPPORT_URL=hunter2@example.com":      "SUPPORT_URL",
		"SUPPORT_URL=javascript:hunter2":       "SUPPORT_URL",
		"DISCORD_API_URL=hunter2":              "DISCORD_API_URL",
		"DISCORD_API_URL=http://u:hunter2@h":   "DISCORD_API_URL",
		"REDIS_URL=redis://:hunter2#@host":     "REDIS_URL",
		"REDIS_MODE=hunter2":                   "REDIS_MODE",
		"LOG_LEVEL=hunter2":                    "LOG_LEVEL",
		"SHARD_COUNT=0":                        "SHARD_COUNT",
		"SHARD_COUNT=99999999":                 "SHARD_COUNT",
		"SHARD_IDS=0":                          "needs SHARD_COUNT",
		"SHARD_COUNT=2 SHARD_IDS=1-2":          "use 0 to 1",
		"SHARD_COUNT=2 SHARD_IDS=-1":           "not a list",
		"SHARD_COUNT=2 SHARD_IDS=1-0":          "not a list",
		"SHARD_COUNT=2 SHARD_IDS=,":            "not a list",
		"INTERACTIONS_ADDR=:8080":              "DISCORD_PUBLIC_KEY is not set",
		"INTERACTIONS_ADDR=http://hunter2:80":  "INTERACTIONS_ADDR is not",
		"DISCORD_PUBLIC_KEY=abcd":              "64 hexadecimal digits",
		"METRICS_ADDR=hunter2":                 "METRICS_ADDR",
		"METRICS_ADDR=:70000":                  "METRICS_ADDR",
		"USER_RATE_LIMIT=-1":                   "USER_RATE_LIMIT",
		"USER_RATE_LIMIT=NaN":                  "USER_RATE_LIMIT",
		"USER_RATE_LIMIT=2,5":                  "USER_RATE_LIMIT",
		http + " SHARD_COUNT=2":                "replaces the gateway",
		http + " METRICS_ADDR=8080":            "port of their own",
	} {
		_, err := parseWith(strings.Fields(pairs)...)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
			t.Errorf("%s: got %v, want %q", pairs, err, want)
		}
	}
}

func TestEveryProblemIsReported(t *testing.T) {
	_, err := parseWith("LOG_LEVEL=loud", "SHARD_COUNT=many")
	if err == nil || !regexp.MustCompile(`^LOG_LEVEL .*\nSHARD_COUNT .*$`).MatchString(err.Error()) {
		t.Errorf("got %q", err)
	}
}

func TestTheExampleFileNeedsOnlyAToken(t *testing.T) {
	values, err := readDotenv("../../../../.env.example")
	if err != nil {
		t.Fatalf("cannot read the example: %v", err)
	}
	values["DISCORD_TOKEN"] = "a.b.c"
	if s, err := parse(values); err != nil || !reflect.DeepEqual(s, defaults()) {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestEverySettingIsDocumented(t *testing.T) {
	for _, path := range []string{"../../../../.env.example", "../../../../docs/hosting.md", "../../usage.txt"} {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range allSettings {
			if !bytes.Contains(text, []byte(name)) && !slices.Contains(librarySettings, name) {
				t.Errorf("%s does not mention %s", path, name)
			}
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("DISCORD_TOKEN=Bot a.b\nREDIS_URL=redis://:pw@host:1/2?pool_size=3\nUSER_RATE_LIMIT=1e1")
	f.Add("REDIS_MODE=sentinel\nREDIS_URL=host:1?master_name=m&addr=b:2\nDISCORD_API_URL=http://h/api/")
	f.Add("SHARD_COUNT=16\nSHARD_IDS=0-3, 8\nLOG_LEVEL=debug")
	f.Add("INTERACTIONS_ADDR=[::]:80\nMETRICS_ADDR=9090\nDISCORD_PUBLIC_KEY=" + publicKeyHex)
	namesASetting := regexp.MustCompile(`^([A-Z_]{9,}.*\n?)+$`)
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "_FILE") {
			t.Skip("it would read this machine's files")
		}
		s, err := parseWith(strings.Split(text, "\n")...)
		if err != nil {
			if !namesASetting.MatchString(err.Error()) || strings.Contains(err.Error(), secret) {
				t.Errorf("error %q", err)
			}
			return
		}
		outside := func(id int) bool { return id < 0 || id >= s.ShardCount }
		if s.Token == "" || s.Redis.Validate() != nil || !(s.UserRateLimit >= 0) ||
			!slices.IsSorted(s.ShardIDs) || slices.ContainsFunc(s.ShardIDs, outside) ||
			(s.InteractionsAddr != "" && len(s.PublicKey) != 64) {
			t.Errorf("accepted %+v", s)
		}
	})
}
