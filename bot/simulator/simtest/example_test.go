package simtest_test

import (
	"context"
	"log/slog"
	"os"
	"strings"
	"testing"

	"twenty48/bot"
	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

func TestThePackagesExample(t *testing.T) {
	discord := simtest.Start(t, simulator.Config{})
	startBot(t, discord.APIURL(), discord.Token())
	discord.AwaitReady()

	ada := discord.Player("ada")
	board := ada.Run("/2048 play size:4").Reply()
	ada.Click(board, "⬅️").Reply()
	ada.Click(board, "➡️").Reply()
	discord.AwaitMessage(board, func(m simulator.Message) bool { return m.Content != board.Content })
}

func TestThePackageCommentShowsThatExample(t *testing.T) {
	tests := string(expect.Must(os.ReadFile("example_test.go"))(t))
	comment, _, _ := strings.Cut(string(expect.Must(os.ReadFile("simtest.go"))(t)), "package simtest")
	for line := range strings.Lines(comment) {
		if code, isCode := strings.CutPrefix(line, "//\t"); isCode && !strings.Contains(tests, code) {
			t.Errorf("no test runs %q", code)
		}
	}
}

func startBot(t *testing.T, apiURL, token string) {
	t.Helper()
	log := slog.New(slog.DiscardHandler)
	client := discord.NewClient(discord.Options{APIURL: apiURL, Token: token, Logger: log})
	config := bot.Config{
		Client: client, Application: expect.Must(client.Application(t.Context()))(t), Logger: log,
		Transport: discord.NewGateway(client, discord.GatewayOptions{}), Store: storage.New(redistest.Start(t).Client(t)),
	}
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- bot.Run(ctx, config) }()
	t.Cleanup(func() {
		stop()
		expect.Equal(t, "the bot's end", <-ended, nil)
		client.Close()
	})
}
