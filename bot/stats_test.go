package bot_test

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"twenty48/engine/expect"
)

func TestATwoMoveGameLeavesTheChartAlone(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plantFinished(ada, 4)
	r.plantFinished(ada, 4)
	short := r.step(ada, ada.Run("/2048 play size:5").Reply(), 2)
	ada.Click(ada.Click(short, "New").Reply(), "Start over").Reply()
	stats := ada.Run("/2048 stats").Reply()
	r.says(stats, "2 recent 4×4 games")
	expect.Equal(t, "the alt text lists both scores", strings.Count(stats.Attachments[0].Description, ";"), 1)
}

func TestStatsCountPracticeGamesOfEverySize(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plant(ada, lastMove, 5000)
	ada.Click(r.hint(ada), left).Reply()
	r.plant(ada, corner(3, "2", "2"), 100)
	ada.Click(r.hint(ada), left).Reply()
	stats := ada.Run("/2048 stats").Reply()
	r.says(stats, "2 recent practice games")
	r.omits(stats, "ranked", "5,016")
}

func TestStatsLeadWithTheProudestFeatAndLeaveOutZeros(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.says(ada.Run("/2048 stats").Reply(), "No games yet")

	r.score(bob, 4, 9000)
	ada.Click(r.plant(ada, corner(4, "1024", "1024"), 1000), left).Answer()
	r.score(ada, 4, 100)
	r.score(ada, 5, 300)
	r.step(ada, ada.Run("/2048 daily").Reply(), 1)
	stats := bob.Run("/2048 stats user:@ada").Reply()
	expect.Equal(t, "the title", stats.Embeds[0].Title, "⭐ Made 2048 in 1 game")
	expect.Equal(t, "the rest", stats.Embeds[0].Description, "🔥 1-day daily streak\n🎮 4 ranked games")
	expect.Equal(t, "her records", stats.Field("Best scores"), "🥈 4×4 · **3,048** · tile 2048\n🥇 5×5 · **300** · tile 4")
	for _, picture := range stats.Attachments {
		expect.Must(png.Decode(bytes.NewReader(picture.Data)))(t)
	}
}
