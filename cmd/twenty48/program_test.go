// These tests run the built program, as a host does, against the simulator and
// Redis servers of their own.
package main_test

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/storage/redistest"
	"twenty48/storage/redistest/process"
)

const (
	// patience bounds every wait. Only a failing test sees its end.
	patience = time.Minute
	// secret stands for any password or token that must not be printed.
	secret = "hunter2"
)

var buildDir string

func TestMain(m *testing.M) {
	m.Run()
	if buildDir != "" {
		_ = os.RemoveAll(buildDir)
	}
}

// build makes the program once, with the race detector if the tests have it.
var build = sync.OnceValues(func() (path string, err error) {
	if buildDir, err = os.MkdirTemp("", "twenty48"); err != nil {
		return "", err
	}
	path = filepath.Join(buildDir, "twenty48.exe")
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	if output, err := exec.Command("go", "build", "-buildvcs=false", fmt.Sprint("-race=", race), "-o", path, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
})

func programPath(tb testing.TB) string {
	tb.Helper()
	if testing.Short() {
		tb.Skip("it builds and runs the program")
	}
	path, err := build()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// env holds settings by name.
type env map[string]string

// host is a machine with a working directory, a Discord and a Redis.
type host struct {
	t       *testing.T
	dir     string
	discord *simtest.Discord
	redis   *redistest.Server
}

func newHost(t *testing.T) *host {
	t.Helper()
	return newHostWith(t, simulator.Config{}, redistest.Start(t))
}

func newHostWith(t *testing.T, config simulator.Config, redis *redistest.Server) *host {
	t.Helper()
	// The three-second deadline has tests of its own, and a busy machine must not fail these.
	config.AnswerDeadline, config.NoRateLimits = patience, true
	return &host{t: t, dir: t.TempDir(), discord: simtest.Start(t, config), redis: redis}
}

// program is a started twenty48.
type program struct {
	*process.Process
	t              *testing.T
	stdout, stderr expect.Log
}

// launch starts the program with settings for this host, changed by overrides.
func (h *host) launch(overrides env, args ...string) *program {
	h.t.Helper()
	path := programPath(h.t)
	settings := env{
		"DISCORD_TOKEN":   h.discord.Token(),
		"DISCORD_API_URL": h.discord.APIURL(),
		"REDIS_URL":       h.redis.URL(),
		"LOG_LEVEL":       "debug",
		"USER_RATE_LIMIT": "0",
		"GORACE":          "atexit_sleep_ms=0",
	}
	maps.Copy(settings, overrides)
	if settings["DISCORD_API_URL"] == "" || settings["REDIS_URL"] == "" {
		h.t.Fatal("a test must not fall back to the real Discord, or to a Redis that it did not start")
	}
	p := &program{t: h.t}
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = h.dir, &p.stdout, &p.stderr
	for name, value := range settings {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	var err error
	if p.Process, err = process.Start(cmd); err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() {
		p.Kill()
		output := p.stdout.String() + p.stderr.String()
		for _, forbidden := range []string{h.discord.Token(), secret, "DATA RACE", "panic"} {
			if strings.Contains(output, forbidden) {
				h.t.Errorf("the output holds %q", forbidden)
			}
		}
		if h.t.Failed() {
			h.t.Logf("twenty48 %s printed:\n%s", strings.Join(args, " "), output)
		}
	})
	return p
}

// runningBot is a program that has become ready.
type runningBot struct {
	*program
	metricsAddr string
}

func (h *host) startBot(overrides env) runningBot {
	h.t.Helper()
	settings := env{"METRICS_ADDR": "127.0.0.1:0"}
	maps.Copy(settings, overrides)
	p := h.launch(settings)
	bot := runningBot{p, p.awaitLog(`/metrics" addr=(\S+)`)}
	bot.awaitReadiness("ok")
	return bot
}

// exitCode waits for the program to end by itself.
func (p *program) exitCode() int {
	p.t.Helper()
	select {
	case <-p.Done():
	case <-time.After(patience):
		p.t.Fatal("the program did not end")
	}
	return p.Wait()
}

// awaitLog waits for a match in the log, and returns its last group.
func (p *program) awaitLog(pattern string) string {
	p.t.Helper()
	var match []string
	p.await("a log line like "+pattern, func() bool {
		match = regexp.MustCompile(pattern).FindStringSubmatch(p.stderr.String())
		return match != nil
	})
	return match[len(match)-1]
}

func (p *program) await(what string, done func() bool) {
	p.t.Helper()
	deadline := time.After(patience)
	for !done() {
		select {
		case <-p.Done():
			if !done() {
				p.t.Fatalf("the program ended before %s", what)
			}
		case <-deadline:
			p.t.Fatalf("still waiting for %s", what)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func (b runningBot) get(path string) (status int, body string) {
	b.t.Helper()
	response, err := http.Get("http://" + b.metricsAddr + path)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		b.t.Fatal(err)
	}
	return response.StatusCode, strings.TrimSpace(string(data))
}

func (b runningBot) awaitReadiness(want string) {
	b.t.Helper()
	b.await("/readyz says "+want, func() bool {
		status, body := b.get("/readyz")
		return body == want && (status == http.StatusOK) == (want == "ok")
	})
}

func closedAddr(t *testing.T) string {
	t.Helper()
	addr, err := redistest.FreeAddr()
	if err != nil {
		t.Fatal(err)
	}
	return addr
}

func needSignals(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
}
