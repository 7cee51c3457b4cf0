// Package settings reads the bot's configuration from the environment and .env.
//
// Its errors name a setting or a line, and never quote a value: a token pasted
// in the wrong place is still a token.
package settings

import (
	"errors"
	"log/slog"
	"maps"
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
	PublicKey        string // in hex

	// MetricsAddr is empty for no health and metrics server.
	MetricsAddr string
	// UserRateLimit is in inputs a second. Zero is no limit.
	UserRateLimit float64
	// SupportURL is where players report problems, or empty.
	SupportURL string

	// Files holds the path of each setting that names a file, by the setting's name.
	Files map[string]string
	// Unused lists the names in .env that are no setting, which are most likely misspelt.
	Unused []string
}

// Load reads the environment, and .env in the working directory for whatever
// the environment leaves empty. The error has a line for each problem, and a setting
// that has one is left empty.
func Load() (Settings, error) {
	vars, unused, err := readVariables()
	if err != nil {
		return Settings{}, err
	}
	s, err := parse(vars)
	s.Unused = unused
	return s, err
}

// LoadRedis is [Load] for commands that need Redis alone.
func LoadRedis() (redisconn.Config, error) {
	vars, _, err := readVariables()
	if err != nil {
		return redisconn.Config{}, err
	}
	return vars.redis()
}

func parse(vars variables) (s Settings, err error) {
	var problems error
	note := func(err error) { problems = errors.Join(problems, err) }
	if s.Token, err = vars.secret("DISCORD_TOKEN"); err == nil {
		s.Token, err = parseToken(s.Token)
	}
	note(err)
	s.APIURL, err = parseAPIURL(vars["DISCORD_API_URL"])
	note(err)
	s.Redis, err = vars.redis()
	note(err)
	s.LogLevel, err = parseLogLevel(vars["LOG_LEVEL"])
	note(err)
	s.ShardCount, s.ShardIDs, err = parseShards(vars["SHARD_COUNT"], vars["SHARD_IDS"])
	note(err)
	s.InteractionsAddr, err = parseListenAddr("INTERACTIONS_ADDR", vars["INTERACTIONS_ADDR"])
	note(err)
	s.PublicKey, err = parsePublicKey(vars["DISCORD_PUBLIC_KEY"], s.InteractionsAddr != "")
	note(err)
	s.MetricsAddr, err = parseListenAddr("METRICS_ADDR", vars["METRICS_ADDR"])
	note(err)
	s.UserRateLimit, err = parseRateLimit(vars["USER_RATE_LIMIT"])
	note(err)
	s.SupportURL, err = parseSupportURL(vars["SUPPORT_URL"])
	note(err)
	note(s.conflict())
	s.Files = maps.Clone(vars)
	maps.DeleteFunc(s.Files, func(name, path string) bool { return path == "" || !slices.Contains(fileSettings, name) })
	return s, problems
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
