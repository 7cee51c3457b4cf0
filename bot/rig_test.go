package bot_test

import (
	"context"
	"log/slog"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot"
	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/render"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

const left, up, down, right = "⬅️", "⬆️", "⬇️", "➡️"

// rig is the bot between a simulated Discord and a Redis of its own.
type rig struct {
	*simtest.Discord
	t      *testing.T
	redis  *redistest.Server
	proxy  *redistest.Proxy // the bot's way to Redis
	client redis.UniversalClient
	store  *storage.Store // the test's own way
	log    *expect.Log
	config bot.Config     // for the next start
	hook   redistest.Hook // wraps the round trips of the next start, if set
	stop   func()
}

// newRig sets all up but the bot. Its calendar begins on a Wednesday at noon, far from any deadline.
func newRig(t *testing.T, config simulator.Config) *rig {
	t.Helper()
	t.Parallel()
	offset := time.Until(time.Date(2027, time.January, 6, 12, 0, 0, 0, time.UTC))
	config.Now = func() time.Time { return time.Now().Add(offset) }
	r := &rig{t: t, Discord: simtest.Start(t, config), redis: redistest.Start(t), log: &expect.Log{}}
	r.proxy = redistest.StartProxy(t, r.redis.Addr())
	r.client = r.redis.Client(t)
	r.store = storage.New(r.client)
	r.config = bot.Config{Logger: slog.New(slog.NewTextHandler(r.log, nil)), Now: r.Now}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the bot logged:\n%s", r.log)
		}
	})
	return r
}

// startRig is a running bot on a Discord without rate limits.
func startRig(t *testing.T) *rig {
	t.Helper()
	r := newRig(t, simulator.Config{NoRateLimits: true})
	r.start()
	return r
}

// start runs the bot on the gateway, and waits until it is ready.
func (r *rig) start() {
	r.t.Helper()
	client, redisClient := r.discordClient(), r.proxy.Client(r.t)
	if r.hook != nil {
		redisClient.AddHook(r.hook)
	}
	gateway := discord.NewGateway(client, discord.GatewayOptions{IdentifyInterval: time.Millisecond, MinBackoff: 10 * time.Millisecond})
	r.stop = r.run(client, gateway, redisClient)
	r.AwaitReady()
}

func (r *rig) discordClient() *discord.Client {
	return discord.NewClient(discord.Options{APIURL: r.APIURL(), Token: r.Token(), Logger: r.config.Logger})
}

// run starts one process of the bot. It runs until stop is called, or the test ends.
func (r *rig) run(client *discord.Client, transport discord.Transport, redisClient redis.UniversalClient) (stop func()) {
	r.t.Helper()
	config := r.config
	config.Client, config.Transport, config.Store = client, transport, storage.New(redisClient)
	config.Application = expect.Must(client.Application(r.t.Context()))(r.t)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- bot.Run(ctx, config) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			r.t.Errorf("the bot ended with %v", err)
		}
		client.Close()
	})
	r.t.Cleanup(stop)
	return stop
}

func (r *rig) shutDown() {
	r.t.Helper()
	r.stop()
	r.Await("the gateway to close", func() bool { return r.Gateway().Stats().Open == 0 })
}

func (r *rig) restart() {
	r.t.Helper()
	r.shutDown()
	r.start()
}

// eventually waits for something that the simulator cannot announce.
func (r *rig) eventually(what string, done func() bool) {
	r.t.Helper()
	expect.Eventually(r.t, what, done)
}

func (r *rig) awaitLog(text string) {
	r.t.Helper()
	r.eventually("the log line "+text, func() bool { return strings.Contains(r.log.String(), text) })
}

func (r *rig) awaitTiles() { r.awaitLog("the tile emojis are ready") }

// inNewServer players a user in a new server that has the bot.
func (r *rig) inNewServer(p simtest.Player) simtest.Player {
	server := r.AddServer("Elsewhere")
	server.Join(p.User, simulator.Membership{})
	return p.In(server.AddChannel("general"))
}

func playerIDOf(p simtest.Player) match.PlayerID {
	playerID := match.PlayerID{User: match.UserID(p.User.ID), Scope: match.Scope{User: match.UserID(p.User.ID)}}
	if server := p.Channel.Server; server != nil {
		playerID.Scope = match.Scope{Server: match.ServerID(server.ID)}
	}
	return playerID
}

func (r *rig) snapshot(p simtest.Player) *storage.Snapshot {
	r.t.Helper()
	return expect.Must(r.store.Load(r.t.Context(), playerIDOf(p), storage.Prefetch{}, r.Now()))(r.t)
}

// stored is the player's latest game as Redis has it, with its log.
func (r *rig) stored(p simtest.Player) (match.Match, string) {
	r.t.Helper()
	snap := r.snapshot(p)
	m := expect.Must(snap.Match(r.t.Context(), snap.Player.Games[len(snap.Player.Games)-1].ID))(r.t)
	return m, expect.Must(snap.Log(r.t.Context(), &m))(r.t).String()
}

func (r *rig) game(p simtest.Player) engine.Game {
	r.t.Helper()
	m, _ := r.stored(p)
	return m.Game
}

// plant makes a position the player's unfinished solo game of its size, and opens it.
func (r *rig) plant(p simtest.Player, position string, score int, options ...string) simulator.Message {
	r.t.Helper()
	game := expect.Must(engine.NewGameFrom(engine.Seed{1}, expect.Must(engine.ParseBoard(position))(r.t)))(r.t)
	game.Score = score
	r.plantGame(p, game, nil)
	return p.Run(strings.Join(append([]string{"/2048 play size:" + strconv.Itoa(game.Board.Size())}, options...), " ")).Reply()
}

// plantGame stores a solo game after these moves, in place of any unfinished one of its size.
func (r *rig) plantGame(p simtest.Player, game engine.Game, moves []engine.Direction) {
	r.t.Helper()
	r.Advance(time.Millisecond) // later than any reset, and with an id of its own
	snap := r.snapshot(p)
	if open, ok := snap.Player.Unfinished(match.ModeSolo, game.Board.Size()); ok {
		old := expect.Must(snap.Match(r.t.Context(), open.ID))(r.t)
		old.Abandoned = true
		snap.Put(&old, nil)
	}
	m := match.New(match.GameRef{PlayerID: snap.PlayerID, ID: match.GameID(r.Now().UnixNano())}, match.ModeSolo, game, r.Now(), time.Time{})
	snap.Server.SetDay(&m)
	snap.Player.Name = p.User.Name
	snap.Put(&m, expect.Must(m.Play(moves))(r.t))
	if err := r.store.Commit(r.t.Context(), snap); err != nil {
		r.t.Fatal(err)
	}
}

// corner is a board of a size with these tiles at the start of its top row.
func corner(size int, tiles ...string) string {
	cells := slices.Concat(tiles, slices.Repeat([]string{"."}, size*size-len(tiles)))
	rows := make([]string, size)
	for i := range rows {
		rows[i] = strings.Join(cells[i*size:(i+1)*size], " ")
	}
	return strings.Join(rows, " / ")
}

// score gives the player a ranked score at a size, in a game that is left unfinished.
func (r *rig) score(p simtest.Player, size, points int) simulator.Message {
	r.t.Helper()
	return p.Click(r.plant(p, corner(size, "2", "2"), points-4), left).Reply()
}

// legal is the arrow of a move that changes the board that a message shows.
func (r *rig) legal(m simulator.Message) string {
	r.t.Helper()
	board := r.shown(m)
	for _, direction := range []engine.Direction{engine.Left, engine.Down, engine.Right, engine.Up} {
		if board.CanMove(direction) {
			return render.Arrow(direction)
		}
	}
	r.t.Fatalf("no move is left on %v", board)
	return ""
}

// step makes legal moves, one click each.
func (r *rig) step(p simtest.Player, m simulator.Message, moves int) simulator.Message {
	r.t.Helper()
	for range moves {
		m = p.Click(m, r.legal(m)).Reply()
	}
	return m
}

// finish plays the player's latest game to its end by typing.
func (r *rig) finish(p simtest.Player) simulator.Message {
	r.t.Helper()
	for {
		if m := p.Run("/2048 move moves:ldru*25").Reply(); r.shown(m).Stuck() {
			return m
		}
	}
}

var cellPattern = regexp.MustCompile(`<:t(\d+)\w*:\d+>|(\d+)|\.`)

// shown reads the board off a message, in emojis or in text.
func (r *rig) shown(m simulator.Message) engine.Board {
	r.t.Helper()
	var rows [][]int
	for line := range strings.Lines(strings.ReplaceAll(m.Content, "```", "")) {
		var row []int
		for _, cell := range cellPattern.FindAllStringSubmatch(line, -1) {
			value, _ := strconv.Atoi(cell[1] + cell[2]) // a dot is 0
			row = append(row, value)
		}
		if row != nil {
			rows = append(rows, row)
		}
	}
	board, err := engine.NewBoard(rows)
	if err != nil {
		r.t.Fatalf("no board in %q: %v", m.Text(), err)
	}
	return board
}

// awaitStored waits until a message shows the player's latest game as it is stored.
func (r *rig) awaitStored(p simtest.Player, m simulator.Message) simulator.Message {
	r.t.Helper()
	game := r.game(p)
	return r.AwaitMessage(m, func(m simulator.Message) bool {
		return r.shown(m) == game.Board && m.Field("Moves") == strconv.Itoa(game.Moves)
	})
}

func (r *rig) says(m simulator.Message, texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(m.Text(), text) {
			r.t.Errorf("no %q in:\n%s", text, m.Text())
		}
	}
}

func (r *rig) omits(m simulator.Message, texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(m.Text(), text) {
			r.t.Errorf("unwanted %q in:\n%s", text, m.Text())
		}
	}
}

// whispers checks that an interaction is answered by a new private message with these texts.
func (r *rig) whispers(in simtest.Interaction, texts ...string) simulator.Message {
	r.t.Helper()
	m := in.Notice()
	if !m.Private() {
		r.t.Errorf("not private:\n%s", m.Text())
	}
	r.says(m, texts...)
	return m
}

// buttons names a message's buttons, with a slash between rows.
func buttons(m simulator.Message) string {
	var rows []string
	for _, row := range m.Rows {
		var names []string
		for _, button := range row.Components {
			if button.Label != "" {
				names = append(names, button.Label)
			} else if button.Emoji != nil {
				names = append(names, button.Emoji.Name)
			}
		}
		rows = append(rows, strings.Join(names, " "))
	}
	return strings.Join(rows, " / ")
}
