package play_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
)

func (w *world) relay() *match.Relay {
	w.Helper()
	relay, _, err := w.Relay(w.Context(), club)
	w.must(err)
	return relay
}

// relayAt starts the relay with one kept turn, by a forgotten runner, that ends at a position.
func (w *world) relayAt(position string) {
	w.Helper()
	got(w.OpenRelay(w.Context(), w.by(ada)))(w)
	w.must(w.ChangeRelay(w.Context(), club, func(r *match.Relay) {
		r.Legs, r.Turns = []match.Leg{{End: got(engine.ParseBoard(position))(w)}}, 1
	}))
}

// shortTurn is a turn that the clock ends after these moves.
func (w *world) shortTurn(user match.UserID, moves ...engine.Direction) match.Outcome {
	w.Helper()
	o := got(w.TakeTurn(w.Context(), w.by(user)))(w)
	for _, direction := range moves {
		o = got(w.Move(w.Context(), w.by(user), boardOf(o), direction))(w)
	}
	w.wait(2 * time.Minute)
	return o
}

func (w *world) mustWait(user match.UserID, why match.Wait, until time.Time) {
	w.Helper()
	wait, ok := errors.AsType[*match.WaitError](errorOf(w.TakeTurn(w.Context(), w.by(user))))
	if !ok || wait.Why != why || !wait.Until.Equal(until) {
		w.Errorf("user %d got %+v; want to wait for reason %d until %v", user, wait, why, until)
	}
}

const cornered = "64 2 . . / . . . . / . . . . / . . . ."

func TestThreeDroppedTurnsTakeBackAKeptOne(t *testing.T) {
	w := newWorld(t)
	w.relayAt(cornered)
	start := w.relay().Opening
	for i, user := range []match.UserID{ada, bob, ada} {
		equal(w, "position", w.relay().Board(), got(engine.ParseBoard(cornered))(w))
		equal(w, "dropped in a row", w.relay().Dropped, i)
		equal(w, "result", new(w.shortTurn(user, engine.Right).Match).TurnResult(), match.TurnOutOfCorner)
	}
	equal(w, "position", w.relay().Board(), start)
	equal(w, "turns and drops", [2]int{w.relay().Turns, w.relay().Dropped}, [2]int{4, match.DropsToStepBack})
}

func TestWhoMustWaitForATurn(t *testing.T) {
	w := newWorld(t)
	midnight := match.DayOf(w.now).End()
	began := got(w.TakeTurn(w.Context(), w.by(ada)))(w)
	w.mustWait(bob, match.BoardHeld, began.Match.Started.Add(10*time.Minute))
	equal(w, "the holder's second press", got(w.TakeTurn(w.Context(), w.by(ada)))(w).Match.ID, began.Match.ID)
	w.wait(2 * time.Minute)
	equal(w, "turns after one without a move", w.relay().Turns, 0)

	w.shortTurn(ada, engine.Left, engine.Right)
	w.mustWait(ada, match.RanLast, midnight)
	w.shortTurn(bob)
	w.mustWait(ada, match.RanLast, midnight) // a turn without a move changes nothing
	for range match.RelayTurnsADay - 1 {
		w.shortTurn(bob)
	}
	w.mustWait(bob, match.OutOfTurns, midnight)
	w.must(w.Forget(w.Context(), bob))
	w.mustWait(bob, match.OutOfTurns, midnight)

	w.wait(day)
	w.shortTurn(ada)
	w.shortTurn(bob)
}

func TestNobodyHoldsTheBoardPastTenMinutes(t *testing.T) {
	w := newWorld(t)
	o := got(w.TakeTurn(w.Context(), w.by(ada)))(w)
	for i := range 6 {
		w.wait(99 * time.Second)
		o = got(w.Move(w.Context(), w.by(ada), boardOf(o), legal(o.Match.Game.Board)))(w)
		equal(w, "moves", o.Match.Game.Moves, i+1)
	}
	w.wait(6 * time.Second)
	late := got(w.Move(w.Context(), w.by(ada), boardOf(o), legal(o.Match.Game.Board)))(w)
	equal(w, "board after a late move", late.Match.Game.Board, o.Match.Game.Board)
	w.refuses("late typed moves", errorOf(w.Type(w.Context(), w.by(ada), []engine.Direction{engine.Left})), engine.ErrOver)
	equal(w, "the next turn's opening", got(w.TakeTurn(w.Context(), w.by(bob)))(w).Match.Game.Board, o.Match.Game.Board)
	equal(w, "turns", w.relay().Turns, 1)
}

func legal(board engine.Board) engine.Direction {
	directions := engine.Directions()
	return directions[slices.IndexFunc(directions[:], board.CanMove)]
}

func TestAWinIsCountedForEveryRunnerWhoIsNotForgotten(t *testing.T) {
	w := newWorld(t)
	const cy match.UserID = 3
	const nearlyWon = "1024 1024 . . / . . . . / . . . . / . . . ."
	w.relayAt(nearlyWon)
	for i, runner := range []match.UserID{bob, cy} {
		w.shortTurn(runner, engine.Down)
		equal(w, "kept turns", len(w.relay().Legs), i+2)
		// The turn's random new tile could get in the next runner's way.
		w.must(w.ChangeRelay(w.Context(), club, func(r *match.Relay) {
			r.Legs[len(r.Legs)-1].End = got(engine.ParseBoard(nearlyWon))(w)
		}))
	}
	equal(w, "runners", w.relay().Runners(), []match.UserID{bob, cy})
	equal(w, "exported turns", len(got(w.Export(w.Context(), cy))(w).Scopes[0].RelayLegs), 1)
	w.must(w.Forget(w.Context(), cy))
	won := got(w.Move(w.Context(), w.by(ada), boardOf(got(w.TakeTurn(w.Context(), w.by(ada)))(w)), engine.Left))(w)
	equal(w, "finished at 2048", won.Match.Finished(), true)

	relay := w.relay()
	equal(w, "won, record and kept turns", []any{relay.JustWon(), relay.Record, len(relay.Won.Legs)}, []any{true, 4, 4})
	for user, want := range map[match.UserID]match.RelayRecord{ada: {Turns: 1, Wins: 1}, bob: {Turns: 1, Wins: 1}, cy: {}} {
		equal(w, "stats", got(w.Stats(w.Context(), match.Seat{Scope: club, User: user}))(w).Relay, want)
	}
	equal(w, "empty cells of the next relay", got(w.TakeTurn(w.Context(), w.by(bob)))(w).Match.Game.Board.Empties(), 14)
}

func TestAResetOrABlockVoidsTheTurnUnderWay(t *testing.T) {
	w := newWorld(t)
	w.relayAt(cornered)
	o := got(w.TakeTurn(w.Context(), w.by(ada)))(w)
	w.must(w.Block(w.Context(), w.by(ada)))
	equal(w, "a blocked runner's turn", new(got(w.Move(w.Context(), w.by(ada), boardOf(o), engine.Down))(w).Match).TurnResult(), match.TurnVoid)
	w.refuses("a blocked member", errorOf(w.TakeTurn(w.Context(), w.by(ada))), match.ErrBlocked)

	o = got(w.TakeTurn(w.Context(), w.by(bob)))(w)
	w.must(w.Reset(w.Context(), club, 4))
	equal(w, "turns after the reset of one size", w.relay().Turns, 1)
	w.must(w.Reset(w.Context(), club, match.EverySize))
	equal(w, "a turn after a full reset", new(got(w.Move(w.Context(), w.by(bob), boardOf(o), engine.Down))(w).Match).TurnResult(), match.TurnVoid)
	equal(w, "turns and holder", []any{w.relay().Turns, w.relay().Holder}, []any{0, match.Holder{}})
}
