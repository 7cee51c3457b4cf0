package storage_test

import (
	"errors"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/puzzle"
	"twenty48/engine/relay"
	"twenty48/storage/internal/keys"
	"twenty48/storage/redistest"
)

func (p player) puzzle(number int) *board {
	p.w.Helper()
	return p.board(p.w.service.Puzzle(p.w.ctx, p.input(), number))
}

func (b *board) solve() *board {
	w := b.owner.w
	w.Helper()
	b.Match = expect.Must(w.service.TypeMoves(w.ctx, b.owner.input(), puzzle.Numbered(match.PuzzleNumber(b.Day())).Solution()))(w).Match
	return b
}

func (p player) turn() *board {
	p.w.Helper()
	return p.board(p.w.service.TakeTurn(p.w.ctx, p.input()))
}

func (w *world) relay(scope match.Scope) *relay.Relay {
	w.Helper()
	state, _, err := w.replica.Relay(w.ctx, scope)
	expect.NoError(w, err)
	return state
}

// turnMoves is the length of a turn. The first of a relay cannot make a 64, and so is always kept.
var turnMoves = match.ModeRelay.Policy().Cap

// playPuzzlesAndRelays leaves every result of a puzzle, a relay that was won, and one with a turn under way.
func (w *world) playPuzzlesAndRelays(scope match.Scope) {
	ada, bob := w.player(1).in(scope), w.player(2).in(scope)
	ada.puzzle(0).solve()
	tries := ada.puzzle(1)
	for range match.PuzzleTries {
		tries = ada.board(w.service.RetryPuzzle(w.ctx, ada.input(), tries.move(1).message(), true))
	}
	bob.puzzle(0).move(1)

	expect.Must(w.service.OpenRelay(w.ctx, ada.input()))(w)
	expect.Must(w.service.SetRelayCard(w.ctx, scope, relay.Card{Place: match.Place{Channel: 90, Parent: 5}, Message: 91, Locale: "tr", Digest: 92}))(w)
	expect.NoError(w, w.service.ChangeRelay(w.ctx, scope, func(r *relay.Relay) {
		r.Opening = expect.Must(engine.ParseBoard("1024 1024 . . / . . . . / . . . . / . . . ."))(w)
	}))
	bob.turn().move(1)
	ada.turn().move(turnMoves)
	bob.turn().move(2)
}

func oneOfFiftyGetsTheTurn(w *world) {
	errs := w.atOnce(50, func(i int, service *play.Service) error {
		return expect.ErrorOf(service.TakeTurn(w.ctx, w.player(1+i).input()))
	})
	var holders []match.UserID
	for i, err := range errs {
		if err == nil {
			holders = append(holders, w.player(1+i).User)
		} else if wait, ok := errors.AsType[*relay.WaitError](err); !ok || wait.Why != relay.BoardHeld {
			w.Errorf("member %d: %v", i, err)
		}
	}
	expect.Equal(w, "who got a board", holders, []match.UserID{w.relay(club).Holder.User})
}

func aTurnIsAppliedOnce(w *world) {
	ada, bob := w.player(1), w.player(2)
	var b *board
	w.mishaps.during(w, mishap{loseReply: true}, func() { b = ada.turn() })
	b.move(turnMoves - 1)
	w.mishaps.during(w, mishap{loseReply: true}, func() { b.move(1) })
	state := w.relay(club)
	expect.Equal(w, "turns, kept turns and position", []any{state.Turns, len(state.Kept), state.Board()}, []any{1, 1, b.Game.Board})

	// Ten readers find one turn overdue, while its runner's late moves arrive.
	b = bob.turn().move(1)
	w.wait(2 * time.Minute)
	for _, err := range w.atOnce(10, func(i int, service *play.Service) error {
		if direction, _ := b.nextMove(); i < 4 {
			return expect.ErrorOf(service.Move(w.ctx, bob.input(), b.message(), direction))
		}
		_, _, err := service.Relay(w.ctx, club)
		return err
	}) {
		expect.NoError(w, err)
	}
	state = w.relay(club)
	expect.Equal(w, "turns and position", []any{state.Turns, state.Board(), b.stored().Game.Moves}, []any{2, b.Game.Board, 1})
	expect.Equal(w, "moves of the kept turns", len(expect.Must(state.Moves())(w)), turnMoves+1)
	expect.Equal(w, "the runners' turns", []int{ada.stats().Relay.Turns, bob.stats().Relay.Turns}, []int{1, 1})
}

func puzzlesAndRelaysAreForgottenAndDeleted(w *world) {
	w.playPuzzlesAndRelays(club)
	bob := w.player(2)
	held := bob.export().Scopes[0]
	expect.Equal(w, "his export", []any{held.Relay, len(held.RelayTurns), len(held.Player.Puzzles.Marks) > 0}, []any{relay.Record{Turns: 1, Wins: 1}, 1, true})

	expect.NoError(w, w.service.Forget(w.ctx, bob.User))
	expect.Equal(w, "keys with a trace of him", w.mentions(bob.traces()...), nil)
	state := w.relay(club)
	expect.Equal(w, "his moves and the holder", []any{len(expect.Must(state.Won.Moves())(w)), state.Holder}, []any{1, relay.Holder{}})

	expect.NoError(w, w.store.DeleteServer(w.ctx, theApp, club.Server, w.now()))
	expect.Equal(w, "keys of the server", w.mentions(scopeKey(club, "")), nil)
}

// relayWorld has a relay in which members 1 and 2 have each run a kept turn.
func relayWorld(t *testing.T) *world {
	t.Parallel()
	w := newWorld(t, oneMaster(t, redistest.StartReal(t).Address))
	for n := range 2 {
		w.player(n + 1).turn().move(1)
		w.wait(2 * time.Minute)
	}
	expect.Equal(w, "runners", w.relay(club).Runners(), []match.UserID{w.player(1).User, w.player(2).User})
	return w
}

func TestABlockedRunnerIsNoLongerNamed(t *testing.T) {
	w := relayWorld(t)
	ada, bob := w.player(1), w.player(2)
	expect.NoError(w, w.service.Block(w.ctx, ada.input()))
	state := w.relay(club)
	expect.Equal(w, "runners and kept turns", []any{state.Runners(), len(state.Kept)}, []any{[]match.UserID{bob.User}, 2})
	expect.Equal(w, "names", state.Names, map[match.UserID]string{bob.User: bob.name})

	expect.Must(w.service.Unblock(w.ctx, ada.PlayerID))(w)
	expect.Equal(w, "runners once the block is lifted", w.relay(club).Runners(), []match.UserID{bob.User})
}

func TestAFullResetStartsTheRelayOverOnce(t *testing.T) {
	w := relayWorld(t)
	expect.NoError(w, w.service.Reset(w.ctx, club, match.AllSizes))
	state := w.relay(club)
	expect.Equal(w, "turns, kept turns and empty cells", []int{state.Turns, len(state.Kept), state.Board().Empties()}, []int{0, 0, 14})
	for range 5 {
		expect.Equal(w, "the opening at the next read", w.relay(club).Opening, state.Opening)
	}
}

func TestOneDamagedRunnerDoesNotStopTheRelay(t *testing.T) {
	field := func(name func(*board) string) func(*world, *board) error {
		return func(w *world, b *board) error {
			return w.client.HSet(w.ctx, keys.Player(b.PlayerID), name(b), "junk").Err()
		}
	}
	for what, damage := range map[string]func(*world, *board) error{
		"record":   field(func(*board) string { return keys.RecordField }),
		"game":     field(func(b *board) string { return keys.GameField(b.ID) }),
		"turns":    field(func(*board) string { return keys.RelayTurnsField }),
		"wins":     field(func(*board) string { return keys.RelayWinsField }),
		"log":      func(w *world, b *board) error { return w.client.Del(w.ctx, b.logKey()).Err() },
		"key type": func(w *world, b *board) error { return w.client.Set(w.ctx, keys.Player(b.PlayerID), "junk", 0).Err() },
	} {
		t.Run(what, func(t *testing.T) {
			w := relayWorld(t)
			bob := w.player(2)
			expect.NoError(w, damage(w, w.player(1).turn().move(1)))
			w.wait(2 * time.Minute)
			expect.Equal(w, "holder", w.relay(club).Holder, relay.Holder{})

			w.wait(day)
			expect.NoError(w, w.service.ChangeRelay(w.ctx, club, func(r *relay.Relay) {
				r.Kept[len(r.Kept)-1].End = expect.Must(engine.ParseBoard("1024 1024 . . / . . . . / . . . . / . . . ."))(w)
			}))
			expect.Must(w.service.Move(w.ctx, bob.input(), bob.turn().message(), engine.Left))(w)
			expect.Equal(w, "won, and his record", []any{w.relay(club).JustWon(), bob.stats().Relay}, []any{true, relay.Record{Turns: 2, Wins: 1}})
		})
	}
}
