package discord_test

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

// patience bounds every wait. Only a failing test sees its end.
const patience = 30 * time.Second

var playCommand = discord.Command{
	ApplicationCommand: discordgo.ApplicationCommand{Name: "play", Description: "Play"},
	Contexts:           []discord.Context{discord.ContextServer, discord.ContextBotDM, discord.ContextOtherDM},
	IntegrationTypes:   []discord.IntegrationType{discord.InstallServer, discord.InstallUser},
}

var quickGateway = discord.GatewayOptions{IdentifyInterval: time.Millisecond, MinBackoff: time.Millisecond, MaxBackoff: 20 * time.Millisecond}

// fixture is a client of a simulated Discord, with /play registered.
type fixture struct {
	*simtest.Discord
	t      *testing.T
	client *discord.Client
	app    discord.Application
	ada    simtest.Player
	events *recorder
	log    *logBuffer
}

func newFixture(t *testing.T, config simulator.Config) *fixture {
	t.Helper()
	if config.AnswerDeadline == 0 {
		config.AnswerDeadline = patience
	}
	f := &fixture{Discord: simtest.Start(t, config), t: t, events: newRecorder(), log: &logBuffer{}}
	f.ada = f.Player("ada")
	f.ada.User.InstallApp()
	f.client = discord.NewClient(discord.Options{APIURL: f.APIURL(), Token: f.Token(), Logger: f.log.logger()})
	t.Cleanup(func() {
		f.client.Close()
		if strings.Contains(f.log.String(), f.Token()) {
			t.Error("the log holds the bot token")
		}
		if t.Failed() {
			t.Log(f.log)
		}
	})
	var err error
	f.app, err = f.client.Application(t.Context())
	expect.NoError(t, err)
	expect.NoError(t, f.client.RegisterCommands(t.Context(), f.app, []discord.Command{playCommand}))
	return f
}

// connected is a fixture whose gateway is up.
func connected(t *testing.T, config simulator.Config) *fixture {
	t.Helper()
	f := newFixture(t, config)
	f.run(discord.NewGateway(f.client, quickGateway))
	receive(t, f.events.shards)
	return f
}

// running is a transport's Run in the background.
type running struct {
	stop   context.CancelFunc
	result chan error
}

func (f *fixture) run(transport discord.Transport) running {
	ctx, stop := context.WithCancel(context.Background())
	result, done := make(chan error, 1), make(chan struct{})
	go func() {
		defer close(done)
		result <- transport.Run(ctx, f.events)
	}()
	f.t.Cleanup(func() {
		stop()
		receive(f.t, done)
	})
	return running{stop, result}
}

// command returns both ends of a /play.
func (f *fixture) command(player simtest.Player) (simtest.Interaction, *discord.Interaction) {
	f.t.Helper()
	sent := player.Run("/play")
	return sent, receive(f.t, f.events.interactions)
}

// postBoard has Ada run /play, and answers with a public board.
func (f *fixture) postBoard() simulator.Message {
	f.t.Helper()
	sent, got := f.command(f.ada)
	expect.NoError(f.t, got.Responder.Reply(board("start")))
	return sent.Reply()
}

// click returns both ends of Ada's click on a board.
func (f *fixture) click(on simulator.Message) (simtest.Interaction, *discord.Interaction) {
	f.t.Helper()
	sent := f.ada.Click(on, "Go")
	return sent, receive(f.t, f.events.interactions)
}

// failNext gives the next calls on a route one fault each.
func (f *fixture) failNext(route simulator.Route, faults ...simulator.Fault) {
	var calls atomic.Int32
	f.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == route {
			if n := int(calls.Add(1)); n <= len(faults) {
				return faults[n-1]
			}
		}
		return simulator.Fault{}
	})
}

func (f *fixture) wantRoutes(sent simtest.Interaction, want ...simulator.Route) {
	f.t.Helper()
	f.AwaitIdle()
	var got []simulator.Route
	for _, call := range sent.Calls() {
		got = append(got, call.Route)
	}
	if !slices.Equal(got, want) {
		f.t.Errorf("calls = %q, want %q", got, want)
	}
}

func board(content string) *discord.Message {
	return &discord.Message{
		Content:    content,
		Embeds:     []*discordgo.MessageEmbed{{Title: "Card"}},
		Components: []discordgo.MessageComponent{discordgo.ActionsRow{Components: []discordgo.MessageComponent{discordgo.Button{Label: "Go", CustomID: "go"}}}},
	}
}

func text(content string, private bool) *discord.Message {
	message := &discord.Message{Content: content}
	if private {
		message.Flags = discordgo.MessageFlagsEphemeral
	}
	return message
}

// recorder is a handler that passes every event to the test.
type recorder struct {
	interactions chan *discord.Interaction
	reactions    chan discord.Reaction
	shards       chan readyShard
	servers      chan string // "+id" or "-id"
	available    chan discord.Server
	panicNext    atomic.Bool
}

type readyShard struct {
	discord.Shard
	serverIDs []string
}

func newRecorder() *recorder {
	const room = 256
	return &recorder{
		interactions: make(chan *discord.Interaction, room),
		reactions:    make(chan discord.Reaction, room),
		shards:       make(chan readyShard, room),
		servers:      make(chan string, room),
		available:    make(chan discord.Server, room),
	}
}

func (r *recorder) Interaction(i *discord.Interaction) {
	r.interactions <- i
	if r.panicNext.Swap(false) {
		panic("a bug in the handler")
	}
}

func (r *recorder) Reaction(reaction discord.Reaction)       { r.reactions <- reaction }
func (r *recorder) ShardReady(s discord.Shard, ids []string) { r.shards <- readyShard{s, ids} }

func (r *recorder) ServerJoined(s discord.Server) {
	r.servers <- "+" + s.ID
	r.available <- s
}

func (r *recorder) ServerLeft(id string) { r.servers <- "-" + id }

type logBuffer struct{ expect.Log }

func (l *logBuffer) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(l, &slog.HandlerOptions{Level: slog.LevelDebug}))
}

func (f *fixture) awaitLog(phrase string) {
	f.t.Helper()
	expect.Eventually(f.t, "the log to say "+phrase, func() bool { return strings.Contains(f.log.String(), phrase) })
}

func receive[T any](t *testing.T, channel <-chan T) T {
	t.Helper()
	select {
	case value := <-channel:
		return value
	case <-time.After(patience):
		t.Fatalf("gave up waiting on a %T", channel)
		panic("unreachable")
	}
}

// edit changes a message through its channel.
func (f *fixture) edit(ctx context.Context, channelID, messageID string, message *discord.Message) error {
	permit, err := f.client.AwaitEdit(ctx, channelID)
	if err == nil {
		_, err = permit.Edit(ctx, messageID, message)
	}
	return err
}
