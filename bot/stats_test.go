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
	short := r.step(ada, ada.Run("/2048 play size:5").Reply(), 2)
	ada.Click(ada.Click(short, "New").Reply(), "Start over").Reply()
	r.says(ada.Run("/2048 stats").Reply(), "1 recent 4×4 game")
}

func TestStatsKeepPracticeApart(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.plant(ada, lastMove, 5000)
	ada.Run("/2048 hint").Reply()
	ada.Click(m, left).Reply()
	stats := ada.Run("/2048 stats").Reply()
	expect.Equal(t, "games, charts", stats.Field("Games")+strings.Repeat(" chart", len(stats.Attachments)), "0")
	r.says(stats, "ranked play", "unranked, up to 5,016")

	ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	stats = ada.Run("/2048 stats").Reply()
	r.says(stats, "Ranked scores of 1 recent 4×4 game, the latest 116")
	expect.Equal(t, "alt text", stats.Attachments[0].Description, "A bar chart of ranked scores, oldest first: 116.")
}

func TestStatsSumUpAPlayer(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	empty := ada.Run("/2048 stats").Reply()
	expect.Equal(t, "a newcomer's games", empty.Field("Games"), "0")
	expect.Equal(t, "a newcomer's charts", len(empty.Attachments), 0)

	r.score(bob, 4, 9000)
	ada.Click(r.plant(ada, corner(4, "1024", "1024"), 1000), left).Answer()
	r.score(ada, 4, 100)
	r.score(ada, 5, 300)
	r.step(ada, ada.Run("/2048 daily").Reply(), 1)
	stats := bob.Run("/2048 stats user:@ada").Reply()
	for name, want := range map[string]string{
		"Games": "4", "Wins": "1", "Top tile": "2048", "Daily streak": "1 day", "Duels": "0 won, 0 lost, 0 drawn",
		"Bests": "4×4 · **3,048** · tile 2048 · rank #2\n5×5 · **300** · tile 4 · rank #1",
	} {
		expect.Equal(t, name, stats.Field(name), want)
	}
	expect.Must(png.Decode(bytes.NewReader(stats.Attachments[0].Data)))(t)
}
