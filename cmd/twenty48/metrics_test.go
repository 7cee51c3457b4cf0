package main_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"twenty48/engine/expect"
)

func TestMetricsCountPlayAndAreDocumented(t *testing.T) {
	h := newHost(t)
	bot := h.startBot(nil)
	game := h.newGame(h.discord.Player("ada"), 4)
	game.move()

	var metrics string
	bot.await("both answers are counted", func() bool {
		_, metrics = bot.get("/metrics")
		return regexp.MustCompile(`twenty48_discord_calls_total\{route="\w*callback",status="204"\} 2`).MatchString(metrics)
	})
	expect.Contains(t, metrics,
		`twenty48_discord_calls_total{route="get_application",status="200"} 1`,
		"twenty48_discord_connected 1", "twenty48_servers 1\n", "twenty48_build_info", "go_goroutines", "process_cpu_seconds_total")
	if strings.Contains(metrics, game.player.User.ID.String()) || strings.Contains(metrics, h.discord.Token()) {
		t.Error("the metrics name a user or the token")
	}

	h.discord.AddServer("second")
	bot.await("the new server is counted", func() bool {
		_, metrics = bot.get("/metrics")
		return strings.Contains(metrics, "twenty48_servers 2\n")
	})

	manual, err := os.ReadFile("../../docs/operations.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, metric := range regexp.MustCompile(`# TYPE (twenty48\w+)`).FindAllStringSubmatch(metrics, -1) {
		if !strings.Contains(string(manual), "`"+metric[1]+"`") {
			t.Errorf("docs/operations.md does not list %s", metric[1])
		}
	}
}
