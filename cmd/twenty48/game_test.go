package main_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

var arrows = map[engine.Direction]string{engine.Left: "⬅️", engine.Up: "⬆️", engine.Down: "⬇️", engine.Right: "➡️"}

// game is a board on a message. It takes the seed from the store, and works out
// by the rules alone what the bot should show and keep.
type game struct {
	*host
	player  simtest.Player
	message simulator.Message
	store   *storage.Store
	want    engine.Game
}

func (h *host) newGame(player simtest.Player, size int) *game {
	h.t.Helper()
	return h.newGameOn(h.redis.Address, player, size)
}

func (h *host) newGameOn(redis redistest.Address, player simtest.Player, size int) *game {
	h.t.Helper()
	g := &game{host: h, player: player, store: storage.New(redis.Client(h.t))}
	g.message = player.Run(fmt.Sprint("/2048 play size:", size)).Reply()
	g.want = g.stored()
	g.verify()
	return g
}

// stored reads the player's latest game, and checks it against its own log.
func (g *game) stored() engine.Game {
	g.t.Helper()
	seat := match.PlayerID{User: match.UserID(g.player.User.ID)}
	if server := g.player.Channel.Server; server != nil {
		seat.Scope.Server = match.ServerID(server.ID)
	} else {
		seat.Scope.User = seat.User
	}
	ctx := g.t.Context()
	snapshot, err := g.store.Load(ctx, seat, storage.Prefetch{}, time.Now())
	g.must(err)
	latest, ok := snapshot.Player.Latest(func(match.Summary) bool { return true })
	if !ok {
		g.t.Fatalf("no game is stored; the bot said: %s", g.message.Text())
	}
	record, err := snapshot.Match(ctx, latest.ID)
	g.must(err)
	log, err := snapshot.Log(ctx, &record)
	g.must(err)
	opening, err := engine.NewGame(record.Game.Seed, record.Size())
	g.must(err)
	replayed, err := opening.Replay(log)
	g.must(err)
	if !sameGame(replayed, record.Game) {
		g.t.Fatalf("the log replays to %v, and the store has %v", replayed.Board, record.Game.Board)
	}
	return record.Game
}

func (h *host) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func sameGame(a, b engine.Game) bool {
	return a.Board == b.Board && a.Score == b.Score && a.Moves == b.Moves
}

// click presses an arrow that will move something, and does not wait.
func (g *game) click() simtest.Interaction {
	g.t.Helper()
	directions := engine.Directions()
	for i := range directions {
		direction := directions[(g.want.Moves+i)%len(directions)]
		if next, err := g.want.Play(direction); err == nil {
			g.want = next
			return g.player.Click(g.message, arrows[direction])
		}
	}
	g.t.Fatal("no move is left")
	return simtest.Interaction{}
}

func (g *game) move() {
	g.t.Helper()
	g.click().Answer()
	g.verify()
}

// verify waits for the message to show the wanted game, and checks the store.
func (g *game) verify() {
	g.t.Helper()
	g.message = g.discord.AwaitMessage(g.message, func(m simulator.Message) bool { return shows(m, g.want) })
	if stored := g.stored(); !sameGame(stored, g.want) {
		g.t.Fatalf("the store has %v after %d moves, want %v after %d", stored.Board, stored.Moves, g.want.Board, g.want.Moves)
	}
}

// A cell is an emoji whose name holds its value or, in a text board, a number or a dot.
var cell = regexp.MustCompile(`<:[a-z]+(\d+)\w*:\d+>|(\d+)|[.·]`)

func shows(m simulator.Message, game engine.Game) bool {
	var values []int
	for _, found := range cell.FindAllStringSubmatch(m.Content, -1) {
		value, _ := strconv.Atoi(found[1] + found[2])
		values = append(values, value)
	}
	number := func(field string) string { return strings.ReplaceAll(m.Field(field), ",", "") }
	scored := number("Score") == strconv.Itoa(game.Score) || strings.Contains(m.Text(), "Relay") // a runner's board has no score
	return slices.Equal(values, slices.Concat(game.Board.Rows()...)) && scored && number("Moves") == strconv.Itoa(game.Moves)
}
