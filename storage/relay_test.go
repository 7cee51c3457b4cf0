package storage_test

import (
	"errors"
	"time"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/puzzle"
	"twenty48/engine/relay"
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
	ada.puzzle(play.TodaysPuzzle).solve()
	tries := ada.puzzle(1)
	for range match.PuzzleTries {
		tries = ada.board(w.service.RetryPuzzle(w.ctx, ada.input(), tries.move(1).message()))
	}
	bob.puzzle(play.TodaysPuzzle).move(1)

	expect.Must(w.service.OpenRelay(w.ctx, ada.input()))(w)
	expect.NoError(w, w.service.SetRelayCard(w.ctx, scope, relay.Card{Place: match.Place{Channel: 90, Parent: 5}, Message: 91, Locale: "tr", Digest: 92}))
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
