// Package settings reads the bot's configuration from the environment and .env.
//
// Its errors name a setting or a line, and never quote a value: a token pasted
// in the wrong place is still a token.
package settings

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strings"

	"twenty48/storage/redisconn"
)

// The values of settings that are left out.
const (
	defaultAPIURL        = "https://discord.com/api"
	defaultRedisURL      = "redis://localhost:6379"
	DefaultUserRateLimit = 20
)

// Settings is everything that a host can choose.
type Settings struct {
	// Token has no "Bot " prefix.
	Token    string
	APIURL   string
	Redis    redisconn.Config
	LogLevel slog.Level

	// ShardCount is zero for the count that Discord recommends.
	ShardCount int
	// ShardIDs is sorted, and empty for all shards.
	ShardIDs []int

	// InteractionsAddr, when set, selects HTTP interactions over the gateway.
	InteractionsAddr string
	PublicKey        ed25519.PublicKey

	// MetricsAddr is empty for no health and metrics server.
	MetricsAddr string
	// UserRateLimit is in inputs a second. Zero is no limit.
	UserRateLimit float64
}

// Problems is everything that is wrong with the settings.
type Problems []error

// Error keeps to one line, however many problems there are.
func (p Problems) Error() string {
	return strings.ReplaceAll(errors.Join(p...).Error(), "\n", "; ")
}

// Load reads the environment, and .env in the working directory for whatever
// the environment leaves empty. Where the error is Problems, the settings that
// it does not name are valid.
func Load() (Settings, error) {
	file, err := readDotenv(dotenvFile)
	if err != nil {
		return Settings{}, err
	}
	return parse(func(name string) string {
		return cmp.Or(trimValue(os.Getenv(name)), file[name])
	})
}

// Unused lists the names in .env that are no setting, which are most likely misspelt.
// It passes over any that is not all capitals, as that could be a secret.
func Unused() []string {
	file, _ := readDotenv(dotenvFile) // Load reports a broken file
	_, _ = parse(func(name string) string {
		delete(file, name)
		return ""
	})
	return slices.DeleteFunc(slices.Sorted(maps.Keys(file)), func(name string) bool {
		return strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") != ""
	})
}

// trimValue drops the quotes that cmd.exe and docker --env-file leave on.
func trimValue(value string) string {
	value = strings.TrimFunc(value, isBlank)
	if last := len(value) - 1; last > 0 && isQuote(value[0]) && value[last] == value[0] {
		return strings.TrimFunc(value[1:last], isBlank)
	}
	return value
}

func parse(get func(name string) string) (Settings, error) {
	var (
		s        Settings
		problems Problems
		err      error
	)
	note := func(err error) {
		if err != nil {
			problems = append(problems, err)
		}
	}
	s.Token, err = parseToken(get("DISCORD_TOKEN"))
	note(err)
	s.APIURL, err = parseAPIURL(get("DISCORD_API_URL"))
	note(err)
	s.Redis, err = parseRedis(get("REDIS_URL"), get("REDIS_MODE"))
	note(err)
	s.LogLevel, err = parseLogLevel(get("LOG_LEVEL"))
	note(err)
	s.ShardCount, s.ShardIDs, err = parseShards(get("SHARD_COUNT"), get("SHARD_IDS"))
	note(err)
	s.InteractionsAddr, err = parseListenAddr("INTERACTIONS_ADDR", get("INTERACTIONS_ADDR"))
	note(err)
	s.PublicKey, err = parsePublicKey(get("DISCORD_PUBLIC_KEY"), s.InteractionsAddr != "")
	note(err)
	s.MetricsAddr, err = parseListenAddr("METRICS_ADDR", get("METRICS_ADDR"))
	note(err)
	s.UserRateLimit, err = parseRateLimit(get("USER_RATE_LIMIT"))
	note(err)
	note(s.conflict())

	if len(problems) > 0 {
		return s, problems
	}
	return s, nil
}

// conflict finds settings that are each fine, but cannot work together.
func (s Settings) conflict() error {
	switch {
	case s.InteractionsAddr != "" && s.ShardCount != 0:
		return errors.New("INTERACTIONS_ADDR replaces the gateway, which is what shards divide: unset it, or SHARD_COUNT and SHARD_IDS")
	case s.InteractionsAddr != "" && s.InteractionsAddr == s.MetricsAddr && !strings.HasSuffix(s.MetricsAddr, ":0"):
		return errors.New("INTERACTIONS_ADDR and METRICS_ADDR are the same: give the metrics a port of their own")
	}
	return nil
}
