package bot_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"twenty48/bot/simulator"
	"twenty48/engine"
	"twenty48/engine/expect"
)

func TestTheSpokenThemeSaysOnlyWhatHappened(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 settings theme:spoken").Reply()
	m := ada.Click(r.plant(ada, "2 2 4 8 / 8 16 32 64 / 64 128 256 512 / . . . .", 0), "Left").Reply()
	r.says(m, "Moved left.")
	m = ada.Click(m, "Fast-forward").Reply()
	r.says(m, "Nothing moved.")
	asked := ada.Click(m, "New").Reply()
	if !strings.HasPrefix(asked.Content, "End this game?") {
		t.Errorf("the question does not come first:\n%s", asked.Content)
	}
	for _, later := range []simulator.Message{m, asked, ada.Click(asked, "Keep playing").Reply(), ada.Run("/2048 play").Reply()} {
		r.omits(later, "Moved ")
	}
}

func TestTheTextThemeFitsAPhone(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 settings theme:text").Reply()
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		for _, tiles := range [][]string{{"512", "2"}, {"16384", "1024"}, {"131072", "65536"}} {
			for line := range strings.SplitSeq(r.plant(ada, corner(size, tiles...), 0).Content, "\n") {
				if utf8.RuneCountInString(line) > 32 {
					t.Errorf("size %d: %q is too wide", size, line)
				}
			}
		}
	}
	r.says(r.plant(ada, corner(4, "16384"), 0), "16384")
	r.says(r.plant(ada, corner(8, "131072", "16384", "512"), 0), "2¹⁷ 16k 512   .")
}

func TestEverySizeFitsWithItsLargestTile(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	largest := strconv.Itoa(engine.LargestTile.Value())
	for _, theme := range []string{"tiles", "text", "spoken"} {
		ada.Run("/2048 settings theme:" + theme).Reply()
		for size := engine.MinSize; size <= engine.MaxSize; size++ {
			m := r.plant(ada, corner(size, slices.Repeat([]string{largest}, size*size)...), 20_000_000)
			label := largest
			if theme == "text" && size > 4 {
				label = "2¹⁹" // in full, the row would not fit a phone
			}
			expect.Equal(t, theme+" tiles", strings.Count(m.Content, label), size*size)
			expect.Equal(t, theme+" as emojis", strings.Contains(m.Content, "<:"), theme == "tiles")
			if length := utf8.RuneCountInString(m.Content); length > 2000 {
				t.Errorf("%s at size %d takes %d characters", theme, size, length)
			}
		}
	}
}

func TestAScreenReaderCanSpeakTheBoard(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	ada.Run("/2048 settings theme:spoken").Reply()
	m := ada.Click(r.plant(ada, corner(4, "2", "2"), 0), left).Reply()
	game := r.game(ada)
	spawn := game.Last.Spawn
	r.says(m, "Moved left. Merged 2 and 2 into 4, for 4 points.", "Row 1: 4, ", "Row 4: ", "empty",
		fmt.Sprintf("New %d at row %d, column %d.", game.Board.At(spawn).Value(), spawn.Row+1, spawn.Column+1))
	r.omits(m, "<:", "```")
	expect.Equal(t, "buttons", buttons(m), "Undo Up Fast-forward / Left Down Right / Hint New")

	m = r.plant(ada, "2 2 2 2 / 8 8 . . / . . . . / . . . .", 0)
	r.says(m, "Row 2: 8, 8, empty, empty.", "Row 3: all empty.")
	r.says(ada.Click(m, up).Reply(), "Nothing moved.")
	r.says(ada.Click(m, right).Reply(), "Merged 8 and 8 into 16; 2 and 2 into 4 in 2 places, for 24 points.")
}
