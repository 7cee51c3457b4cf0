package main_test

import (
	"bytes"
	"io/fs"
	"os"
	"regexp"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/storage/redistest"
)

// onDisk reports whether any file of the host's Redis holds a text.
func (h *host) onDisk(text string) (found bool) {
	dir := os.DirFS(h.redis.Dir())
	_ = fs.WalkDir(dir, ".", func(path string, _ fs.DirEntry, _ error) error {
		data, _ := fs.ReadFile(dir, path) // a rewrite may have removed it
		found = found || bytes.Contains(data, []byte(text))
		return nil
	})
	return found
}

func TestUnderComposeAForgottenNameSoonLeavesTheDisk(t *testing.T) {
	const name, moves = "wilhelmina", 400
	compose, err := os.ReadFile("../../docker-compose.yml")
	if err != nil {
		t.Fatal(err)
	}
	config := []string{"rdbcompression no"} // so that a name cannot hide
	for _, flag := range regexp.MustCompile(`--([a-z-]+ \S+)`).FindAllSubmatch(compose, -1) {
		config = append(config, string(flag[1]))
	}
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t, config...))
	bot := h.startBot(nil)
	leaver := h.discord.Player(name)
	h.newGame(leaver, 4).move()
	bot.await("the name is on disk", func() bool { return h.onDisk(name) })
	leaver.Click(leaver.Run("/2048 forget").Reply(), "Delete").Reply()

	game := h.newGame(h.discord.Player("ada"), 8)
	for range moves {
		game.move()
	}
	bot.await("the name has left the disk", func() bool { return !h.onDisk(name) })
}
