package main_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"twenty48/bot/simulator/chat/chattest"
	"twenty48/cmd/twenty48/settings"
	"twenty48/engine"
	"twenty48/engine/solver"
)

var remakePicture = flag.Bool("picture", false, "play a long game in TestDemoPicture, and save docs/demo.png")

const pictureWidth = 900

var arrowKeys = map[engine.Direction]string{
	engine.Left: kb.ArrowLeft, engine.Up: kb.ArrowUp, engine.Down: kb.ArrowDown, engine.Right: kb.ArrowRight,
}

// TestDemoPicture stages the README's picture. Without -picture it plays a few
// moves only, which keeps the scene working.
func TestDemoPicture(t *testing.T) {
	moves, path := 3, filepath.Join(t.TempDir(), "demo.png")
	if *remakePicture {
		// The tiles then add up to nearly 2048, so the board has most of the colours.
		moves, path = 920, "../../docs/demo.png"
	}
	b := chattest.Launch(t)
	b.Resize(pictureWidth, 700, 1, "dark")
	b.Open(demoAddress(launchDemo(t, nil)))

	b.Visit("games")
	for _, rival := range []string{"Bashir", "Chloe"} {
		startBoard(b, rival, "/2048 play")
		b.Command("/2048 move moves:ldrd*25")
	}
	startBoard(b, "Ada", "/2048 play")
	for move := range moves - 1 {
		playWell(t, b, move+1)
	}

	b.Visit("general")
	b.Become("Chloe")
	b.Command("/2048 leaderboard")
	startBoard(b, "Ada", "/2048 play")
	playWell(t, b, moves)
	b.Await("article:first-child .embed", "Bashir")

	// The window is cut to the two messages, whatever the fonts make of them.
	height, err := strconv.ParseInt(b.Eval(`innerHeight - document.getElementById("scroller").clientHeight +
		document.getElementById("messages").offsetHeight + 24`), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	b.Resize(pictureWidth, height, 2, "dark")
	b.Click("#title", "")
	b.Screenshot(path)
}

// playWell reads the board off the page and presses the solver's move.
func playWell(t *testing.T, b *chattest.Browser, number int) {
	t.Helper()
	rows := b.Eval(`[...document.querySelectorAll(".live .content img")]
		.map((tile, i) => (i > 0 && i % 4 === 0 ? "/ " : "") + tile.alt.match(/\d+/)).join(" ")`)
	board, err := engine.ParseBoard(strings.ReplaceAll(" "+rows, " 0", " ."))
	if err != nil {
		t.Fatal(err)
	}
	move, err := solver.QuickMove(t.Context(), board)
	if err != nil {
		t.Fatalf("the game ended before move %d: %v", number, err)
	}
	withinRateLimit := time.After(time.Second / settings.DefaultUserRateLimit)
	b.Keys(arrowKeys[move])
	b.AwaitTrue(fmt.Sprintf("%s == %d", liveField("Moves"), number))
	<-withinRateLimit
}
