package settings

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"twenty48/storage/redisconn"
)

// otherRedisSetting matches the names by which other bots and hosting platforms give a Redis,
// such as REDIS_HOST, REDISPORT and REDIS_TLS_URL.
var otherRedisSetting = regexp.MustCompile(`^KV_URL$|^\w*(REDIS|VALKEY)\w*(HOST|PORT|ADDR|UR[LI]|DSN|SERVER|ENDPOINT|SOCK|CONN|USER|PASS|DB|DATABASE)\w*$`)

// redis falls back on the default address only if nothing suggests that the host meant another.
func (vars variables) redis() (redisconn.Config, error) {
	mode, err := redisconn.ParseMode(vars["REDIS_MODE"])
	if err != nil {
		return redisconn.Config{}, err
	}
	address, err := vars.secret("REDIS_URL")
	if err != nil {
		return redisconn.Config{}, err
	}
	config := redisconn.Config{URL: address, Mode: mode}
	if strings.EqualFold(address, redisconn.Memory) {
		config.URL = redisconn.Memory
	} else if address == "" {
		others := slices.DeleteFunc(slices.Sorted(maps.Keys(vars)), func(name string) bool {
			return vars[name] == "" || !otherRedisSetting.MatchString(name)
		})
		if len(others) > 0 {
			return redisconn.Config{}, fmt.Errorf("%s, and the bot does not read %s: set REDIS_URL=redis://:password@host:6379, or %s for this machine's Redis",
				notSet("REDIS_URL"), strings.Join(others, ", "), defaultRedisURL)
		}
		config.URL, config.Origin = defaultRedisURL, "the default, as "+notSet("REDIS_URL")
	}
	if err := config.Validate(); err != nil {
		return redisconn.Config{}, err
	}
	return config, nil
}
