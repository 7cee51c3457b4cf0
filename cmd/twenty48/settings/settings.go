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
	// SupportURL is where players report problems, or empty.
	SupportURL string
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
	get, err := sources()
	if err != nil {
		return Settings{}, err
	}
	return parse(get)
}

// LoadRedis is [Load] for commands that need Redis alone.
func LoadRedis() (redisconn.Config, error) {
	get, err := sources()
	if err != nil {
		return redisconn.Config{}, err
	}
	return get.redis()
}

// libraryVariables are read from the environment by Go's own packages.
var libraryVariables = []string{"SSL_CERT_FILE", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"}

// sources looks a name up in systemd's credentials, then the environment, then .env. It also
// copies libraryVariables to the environment, where alone they take effect.
func sources() (lookup, error) {
	file, err := readDotenv(dotenvFile)
	get := func(name string) string { return cmp.Or(credential(name), tidy(name, os.Getenv(name)), file[name]) }
	for _, name := range libraryVariables {
		if value := get(name); value != "" {
			err = cmp.Or(err, os.Setenv(name, value))
		}
	}
	return get, err
}

// Unused lists the names in .env that are no setting, which are most likely misspelt.
// It leaves out any that is not all capitals, as that could be a secret.
func Unused() []string {
	file, _ := readDotenv(dotenvFile) // Load reports a broken file
	_, _ = parse(func(name string) string {
		delete(file, name)
		return ""
	})
	return slices.DeleteFunc(slices.Sorted(maps.Keys(file)), func(name string) bool {
		return slices.Contains(libraryVariables, name) || strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") != ""
	})
}

func parse(get lookup) (Settings, error) {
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
	s.Token, err = parseSecret(get, "DISCORD_TOKEN", parseToken)
	note(err)
	s.APIURL, err = parseValue(get, "DISCORD_API_URL", parseAPIURL)
	note(err)
	s.Redis, err = get.redis()
	note(err)
	s.LogLevel, err = parseValue(get, "LOG_LEVEL", parseLogLevel)
	note(err)
	s.ShardCount, s.ShardIDs, err = parseShards(get("SHARD_COUNT"), get("SHARD_IDS"))
	note(explainPaste("SHARD_COUNT", get("SHARD_COUNT"), explainPaste("SHARD_IDS", get("SHARD_IDS"), err)))
	s.InteractionsAddr, err = get.listenAddr("INTERACTIONS_ADDR")
	note(err)
	s.PublicKey, err = parseValue(get, "DISCORD_PUBLIC_KEY", func(value string) (ed25519.PublicKey, error) {
		return parsePublicKey(value, s.InteractionsAddr != "")
	})
	note(err)
	s.MetricsAddr, err = get.listenAddr("METRICS_ADDR")
	note(err)
	s.UserRateLimit, err = parseValue(get, "USER_RATE_LIMIT", parseRateLimit)
	note(err)
	s.SupportURL, err = parseValue(get, "SUPPORT_URL", parseSupportURL)
	note(err)
	note(s.conflict())

	if len(problems) > 0 {
		return s, problems
	}
	return s, nil
}

func parseValue[T any](get lookup, name string, parse func(string) (T, error)) (T, error) {
	parsed, err := parse(get(name))
	return parsed, explainPaste(name, get(name), err)
}

func parseSecret[T any](get lookup, name string, parse func(string) (T, error)) (parsed T, err error) {
	value, err := get.secret(name)
	if err != nil {
		return parsed, err
	}
	parsed, err = parse(value)
	return parsed, explainPaste(name, value, err)
}

func (get lookup) listenAddr(name string) (string, error) {
	return parseValue(get, name, func(value string) (string, error) { return parseListenAddr(name, value) })
}

func (get lookup) redis() (redisconn.Config, error) {
	mode, modeErr := parseValue(get, "REDIS_MODE", redisconn.ParseMode)
	config, err := parseSecret(get, "REDIS_URL", func(address string) (redisconn.Config, error) { return parseRedis(address, mode) })
	if modeErr != nil {
		return redisconn.Config{}, modeErr
	}
	return config, err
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
