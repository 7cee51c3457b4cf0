package announce_test

import (
	"context"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/discord"
	"twenty48/bot/internal/announce"
	"twenty48/bot/internal/edit"
	"twenty48/bot/play"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/render"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

const day = 24 * time.Hour

// world is one server whose results are posted. It begins on a Sunday at noon. Its ids are random,
// so any number of worlds can share a Redis.
type world struct {
	*simtest.Discord
	t         *testing.T
	address   redistest.Address
	client    redis.UniversalClient
	announcer *announce.Announcer // the test's own, which nothing befalls
	scope     match.Scope
	channel   *simulator.Channel
	role      *simulator.Role
	inputs    atomic.Uint64
}

func newWorld(t *testing.T, address redistest.Address) *world {
	sunday := time.Date(2027, time.January, 10, 12, 0, 0, 0, time.UTC)
	w := &world{t: t, address: address, client: address.Client(t)}
	w.Discord = simtest.Start(t, simulator.Config{NoRateLimits: true, Now: func() time.Time { return sunday }})
	w.announcer, w.scope = w.newAnnouncer(w.client), match.Scope{Server: match.ServerID(w.Server.ID)}
	w.channel, w.role = w.Server.AddChannel("results"), w.Server.AddRole("Champion", simulator.RoleTraits{})
	w.Server.BotRole().SetPermissions(simulator.ManageRoles)
	w.chooseChannel()
	w.runOnce()
	return w
}

func (w *world) newAnnouncer(client redis.UniversalClient) *announce.Announcer {
	log := slog.New(slog.DiscardHandler)
	h := &announce.Announcer{
		App: match.AppID(w.Bot().ID), Store: storage.New(client), Now: w.Now, Log: log, Tiles: func() render.Tiles { return nil },
		Client: discord.NewClient(discord.Options{APIURL: w.APIURL(), Token: w.Token(), Logger: log}),
	}
	h.Channels = edit.NewChannels(h.Client, w.Now)
	h.Play = play.New(h.Store, w.Now, play.Host{App: h.App, OnScheduled: h.OnScheduled})
	w.t.Cleanup(h.Client.Close)
	return h
}

// run starts a process, and returns how to stop it.
func (w *world) run(h *announce.Announcer) (stop func()) {
	ctx, cancel := context.WithCancel(w.t.Context())
	var running sync.WaitGroup
	running.Go(func() { h.Run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	w.t.Cleanup(stop)
	return stop
}

func (w *world) runOnce() { expect.NoError(w.t, w.announcer.RunServer(w.t.Context(), w.scope.Server)) }

func (w *world) chooseChannel() {
	expect.Must(w.announcer.Play.ChangeServer(w.t.Context(), w.scope, func(s *match.Server) {
		s.Results = match.Results{
			Channel: match.ChannelID(w.channel.ID), Chosen: match.InputID(w.inputs.Add(1)),
			Since: match.DayOf(w.Now()), Role: match.RoleID(w.role.ID),
		}
	}))(w.t)
}

func (w *world) input(p simtest.Player) play.Input {
	return play.Input{ID: match.InputID(w.inputs.Add(1)), Name: p.User.Name, PlayerID: match.PlayerID{Scope: w.scope, User: match.UserID(p.User.ID)}}
}

// score plays a game of a mode until it has points.
func (w *world) score(p simtest.Player, mode match.Mode) {
	ctx, service := w.t.Context(), w.announcer.Play
	if mode == match.ModeSolo {
		expect.Must(service.Open(ctx, w.input(p), play.OpenOptions{}))(w.t)
	} else {
		expect.Must(service.EnterContest(ctx, w.input(p), mode, 0))(w.t)
	}
	moves, err := engine.ParseMoves("ldru*5")
	expect.NoError(w.t, err)
	expect.Must(service.TypeMoves(ctx, w.input(p), moves))(w.t)
}

// idle reports whether nothing is due, and nothing is being done.
func (w *world) idle() bool {
	ctx, pipe := w.t.Context(), w.client.TxPipeline()
	due := pipe.ZCount(ctx, "t48:{servers}:due:"+w.Bot().ID.String(), "-inf", strconv.FormatInt(w.Now().UnixMilli(), 10))
	claimed := pipe.ZCard(ctx, "t48:{servers}:claimed:"+w.Bot().ID.String())
	expect.Must(pipe.Exec(ctx))(w.t)
	return due.Val()+claimed.Val() == 0
}

func (w *world) eventually(what string, done func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatal("gave up waiting for " + what)
		}
	}
}

func (w *world) pass(d time.Duration) {
	w.t.Helper()
	w.Advance(d)
	w.eventually("all that is due to be done", w.idle)
}

// headings names the channel's posts in order.
func (w *world) headings() string {
	var headings []string
	for _, post := range w.channel.Posts() {
		switch {
		case len(post.Embeds) == 0:
			headings = append(headings, post.Content)
		case strings.HasPrefix(post.Embeds[0].Title, "🧩"):
			headings = append(headings, "morning")
		default:
			headings = append(headings, post.Embeds[0].Title)
		}
	}
	return strings.Join(headings, " | ")
}

func (w *world) holders() (names string) {
	for _, holder := range w.role.Holders() {
		names += holder.Name
	}
	return names
}
