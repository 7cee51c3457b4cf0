package storage_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
	"twenty48/storage/redisconn"
)

const (
	day = 24 * time.Hour
	// patience bounds a scenario. Only a failing one sees its end.
	patience = 2 * time.Minute
)

var (
	wednesdayNoon = time.Date(2030, time.January, 2, 12, 0, 0, 0, time.UTC)

	club  = match.Scope{Server: 900000000000000001}
	guild = match.Scope{Server: 900000000000000002}
)

// world is an empty Redis and a clock, with two replicas of the service on them.
type world struct {
	*testing.T
	deployment
	ctx     context.Context
	client  redis.UniversalClient
	store   *storage.Store
	service *play.Service
	// mishaps affect only service, so replica can act in the middle of one.
	mishaps *mishaps
	replica *play.Service

	elapsed, inputs atomic.Int64
}

func newWorld(t *testing.T, d deployment) *world {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	w := &world{T: t, deployment: d, ctx: ctx, client: d.connect(t), mishaps: &mishaps{}}
	w.flush()
	unlucky := d.connect(t)
	unlucky.AddHook(w.mishaps)
	w.store = newStore(w.client)
	w.service, w.replica = play.New(newStore(unlucky), w.now, play.Host{}), play.New(w.store, w.now, play.Host{})
	return w
}

// newStore unwraps a connection as the bot does, since a store goes by the kind of its client.
func newStore(client redis.UniversalClient) *storage.Store {
	if conn, ok := client.(*redisconn.Conn); ok {
		client = conn.UniversalClient
	}
	return storage.New(client)
}

func (w *world) now() time.Time       { return wednesdayNoon.Add(time.Duration(w.elapsed.Load())) }
func (w *world) wait(d time.Duration) { w.elapsed.Add(int64(d)) }

// atOnce runs n calls together, spread over both replicas, and returns their errors.
func (w *world) atOnce(n int, call func(i int, service *play.Service) error) []error {
	errs, start := make([]error, n), make(chan struct{})
	var calls sync.WaitGroup
	for i := range n {
		calls.Go(func() {
			<-start
			errs[i] = call(i, []*play.Service{w.service, w.replica}[i%2])
		})
	}
	close(start)
	calls.Wait()
	return errs
}

// player is a user in one scope.
type player struct {
	w *world
	match.PlayerID
	name string
}

// player players a user in the club. Ids and names are long enough not to turn up in a seed by chance.
func (w *world) player(n int) player {
	user := match.UserID(700000000000000000 + 1000003*n)
	return player{w: w, PlayerID: match.PlayerID{Scope: club, User: user}, name: fmt.Sprintf("Zoë no. %03d", n)}
}

func (p player) in(scope match.Scope) player {
	p.Scope = scope
	return p
}

func (p player) inDM() player { return p.in(match.Scope{User: p.User}) }

func (p player) input() play.Input {
	return play.Input{PlayerID: p.PlayerID, Name: p.name, ID: match.InputID(800000000000000000 + p.w.inputs.Add(1))}
}

func (p player) open(size int) *board {
	p.w.Helper()
	return p.board(p.w.service.Open(p.w.ctx, p.input(), play.OpenOptions{Size: size}))
}

func (p player) daily() *board {
	p.w.Helper()
	return p.board(p.w.service.EnterContest(p.w.ctx, p.input(), match.ModeDaily, 0))
}

// openFixed begins a solo game on a fixed seed, so that equal play gives equal scores.
func (p player) openFixed(size int) *board {
	p.w.Helper()
	return p.openAt(expect.Must(engine.NewGame(engine.Seed{1}, size))(p.w))
}

func (p player) openAt(game engine.Game) *board {
	w := p.w
	w.Helper()
	snap := expect.Must(w.store.Load(w.ctx, p.PlayerID, storage.Prefetch{}, w.now()))(w)
	m := match.New(match.GameRef{PlayerID: p.PlayerID, ID: match.GameID(p.input().ID)}, match.ModeSolo, game, w.now(), time.Time{})
	snap.Put(&m, nil)
	expect.NoError(w, w.store.Commit(w.ctx, snap))
	return p.open(m.Size())
}

func (p player) invite(opponent player) match.Duel {
	p.w.Helper()
	return expect.Must(p.w.service.Invite(p.w.ctx, p.input(), match.Duellist{User: opponent.User, Name: opponent.name}, 3))(p.w)
}

// duel has an invitation accepted, and opens the boards of both sides.
func (p player) duel(opponent player) (own, theirs *board) {
	w := p.w
	w.Helper()
	duel := expect.Must(w.service.AnswerDuel(w.ctx, opponent.input(), p.invite(opponent).ID, true))(w)
	return p.board(w.service.PlayDuel(w.ctx, p.input(), duel)), opponent.board(w.service.PlayDuel(w.ctx, opponent.input(), duel))
}

func (p player) page(period match.Period, size, number int) match.Page {
	p.w.Helper()
	return expect.Must(p.w.service.Leaderboard(p.w.ctx, p.input(), period, size, number))(p.w)
}

// listed is the player's score on a leaderboard, or 0.
func (p player) listed(period match.Period, size int) int {
	p.w.Helper()
	return p.page(period, size, 0).Own.Score
}

func (p player) stats() report.Stats {
	p.w.Helper()
	return expect.Must(p.w.service.Stats(p.w.ctx, p.PlayerID))(p.w)
}

func (p player) export() report.UserData {
	p.w.Helper()
	return expect.Must(p.w.service.Export(p.w.ctx, p.User))(p.w)
}

// board is a game as its player last saw it.
type board struct {
	owner player
	match.Match
	view match.View
}

func (p player) board(outcome report.Outcome, err error) *board {
	p.w.Helper()
	expect.NoError(p.w, err)
	return &board{owner: p, Match: outcome.Match, view: outcome.View}
}

func (b *board) message() play.Board { return play.Board{Game: b.ID, View: b.view} }

// nextMove is a direction that moves something, with the game that the rules make of it.
func (b *board) nextMove() (engine.Direction, engine.Game) {
	directions := engine.Directions()
	for i := range directions {
		direction := directions[(b.Game.Moves+i)%len(directions)]
		if next, err := b.Game.Play(direction); err == nil {
			return direction, next
		}
	}
	return engine.Left, b.Game
}

func (b *board) tryMove(service *play.Service) error {
	direction, want := b.nextMove()
	outcome, err := service.Move(b.owner.w.ctx, b.owner.input(), b.message(), direction)
	if err != nil {
		return err
	}
	if b.Match = outcome.Match; b.Game != want {
		return fmt.Errorf("%v led to %v after %d actions, want %v after %d", direction, b.Game.Board, b.Game.Actions, want.Board, want.Actions)
	}
	return nil
}

func (b *board) move(times int) *board {
	b.owner.w.Helper()
	for range times {
		expect.NoError(b.owner.w, b.tryMove(b.owner.w.service))
	}
	return b
}

// moveUntil stops before the first move that leads to a game which enough accepts.
func (b *board) moveUntil(enough func(next engine.Game) bool) *board {
	b.owner.w.Helper()
	for _, next := b.nextMove(); !enough(next) && !b.Finished(); _, next = b.nextMove() {
		b.move(1)
	}
	return b
}

func (b *board) moveToBrinkOfScoring() *board {
	b.owner.w.Helper()
	return b.moveUntil(func(next engine.Game) bool { return next.Score > b.Game.Score })
}

// score plays up to and including the next merge.
func (b *board) score() *board {
	b.owner.w.Helper()
	return b.moveToBrinkOfScoring().move(1)
}

func (b *board) finish() *board {
	b.owner.w.Helper()
	return b.moveUntil(engine.Game.Over).move(1)
}

func (b *board) undo() *board {
	w := b.owner.w
	w.Helper()
	b.Match = expect.Must(w.service.Undo(w.ctx, b.owner.input(), b.message(), true))(w).Match
	return b
}

func (b *board) restart() *board {
	w := b.owner.w
	w.Helper()
	return b.owner.board(w.service.Restart(w.ctx, b.owner.input(), b.message(), true))
}

func (b *board) stored() match.Match {
	w := b.owner.w
	w.Helper()
	snap := expect.Must(w.store.Load(w.ctx, b.PlayerID, storage.Prefetch{}, w.now()))(w)
	return expect.Must(snap.Match(w.ctx, b.ID))(w)
}

func (b *board) wantStored() {
	b.owner.w.Helper()
	expect.Equal(b.owner.w, "the stored game", b.stored(), b.Match)
}
