package redisconn_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"twenty48/storage/redisconn"
	"twenty48/storage/redistest"
)

// advised returns the part of the refusal of a URL that the pattern's group matches.
func advised(t *testing.T, config redisconn.Config, pattern string) string {
	t.Helper()
	_, err := redisconn.Open(t.Context(), config)
	if err == nil {
		t.Fatal("the URL was accepted")
	}
	match := regexp.MustCompile(pattern).FindStringSubmatch(err.Error())
	if match == nil {
		t.Fatalf("%q has nothing like %s", err, pattern)
	}
	return match[1]
}

func TestTheAdvisedACLWorksForAnExistingUserOnAnyDatabase(t *testing.T) {
	server := redistest.StartReal(t, "user twenty48 on >password ~* +@all -ping -select")
	config := redisconn.Config{URL: "redis://twenty48:password@" + server.Addr() + "/3", Timeout: time.Minute}
	var command []any
	for word := range strings.FieldsSeq(advised(t, config, `run "(.*)"`)) {
		command = append(command, word)
	}
	if err := server.Client(t).Do(t.Context(), command...).Err(); err != nil {
		t.Fatal(err)
	}
	if err := open(t, config).Set(t.Context(), "t48:key", "x", 0).Err(); err != nil {
		t.Error(err)
	}
}

func TestThePasswordAdviceKeepsTLS(t *testing.T) {
	server, addr := redistest.StartTLS(t)
	if err := server.Client(t).ConfigSet(t.Context(), "requirepass", "password").Err(); err != nil {
		t.Fatal(err)
	}
	rest := addr + "?skip_verify=true"
	start := advised(t, redisconn.Config{URL: "rediss://" + rest, Timeout: time.Minute}, `REDIS_URL with (\S+@)`)
	open(t, redisconn.Config{URL: start + rest, Timeout: time.Minute})
}

func TestSkipVerifyCanBeAppendedAsAdvised(t *testing.T) {
	_, addr := redistest.StartTLS(t)
	for _, options := range []string{"", "?pool_size=2"} {
		config := redisconn.Config{URL: "rediss://" + addr + options, Timeout: time.Minute}
		config.URL += advised(t, config, `add (\S+), which`)
		open(t, config)
	}
	config := redisconn.Config{URL: "rediss://" + addr + "?ssl_cert_reqs=none", Timeout: time.Minute}
	config.URL = strings.Replace(config.URL, "ssl_cert_reqs=none", advised(t, config, `write (\S+), which`), 1)
	open(t, config)
}

func TestSkipVerifyIsAnOptionInEveryMode(t *testing.T) {
	for mode, options := range map[redisconn.Mode]string{redisconn.Cluster: "addr=other:1", redisconn.Sentinel: "master_name=m"} {
		if err := (redisconn.Config{URL: "rediss://host:1?" + options + "&skip_verify=true", Mode: mode}).Validate(); err != nil {
			t.Errorf("%v: %v", mode, err)
		}
	}
}

func TestAMissingDatabaseIsNamedInBothSpellings(t *testing.T) {
	advised(t, redisconn.Config{URL: redistest.StartReal(t).URL() + "?db=99", Timeout: time.Minute}, `(db=\d)`)
}

func TestAPasswordThatRedisDoesNotWant(t *testing.T) {
	advised(t, redisconn.Config{URL: "redis://:" + secret + "@" + redistest.StartReal(t, `rename-command HELLO ""`).Addr(), Timeout: time.Minute}, "(remove the one)")
}
