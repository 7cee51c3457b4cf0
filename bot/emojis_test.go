package bot_test

import (
	"net/http"
	"strings"
	"testing"

	"twenty48/bot"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

func TestTilesFallBackToTextAndResumeUploading(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	const half = 11
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.CreateEmoji && len(r.Emojis()) == half {
			return simulator.Fault{Status: http.StatusBadRequest}
		}
		return simulator.Fault{}
	})
	r.start()
	r.awaitLog("cannot upload the tile emojis")
	ada := r.Player("ada")
	m := ada.Click(r.plant(ada, corner(4, ".", "1024", "16", "2"), 0), left).Reply()
	if strings.Contains(m.Content, ":") || strings.Count(m.Content, "[") != 1 {
		t.Errorf("want plain text with one tile marked, got:\n%s", m.Content)
	}
	lines := strings.Split(strings.Trim(m.Content, "`\n"), "\n")
	expect.Equal(t, "rows", len(lines), 4)
	for _, line := range lines {
		expect.Equal(t, "row width", len(line), len(lines[0]))
	}

	r.SetFaults(nil)
	before := len(r.Calls(simulator.CreateEmoji))
	r.restart()
	r.awaitTiles()
	expect.Equal(t, "uploads at the next start", len(r.Calls(simulator.CreateEmoji))-before, len(bot.EmojiNames())-half)
	r.says(r.step(ada, m, 1), "<:t1024:")
}
