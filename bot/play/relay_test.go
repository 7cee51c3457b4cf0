package play_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/report"
)

func (w *world) relay() *relay.Relay {
	w.Helper()
	state, _, err := w.Relay(w.Context(), club)
	expect.NoError(w, err)
	return state
}

// relayAt starts the relay with one kept turn, by a forgotten runner, that ends at a position.
func (w *world) relayAt(position string) {
	w.Helper()
	expect.Must(w.OpenRelay(w.Context(), w.by(ada)))(w)
	expect.NoError(w, w.ChangeRelay(w.Context(), club, func(r *relay.Relay) {
		r.Kept, r.Turns = []relay.KeptTurn{{End: expect.Must(engine.ParseBoard(position))(w)}}, 1
	}))
}

// shortTurn is a turn that the clock ends after these moves.
func (w *world) shortTurn(user match.UserID, moves ...engine.Direction) report.Outcome {
	w.Helper()
	o := expect.Must(w.TakeTurn(w.Context(), w.by(user)))(w)
	for _, direction := range moves {
		o = expect.Must(w.Move(w.Context(), w.by(user), boardOf(o), direction))(w)
	}
	w.wait(2 * time.Minute)
	return o
}

func (w *world) mustWait(user match.UserID, why relay.Wait, until time.Time) {
	w.Helper()
	wait, ok := errors.AsType[*relay.WaitError](expect.ErrorOf(w.TakeTurn(w.Context(), w.by(user))))
	if !ok || wait.Why != why || !wait.Until.Equal(until) {
		w.Errorf("user %d got %+v; want to wait for reason %d until %v", user, wait, why, until)
	}
}

const cornered = "64 2 . . / . . . . / . . . . / . . . ."

// keptBy gives the relay one kept turn for each runner, all of which end at a position.
func (w *world) keptBy(position string, runners ...match.UserID) {
	w.Helper()
	for _, runner := range runners {
		w.shortTurn(runner) // only a member with a name is known
	}
	w.wait(day)
	w.relay()
	expect.NoError(w, w.ChangeRelay(w.Context(), club, func(r *relay.Relay) {
		for _, runner := range runners {
			r.Kept = append(r.Kept, relay.KeptTurn{User: runner, Seed: engine.NewSeed(), End: expect.Must(engine.ParseBoard(position))(w)})
		}
	}))
}

// drop has each member drop a turn, and returns the number of kept turns after each.
func (w *world) drop(members ...match.UserID) (kept []int) {
	w.Helper()
	for _, member := range members {
		expect.Equal(w, "result", relay.Judge(new(w.shortTurn(member, engine.Right).Match)), relay.TurnOutOfCorner)
		kept = append(kept, len(w.relay().Kept))
	}
	return kept
}

func TestWhoseDroppedTurnsTakeBackAKeptOne(t *testing.T) {
	const cy, di match.UserID = 3, 4
	sitting := slices.Repeat([]match.UserID{ada, bob}, relay.TurnsPerDay)
	for name, c := range map[string]struct {
		runners, droppers []match.UserID
		kept              []int
	}{
		"three members":                     {[]match.UserID{di, di}, []match.UserID{ada, bob, cy, ada, bob, cy}, []int{2, 2, 1, 1, 1, 0}},
		"two accounts leave the others'":    {[]match.UserID{cy, di}, sitting, slices.Repeat([]int{2}, 10)},
		"two accounts take only their own":  {[]match.UserID{ada, cy, bob}, sitting, []int{3, 3, 2, 2, 2, 2, 2, 2, 2, 2}},
		"a server of two":                   {[]match.UserID{ada, bob, ada}, sitting, []int{3, 3, 2, 2, 2, 1, 1, 1, 0}},
		"a third member after two accounts": {[]match.UserID{di}, []match.UserID{ada, bob, ada, bob, cy}, []int{1, 1, 1, 1, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.keptBy(cornered, c.runners...)
			expect.Equal(w, "kept turns after each drop", w.drop(c.droppers[:len(c.kept)]...), c.kept)
		})
	}
}

func TestNeitherMidnightNorADeletionMakesAThirdMember(t *testing.T) {
	w := newWorld(t)
	w.keptBy(cornered, 3, 4)
	w.now = (match.DayOf(w.now) + 1).Start().Add(-5 * time.Minute)
	w.drop(ada, bob)
	expect.NoError(w, w.Forget(w.Context(), ada))
	expect.Equal(w, "kept turns in one sitting", w.drop(ada, bob, ada, bob), []int{2, 2, 2, 2})

	w.wait(12 * time.Hour)
	expect.Equal(w, "kept turns half a day later", w.drop(ada, bob, ada, bob), []int{1, 1, 1, 1})
}

func TestWhoMustWaitForATurn(t *testing.T) {
	w := newWorld(t)
	midnight := (match.DayOf(w.now) + 1).Start()
	began := expect.Must(w.TakeTurn(w.Context(), w.by(ada)))(w)
	w.mustWait(bob, relay.BoardHeld, began.Match.Started.Add(10*time.Minute))
	expect.Equal(w, "the holder's second press", expect.Must(w.TakeTurn(w.Context(), w.by(ada)))(w).Match.ID, began.Match.ID)
	w.wait(2 * time.Minute)
	expect.Equal(w, "turns after one without a move", w.relay().Turns, 0)

	w.shortTurn(ada, engine.Left, engine.Right)
	w.mustWait(ada, relay.RanLast, midnight)
	w.shortTurn(bob)
	w.mustWait(ada, relay.RanLast, midnight) // a turn without a move changes nothing
	for range relay.TurnsPerDay - 1 {
		w.shortTurn(bob)
	}
	w.mustWait(bob, relay.OutOfTurns, midnight)
	expect.NoError(w, w.Forget(w.Context(), bob))
	w.mustWait(bob, relay.OutOfTurns, midnight)

	w.wait(day)
	w.shortTurn(ada)
	w.shortTurn(bob)
}

func TestNobodyHoldsTheBoardPastTenMinutes(t *testing.T) {
	w := newWorld(t)
	o := expect.Must(w.TakeTurn(w.Context(), w.by(ada)))(w)
	for i := range 6 {
		w.wait(99 * time.Second)
		o = expect.Must(w.Move(w.Context(), w.by(ada), boardOf(o), legal(o.Match.Game.Board)))(w)
		expect.Equal(w, "moves", o.Match.Game.Moves, i+1)
	}
	w.wait(6 * time.Second)
	late := expect.Must(w.Move(w.Context(), w.by(ada), boardOf(o), legal(o.Match.Game.Board)))(w)
	expect.Equal(w, "board after a late move", late.Match.Game.Board, o.Match.Game.Board)
	expect.ErrorIs(w, "late typed moves", expect.ErrorOf(w.TypeMoves(w.Context(), w.by(ada), []engine.Direction{engine.Left})), play.ErrNoGame)
	expect.Equal(w, "the next turn's opening", expect.Must(w.TakeTurn(w.Context(), w.by(bob)))(w).Match.Game.Board, o.Match.Game.Board)
	expect.Equal(w, "turns", w.relay().Turns, 1)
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
		expect.Equal(w, "kept turns", len(w.relay().Kept), i+2)
		// The turn's random new tile could get in the next runner's way.
		expect.NoError(w, w.ChangeRelay(w.Context(), club, func(r *relay.Relay) {
			r.Kept[len(r.Kept)-1].End = expect.Must(engine.ParseBoard(nearlyWon))(w)
		}))
	}
	expect.Equal(w, "runners", w.relay().Runners(), []match.UserID{bob, cy})
	expect.Equal(w, "exported turns", len(expect.Must(w.Export(w.Context(), cy))(w).Scopes[0].RelayTurns), 1)
	expect.NoError(w, w.Forget(w.Context(), cy))
	won := expect.Must(w.Move(w.Context(), w.by(ada), boardOf(expect.Must(w.TakeTurn(w.Context(), w.by(ada)))(w)), engine.Left))(w)
	expect.Equal(w, "finished at 2048", won.Match.Finished(), true)

	state := w.relay()
	expect.Equal(w, "won, record and kept turns", []any{state.JustWon(), state.Record, len(state.Won.Kept)}, []any{true, 4, 4})
	for user, want := range map[match.UserID]relay.Record{ada: {Turns: 1, Wins: 1}, bob: {Turns: 1, Wins: 1}, cy: {}} {
		expect.Equal(w, "stats", expect.Must(w.Stats(w.Context(), match.PlayerID{Scope: club, User: user}))(w).Relay, want)
	}
	expect.Equal(w, "empty cells of the next relay", expect.Must(w.TakeTurn(w.Context(), w.by(bob)))(w).Match.Game.Board.Empties(), 14)
}

func TestAResetOrABlockVoidsTheTurnUnderWay(t *testing.T) {
	w := newWorld(t)
	w.relayAt(cornered)
	o := expect.Must(w.TakeTurn(w.Context(), w.by(ada)))(w)
	expect.NoError(w, w.Block(w.Context(), w.by(ada)))
	expect.Equal(w, "a blocked runner's turn", relay.Judge(new(expect.Must(w.Move(w.Context(), w.by(ada), boardOf(o), engine.Down))(w).Match)), relay.TurnVoid)
	expect.ErrorIs(w, "a blocked member", expect.ErrorOf(w.TakeTurn(w.Context(), w.by(ada))), match.ErrBlocked)

	o = expect.Must(w.TakeTurn(w.Context(), w.by(bob)))(w)
	expect.NoError(w, w.Reset(w.Context(), club, 4))
	expect.Equal(w, "turns after the reset of one size", w.relay().Turns, 1)
	expect.NoError(w, w.Reset(w.Context(), club, match.AllSizes))
	expect.Equal(w, "a turn after a full reset", relay.Judge(new(expect.Must(w.Move(w.Context(), w.by(bob), boardOf(o), engine.Down))(w).Match)), relay.TurnVoid)
	expect.Equal(w, "turns and holder", []any{w.relay().Turns, w.relay().Holder}, []any{0, relay.Holder{}})
}
