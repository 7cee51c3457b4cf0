package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"

	"twenty48/storage/redisconn"
)

func TestARedisUnderAnotherNameStopsTheStart(t *testing.T) {
	for _, name := range []string{
		"REDIS_HOST", "REDIS_HOSTNAME", "REDIS_PORT", "REDIS_PASSWORD", "REDIS_ADDR", "REDIS_URI", "REDIS_DB", "REDISHOST",
		"REDIS_TLS_URL", "REDISCLOUD_URL", "UPSTASH_REDIS_REST_URL", "REDIS_SERVICE_HOST", "VALKEY_URL", "KV_URL",
	} {
		for place, set := range map[string]func(*testing.T){
			"environment": func(t *testing.T) { t.Setenv(name, secret) },
			".env": func(t *testing.T) {
				if err := os.WriteFile(".env", []byte(name+"="+secret), 0o600); err != nil {
					t.Fatal(err)
				}
			},
		} {
			t.Run(name+" in "+place, func(t *testing.T) {
				inEmptyFolder(t)
				t.Setenv("DISCORD_TOKEN", "a.b.c")
				set(t)
				s, startErr := Load()
				config, backupErr := LoadRedis()
				for _, text := range []string{fmt.Sprint(startErr), fmt.Sprint(backupErr)} {
					if !strings.Contains(text, name) || !strings.Contains(text, "REDIS_URL is not set") || strings.Contains(text, secret) {
						t.Errorf("got %q, want both names and no value", text)
					}
				}
				if s.Redis.URL != "" || config.URL != "" {
					t.Errorf("doctor would go on to %q and %q", s.Redis.URL, config.URL)
				}
				t.Setenv("REDIS_URL", "db:6379")
				if config, err := LoadRedis(); err != nil || config.String() != "db:6379" {
					t.Errorf("with REDIS_URL: got %v, %v", config, err)
				}
			})
		}
	}
}

// Every command names its Redis through Config.String.
func TestTheDefaultAddressSaysWhereNoSettingWasFound(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv("REDIS_VERSION", "8.0")
	t.Setenv("REDIS_HOST", "")
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	want := "localhost:6379 (the default, as REDIS_URL is not set in the environment or in " + filepath.Join(dir, ".env") + ")"
	if config, err := LoadRedis(); err != nil || config.String() != want {
		t.Errorf("got %q, %v, want %q", config, err, want)
	}
}

func TestAnySignInAPasswordWorksOrIsCoveredByTheAdvice(t *testing.T) {
	inEmptyFolder(t)
	server := miniredis.RunT(t)
	connect := func(password string) error {
		t.Setenv("REDIS_URL", "redis://:"+password+"@"+server.Addr())
		config, err := LoadRedis()
		if err != nil {
			return err
		}
		config.Timeout = time.Minute
		conn, err := redisconn.Open(t.Context(), config)
		if err != nil {
			return err
		}
		return conn.Close()
	}
	signs := append(strings.Split(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~é’", ""), "%41", "<x>", "${", "$(", "{{", " #")
	for _, sign := range signs {
		server.RequireAuth("ab" + sign + "cd")
		if err := connect("ab" + sign + "cd"); err != nil && !strings.Contains(err.Error(), redisconn.EncodingFix) {
			t.Errorf("%q: %v", sign, err)
		}
		var encoded strings.Builder
		for _, b := range []byte(sign) {
			fmt.Fprintf(&encoded, "%%%02X", b)
		}
		if err := connect("ab" + encoded.String() + "cd"); err != nil {
			t.Errorf("%q, encoded: %v", sign, err)
		}
	}
}
