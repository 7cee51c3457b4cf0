package main_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"twenty48/bot/simulator/chat/chattest"
	"twenty48/cmd/twenty48/internal/settings"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/render"
	"twenty48/storage/redistest"
	"twenty48/storage/redistest/process"
)

// launchDemo starts the demo among things that it must ignore: a broken .env,
// a host's settings, and a proxy that fails the test when it is used.
func launchDemo(t *testing.T, environment []string, args ...string) *program {
	t.Helper()
	path := programPath(t)
	trap := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the demo went outside: %s %s", r.Method, r.RequestURI)
	}))
	t.Cleanup(trap.Close)
	p := &program{t: t}
	cmd := exec.Command(path, append([]string{"demo", "--addr", "127.0.0.1:0"}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), &p.stdout, &p.stderr
	cmd.Env = append([]string{"GORACE=atexit_sleep_ms=0", "LOG_LEVEL=nonsense"}, environment...)
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "DISCORD_API_URL", "REDIS_URL"} {
		cmd.Env = append(cmd.Env, name+"="+trap.URL)
	}
	if err := os.WriteFile(filepath.Join(cmd.Dir, ".env"), []byte("not a setting\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var err error
	if p.Process, err = process.Start(cmd); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		p.Kill()
		if log := p.stderr.String(); t.Failed() || regexp.MustCompile(secret+"|DATA RACE|panic|level=").MatchString(log) {
			t.Errorf("the demo logged:\n%s", log)
		}
	})
	return p
}

func demoAddress(demo *program) string {
	demo.t.Helper()
	demo.await("the demo's address", func() bool { return strings.Contains(demo.stdout.String(), "Ctrl+C") })
	return regexp.MustCompile(`http://\S+`).FindString(demo.stdout.String())
}

// JavaScript for the figures of the board that the arrow keys play.
const (
	liveScore = `document.querySelector(".live .embed")?.innerText.match(/· ([\d,]+)/)?.[1]`
	liveMoves = `document.querySelector(".live .embed")?.innerText.match(/· ([\d,]+)(\/\d+)? move/)?.[1]`
)

// makeAMove presses left and right until the board has moved, as every opening board does one way or the other.
// It goes on pressing because the page drops a press while the last is unanswered.
func makeAMove(t *testing.T, b *chattest.Browser, press func(engine.Direction)) {
	t.Helper()
	for tries := 0; b.Eval(liveMoves+" > 0") != "true"; tries++ {
		if tries == 500 {
			t.Fatal("the board does not move")
		}
		press([]engine.Direction{engine.Left, engine.Right}[tries%2])
		time.Sleep(time.Second / settings.DefaultUserRateLimit)
	}
}

func byKey(b *chattest.Browser) func(engine.Direction) {
	return func(move engine.Direction) { b.Keys(arrowKeys[move]) }
}

func startBoard(b *chattest.Browser, member, command string) {
	b.Become(member)
	b.Command(command)
	b.Await(chattest.Last+".live", member)
}

func TestDemoInABrowser(t *testing.T) {
	b := chattest.Launch(t)
	demo := launchDemo(t, nil)
	b.Open(demoAddress(demo))
	expect.Contains(t, demo.stdout.String(), "forgets", "--redis")

	t.Log("one click to a board of uploaded tiles, played by buttons")
	b.Click(".welcome .starter", "")
	b.AwaitTrue(`[...document.querySelectorAll(".live .content img")].filter((tile) => tile.naturalWidth > 0).length === 16`)
	makeAMove(t, b, func(move engine.Direction) { b.Click(".live .button", render.Arrow(move)) })
	b.Await(".live .button:focus", "")

	t.Log("someone else's click is answered for them alone")
	b.Become("Bashir")
	b.Click(".button", "⬇️")
	b.Await(".private", "Only you can see this")
	b.Become("Chloe")
	b.AwaitGone(".private")

	t.Log("arrow keys")
	startBoard(b, "Bashir", "/2048 play")
	makeAMove(t, b, byKey(b))

	t.Log("reactions, by mouse and by key")
	startBoard(b, "Chloe", "/2048 play controls:reactions")
	b.Click(".live .reaction", "⬅️")
	b.Keys(kb.ArrowRight)
	b.Await(`.live .reaction[aria-pressed="true"]`, "➡️")
	b.AwaitTrue(liveMoves + " > 0")

	t.Log("typed moves, and the leaderboard of each server")
	startBoard(b, "Dev", "/2048 play size:5")
	b.Command("/2048 move ld*10")
	b.Command("/2048 move left down ")
	score := b.Eval(liveScore)
	b.Command("/2048 leaderboard size:5")
	b.Await(chattest.Last+" .embed", "All time")
	expect.Contains(t, b.Eval(`document.querySelector("article:last-child .embed").innerText`), "Dev", score)

	b.Visit("lounge")
	b.Command("/2048 leaderboard size:5")
	b.Await(chattest.Last+" .embed", "All time")
	if elsewhere := b.Eval(`document.querySelector(".embed .text")?.innerText`); strings.Contains(elsewhere, score) {
		t.Errorf("the other server's leaderboard reads %q", elsewhere)
	}

	t.Log("on a phone, a question has the focus, and a hint shows with its whole grid")
	b.Resize(360, 740, 1, "light")
	startBoard(b, "Dev", "/2048 play")
	b.Command("/2048 move ldru")
	b.Click(".live .button", "Hint")
	b.Await(".button:focus", "Stay ranked")
	time.Sleep(doubleClickTime)
	b.Click(".live .danger", "")
	b.Await(".live .embed", "💡")
	b.AwaitTrue(`[".live .content", ".live .embed"].every((selector) => {
		const [box, view] = [selector, "#scroller"].map((s) => document.querySelector(s).getBoundingClientRect());
		return box.top >= view.top && box.bottom <= view.bottom;
	})`)

	t.Log("a small phone shows a whole 4×4 board with its buttons")
	b.Resize(360, 640, 1, "light")
	startBoard(b, "Chloe", "/2048 play controls:buttons ")
	b.AwaitTrue(`[...document.querySelectorAll(".live .content, .live .row")].every((part) => {
		const [box, view] = [part, document.getElementById("scroller")].map((node) => node.getBoundingClientRect());
		return box.top >= view.top && box.bottom <= view.bottom;
	})`)

	t.Log("the largest board fits a phone, in the DM")
	b.Visit("twenty48")
	startBoard(b, "Dev", "/2048 play size:8")
	b.AwaitTrue(`new Set([...document.querySelectorAll(".live .content img")].map((tile) => tile.offsetTop)).size === 8`)
	b.AwaitTrue(`document.documentElement.scrollWidth === 360`)
}

func TestDemoNextDayBringsANewDaily(t *testing.T) {
	b := chattest.Launch(t)
	b.Open(demoAddress(launchDemo(t, nil)))
	startBoard(b, "Ada", "/2048 daily")
	makeAMove(t, b, byKey(b))

	b.NextDay()
	startBoard(b, "Ada", "/2048 daily")
	b.AwaitTrue(liveMoves + ` === "0"`)
	makeAMove(t, b, byKey(b))
}

func TestDemoCanAddDiscordsDelay(t *testing.T) {
	b := chattest.Launch(t)
	address := demoAddress(launchDemo(t, nil))
	b.Open(address)
	b.Click("#delay", "")
	b.NextHour() // queued behind the switch
	b.Open(address)
	b.Await("#delay:checked", "")

	start := time.Now()
	b.Click("#starter", "")
	b.Await(".live", "")
	if took := time.Since(start); took < 500*time.Millisecond {
		t.Errorf("the answer took only %s", took)
	}
}

func TestDemoKeepsGamesInARealRedis(t *testing.T) {
	needSignals(t)
	b := chattest.Launch(t)
	redis := redistest.Start(t)
	first := launchDemo(t, nil, "--redis", redis.URL())
	b.Open(demoAddress(first))
	b.NextDay()
	const today = `document.getElementById("today").textContent`
	day := b.Eval(today)
	startBoard(b, "Ada", "/2048 play size:6x6 ")
	b.Command("/2048 move moves:ldru*5")
	moves := b.Eval(liveMoves)
	first.Terminate()
	if code := first.exitCode(); code != 0 {
		t.Errorf("the demo stopped with %d", code)
	}
	b.Await("#offline:not([hidden])", "")

	b.Open(demoAddress(launchDemo(t, nil, "--redis", redis.URL())))
	startBoard(b, "Ada", "/2048 play")
	if got := b.Eval(liveMoves); got != moves || got == "0" {
		t.Errorf("after a restart the game has %s moves, want %s", got, moves)
	}
	if got := b.Eval(today); got != day {
		t.Errorf("after a restart it is %s, want %s", got, day)
	}
}

func TestDemoOpensTheDesktopsBrowser(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in is for xdg-open")
	}
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >\"$0.log\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	demo := launchDemo(t, []string{"PATH=" + bin, "DISPLAY=none"})
	address := demoAddress(demo)
	demo.await("the browser to be opened at "+address, func() bool {
		opened, _ := os.ReadFile(filepath.Join(bin, "xdg-open.log"))
		return string(opened) == address+"\n"
	})
}

func TestDemoExplainsAFailedStart(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"--help"}, 0, "--no-browser"},
		{[]string{"--" + secret}, 2, "demo --help"},
		{[]string{"--addr", taken.Addr().String()}, 1, "give --addr a free host:port"},
		{[]string{"--redis", "redis://:" + secret + "#@" + closedAddr(t)}, 1, "--redis cannot be read"},
		{[]string{"--redis", "redis://:" + secret + "@" + closedAddr(t)}, 1, "correct --redis"},
	} {
		demo := launchDemo(t, nil, c.args...)
		if code := demo.exitCode(); code != c.code || strings.Contains(demo.stdout.String(), "Play at") {
			t.Errorf("%q ended with %d after %q, want %d and no address", c.args, code, demo.stdout.String(), c.code)
		}
		expect.Contains(t, demo.stdout.String()+demo.stderr.String(), c.want)
	}
}
