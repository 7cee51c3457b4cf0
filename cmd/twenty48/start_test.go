package main_test

import (
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/engine/expect"
	"twenty48/storage/redistest"
)

func (h *host) writeDotenv(text string) {
	h.t.Helper()
	if err := os.WriteFile(filepath.Join(h.dir, ".env"), []byte(text), 0o600); err != nil {
		h.t.Fatal(err)
	}
}

// latestRelease reads the first release heading of the changelog.
func latestRelease(t *testing.T) string {
	t.Helper()
	changelog, err := os.ReadFile("../../CHANGELOG.md")
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimPrefix(regexp.MustCompile(`(?m)^## \d\S*`).FindString(string(changelog)), "## ")
}

func TestHelpAndVersionNeedNoSettings(t *testing.T) {
	h := newHost(t)
	h.writeDotenv("broken")
	for args, want := range map[string]string{
		"--help":        "twenty48 demo",
		"doctor --help": "DISCORD_TOKEN",
		"version":       "twenty48 " + latestRelease(t) + " go",
	} {
		p := h.launch(env{"DISCORD_TOKEN": ""}, strings.Fields(args)...)
		if code := p.exitCode(); code != 0 {
			t.Errorf("%s exited with %d", args, code)
		}
		expect.Contains(t, p.stdout.String(), want)
	}
}

func TestAnUnknownArgumentIsNotEchoed(t *testing.T) {
	p := newHost(t).launch(nil, "--token="+secret)
	if code := p.exitCode(); code != 2 {
		t.Errorf("exited with %d, want 2", code)
	}
	expect.Contains(t, p.stderr.String(), "--help")
}

func TestAFailedStartIsOneLine(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = taken.Close() })
	noRedis := "redis://:" + secret + "@" + closedAddr(t)

	for name, c := range map[string]struct {
		settings env
		dotenv   string
		want     []string
	}{
		"no token":          {settings: env{"DISCORD_TOKEN": ""}, want: []string{"DISCORD_TOKEN is not set", "Reset Token"}},
		"two bad settings":  {settings: env{"LOG_LEVEL": "loud", "SHARD_COUNT": "many"}, want: []string{"LOG_LEVEL", "SHARD_COUNT"}},
		"refused token":     {settings: env{"DISCORD_TOKEN": secret}, want: []string{"DISCORD_TOKEN was refused", "Reset Token"}},
		"broken .env":       {dotenv: "A=1\nDISCORD_TOKEN " + secret + "\n", want: []string{".env line 2", "NAME=value"}},
		"unreadable URL":    {settings: env{"REDIS_URL": "redis://:" + secret + "/@" + closedAddr(t)}, want: []string{"REDIS_URL", "percent-encoded"}},
		"no Redis":          {settings: env{"REDIS_URL": noRedis}, want: []string{"cannot be reached", "REDIS_URL=memory"}},
		"no token or Redis": {settings: env{"DISCORD_TOKEN": secret, "REDIS_URL": noRedis}, want: []string{"was refused", "cannot be reached"}},
		"no Discord":        {settings: env{"DISCORD_API_URL": "http://" + closedAddr(t)}, want: []string{"cannot reach Discord", "DISCORD_API_URL"}},
		"metrics port":      {settings: env{"METRICS_ADDR": taken.Addr().String()}, want: []string{"METRICS_ADDR"}},
		"interactions port": {
			settings: env{"INTERACTIONS_ADDR": taken.Addr().String(), "DISCORD_PUBLIC_KEY": strings.Repeat("0", 64)},
			want:     []string{"INTERACTIONS_ADDR"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHost(t)
			h.discord.Allow(simulator.BadToken)
			h.writeDotenv(c.dotenv)
			p := h.launch(c.settings)
			code, output := p.exitCode(), p.stdout.String()+p.stderr.String()
			if code != 1 || strings.Count(output, "\n") != 1 {
				t.Errorf("exited with %d, want 1 and one line", code)
			}
			expect.Contains(t, output, c.want...)
			if dials := h.discord.Gateway().Stats().Dials; dials != 0 {
				t.Errorf("a failed start dialled the gateway %d times", dials)
			}
		})
	}
}

func TestATrialStartsFromANotepadDotenv(t *testing.T) {
	h := newHost(t)
	h.writeDotenv("\ufeffDISCORD_TOKEN = \"Bot " + h.discord.Token() + "\"\r\n")
	bot := h.startBot(env{"DISCORD_TOKEN": "", "REDIS_URL": "memory"})
	if board := h.discord.Player("ada").Run("/2048 play").Reply(); board.Field("Moves") != "0" {
		t.Errorf("no new board: %s", board.Text())
	}
	expect.Contains(t, bot.stderr.String(),
		"https://discord.com/oauth2/authorize?client_id="+h.discord.Bot().ID.String()+"&scope=bot&permissions=85056",
		"forgets every game")
}

func TestAFatalCloseCodeEndsTheProgram(t *testing.T) {
	h := newHost(t)
	bot := h.startBot(nil)
	// discordgo hides the code in mid-session, so the bot learns it when it tries to resume.
	h.discord.Gateway().SpoilHandshakes(simulator.Handshake{CloseCode: 4004})
	h.discord.Gateway().CloseWith(4004)
	if code, identifies := bot.exitCode(), h.discord.Gateway().Stats().Identifies; code != 1 || identifies != 1 {
		t.Errorf("exited with %d after %d identifies, want 1 and 1", code, identifies)
	}
	expect.Contains(t, bot.stderr.String(), "DISCORD_TOKEN")
}

func TestStoppingDuringTheStartIsNoFailure(t *testing.T) {
	needSignals(t)
	h := newHost(t)
	asked, release := make(chan struct{}, 1), make(chan struct{})
	defer close(release)
	h.discord.SetFaults(func(simulator.Call) simulator.Fault {
		asked <- struct{}{}
		return simulator.Fault{Hold: release}
	})
	p := h.launch(nil)
	p.await("the first call", func() bool { return len(asked) > 0 })
	p.Terminate()
	if code := p.exitCode(); code != 0 {
		t.Errorf("exited with %d", code)
	}
}

func TestReadinessFollowsRedisAndTheGateway(t *testing.T) {
	h := newHost(t)
	proxy := redistest.StartProxy(t, h.redis.Addr())
	bot := h.startBot(env{"REDIS_URL": proxy.URL()})
	wantHealth := func(wantCode int, want string) {
		t.Helper()
		p := h.launch(env{"METRICS_ADDR": bot.metricsAddr, "DISCORD_TOKEN": ""}, "health")
		if code := p.exitCode(); code != wantCode {
			t.Errorf("health exited with %d, want %d", code, wantCode)
		}
		expect.Contains(t, p.stdout.String()+p.stderr.String(), want)
	}
	wantHealth(0, "ready")

	proxy.Cut()
	bot.awaitReadiness("no answer from Redis")
	wantHealth(1, "not ready: no answer from Redis")
	if status, _ := bot.get("/healthz"); status != http.StatusOK {
		t.Errorf("/healthz is %d while Redis is away", status)
	}
	proxy.Restore()
	bot.awaitReadiness("ok")

	h.discord.Gateway().SpoilHandshakes(simulator.Handshake{NoReady: true})
	h.discord.Gateway().Drop()
	bot.awaitReadiness("not connected to Discord")
	bot.Kill()
	wantHealth(1, "no bot answers")
}
