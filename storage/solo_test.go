package storage_test

import (
	"errors"
	"slices"
	"time"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/report"
)

func soloGameIsStoredMoveByMove(w *world) {
	ada := w.player(1)
	b := ada.open(3)
	for !b.Finished() {
		before := b.Revision
		b.move(1).wantStored()
		expect.Equal(w, "the revision rose", b.Revision > before, true)
		expect.Equal(w, "the listed score", ada.listed(match.AllTime, 3), b.Game.Score)
	}
	expect.Equal(w, "bytes of the log", expect.Must(w.client.StrLen(w.ctx, b.logKey()).Result())(w), int64(b.Game.Actions+1)/2)
	expect.Equal(w, "games played", ada.stats().Player.Played, 1)
	expect.Equal(w, "the entry", ada.page(match.ThisWeek, 3, 0).Entries,
		[]match.Entry{{Rank: 1, User: ada.User, Name: ada.name, Result: resultOf(b.Game)}})

	b.move(1).wantStored() // a finished game stays as it is
	expect.Equal(w, "the next game is new", ada.open(3).ID != b.ID, true)
}

func eachSizeAndScopeHasItsOwnGame(w *world) {
	ada := w.player(1)
	var boards []*board
	for _, playerID := range []player{ada, ada.in(guild), ada.inDM()} {
		for size := engine.MinSize; size <= engine.MaxSize; size++ {
			b := playerID.open(size).move(size % 2) // a run of moves may start in either half of a byte
			b.Match = expect.Must(w.service.FastForward(w.ctx, playerID.input(), b.message()))(w).Match
			boards = append(boards, b)
		}
	}
	w.wait(3 * 365 * day)
	for _, b := range boards {
		expect.Equal(w, "the resumed game", b.owner.open(b.Size()).Game, b.Game)
	}
}

func undoFreezesTheRankedScore(w *world) {
	ada := w.player(1)
	b := ada.openFixed(4).move(10)
	tenth := b.Game
	ranked := b.move(5).Game

	asked := expect.Must(w.service.Undo(w.ctx, ada.input(), b.message(), false))(w)
	expect.Equal(w, "an unconfirmed undo", asked.Effect, report.AsksUndo)
	b.wantStored()

	for range 5 {
		b.undo().wantStored()
	}
	expect.Equal(w, "the board after five undos", b.Game.Board, tenth.Board)
	expect.Equal(w, "the board after the same five moves", b.move(5).Game.Board, ranked.Board)
	b.score()
	expect.Equal(w, "the status", b.stored().Status, match.Practice)
	expect.Equal(w, "the listed score", ada.listed(match.AllTime, 4), ranked.Score)
}

func concurrentInputsEachCountOnce(w *world) {
	const clicks = 24
	ada := w.player(1)
	b, moved := ada.open(8), make([]report.Outcome, clicks)
	expect.NoError(w, errors.Join(w.atOnce(clicks, func(i int, service *play.Service) (err error) {
		moved[i], err = service.Move(w.ctx, ada.input(), b.message(), engine.Directions()[i%4])
		return err
	})...))

	moved = slices.DeleteFunc(moved, func(o report.Outcome) bool { return o.Moved == 0 })
	slices.SortFunc(moved, func(a, b report.Outcome) int { return a.Match.Game.Actions - b.Match.Game.Actions })
	game := b.Game
	for _, outcome := range moved {
		game = expect.Must(game.Play(outcome.Match.Game.Last.Direction))(w)
		expect.Equal(w, "each outcome follows from the one before", outcome.Match.Game, game)
	}
	expect.Equal(w, "the stored game", b.stored().Game, game)
	expect.Equal(w, "some click moved", len(moved) > 0, true)
}

func concurrentRepeatsCountOnce(w *world) {
	ada := w.player(1)
	b := ada.open(8)
	input := ada.input()
	direction, want := b.nextMove()
	for _, err := range w.atOnce(8, func(_ int, service *play.Service) error {
		return expect.ErrorOf(service.Move(w.ctx, input, b.message(), direction))
	}) {
		if !errors.Is(err, play.ErrRepeated) {
			expect.NoError(w, err)
		}
	}
	b.Match = b.stored()
	expect.Equal(w, "the stored game", b.Game, want)

	b.move(31)
	expect.ErrorIs(w, "a late repeat", expect.ErrorOf(w.service.Move(w.ctx, input, b.message(), direction)), play.ErrRepeated)
	b.wantStored()
}

func pruningKeepsLatestRecordAndUnfinishedGames(w *world) {
	ada := w.player(1)
	unfinished, record := ada.open(5).move(1), ada.openFixed(4).move(15)
	contest := ada.daily().finish()
	b := record.restart()
	var finished []*board
	for range match.KeptGames + 3 {
		w.wait(time.Second)
		finished = append(finished, b.move(1))
		b = b.restart()
	}
	wantKept := func(others ...*board) {
		w.Helper()
		var kept, want []match.GameID
		for _, game := range ada.export().Scopes[0].Games {
			kept = append(kept, game.Match.ID)
		}
		for _, board := range slices.Concat(others, finished[3:], []*board{b}) {
			want = append(want, board.ID)
		}
		expect.Equal(w, "the games kept", kept, want)
	}
	wantKept(unfinished, record, contest)
	expect.ErrorIs(w, "a move in a pruned game", finished[0].tryMove(w.service), play.ErrNotFound)

	w.wait(30 * day)
	b.move(1)
	wantKept(unfinished, record)
	b.moveUntil(func(next engine.Game) bool { return next.Score > record.Game.Score }).move(1)
	wantKept(unfinished)
}
