package main_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"twenty48/bot/simulator/chat/chattest"
	"twenty48/cmd/internal/simplayer"
	"twenty48/cmd/twenty48/internal/settings"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/puzzle"
)

var remakePicture = flag.Bool("picture", false, "play a long game in TestDemoPicture, and save docs/demo.png")

// The picture is three phone screens side by side, at twice their size.
const screenWidth, screenHeight, screenGap, density = 360, 640, 12, 2

// doubleClickTime is a little longer than the bot ignores a button that has just appeared.
const doubleClickTime = 600 * time.Millisecond

var arrowKeys = map[engine.Direction]string{
	engine.Left: kb.ArrowLeft, engine.Up: kb.ArrowUp, engine.Down: kb.ArrowDown, engine.Right: kb.ArrowRight,
}

// TestDemoPicture stages the README's picture: a shared puzzle, the relay and a game of one's own.
// Without -picture it plays a few moves only, which keeps the scenes working.
func TestDemoPicture(t *testing.T) {
	turns, moves, path := 1, 3, filepath.Join(t.TempDir(), "demo.png")
	if *remakePicture {
		// The tiles of the long game then add up to nearly 1024, so its board has most of the colours.
		turns, moves, path = 19, 460, "../../docs/demo.png"
	}
	b := chattest.Launch(t)
	b.Resize(900, 700, 1, "dark")
	b.Open(demoAddress(launchDemo(t, nil)))
	picture := image.NewRGBA(image.Rect(0, 0, density*(3*screenWidth+2*screenGap), density*screenHeight))
	addScreen := func(place int) {
		b.Resize(screenWidth, screenHeight, density, "dark")
		b.Eval(`document.getElementById("scroller").scrollTop = 1e9`)
		b.Screenshot(path)
		file, _ := os.ReadFile(path) // decoding fails if this did
		screen, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		draw.Draw(picture, screen.Bounds().Add(image.Pt(place*density*(screenWidth+screenGap), 0)), screen, image.Point{}, draw.Src)
		b.Resize(900, 700, 1, "dark")
	}

	const number = 4
	startBoard(b, "Chloe", fmt.Sprint("/2048 puzzle number:", number))
	for _, move := range puzzle.Numbered(number).Solution() {
		const grid = `document.querySelector("article:last-child .content").innerHTML`
		before := b.Eval(grid)
		b.Keys(arrowKeys[move])
		b.AwaitTrue(fmt.Sprintf("%s !== %q", grid, before))
	}
	b.Await(chattest.Last, "Solved")
	time.Sleep(doubleClickTime)
	b.Click(chattest.Last+" button", "Share")
	b.Await(chattest.Last+" button", "Solve")
	b.Become("Ada")
	addScreen(0)

	b.Visit("games")
	b.Command("/2048 relay")
	members := []string{"Bashir", "Chloe", "Dev", "Ada"}
	for turn := range turns {
		b.Become(members[turn%len(members)])
		b.Click("button", "Take a turn")
		b.Await(chattest.Last+".live", "0/20 moves")
		for move := range match.ModeRelay.Policy().Cap - 1 {
			playWell(t, b, move+1)
		}
		b.Keys(arrowKeys[goodMove(t, b)])
		b.Await(chattest.Last+" [aria-disabled=true]", "")
	}
	b.Command("/2048 relay")
	addScreen(1)

	b.Visit("lounge")
	startBoard(b, "Ada", "/2048 play")
	for move := range moves {
		playWell(t, b, move+1)
	}
	addScreen(2)

	var file bytes.Buffer
	if err := errors.Join(png.Encode(&file, picture), os.WriteFile(path, file.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// goodMove reads the board off the page, and returns a move that keeps the top tile in its corner.
func goodMove(t *testing.T, b *chattest.Browser) engine.Direction {
	t.Helper()
	rows := b.Eval(`[...document.querySelectorAll(".live .content img")]
		.map((tile, i) => (i > 0 && i % 4 === 0 ? "/ " : "") + tile.alt.match(/\d+/)).join(" ")`)
	board, err := engine.ParseBoard(strings.ReplaceAll(" "+rows, " 0", " ."))
	if err != nil {
		t.Fatal(err)
	}
	return simplayer.SnakeMove(board, 3)
}

// playWell presses a good move, and waits until the board shows it.
func playWell(t *testing.T, b *chattest.Browser, number int) {
	t.Helper()
	move := goodMove(t, b)
	withinRateLimit := time.After(time.Second / settings.DefaultUserRateLimit)
	b.Keys(arrowKeys[move])
	b.AwaitTrue(fmt.Sprintf("%s == %d", liveMoves, number))
	<-withinRateLimit
}
