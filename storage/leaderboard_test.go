package storage_test

import (
	"slices"
	"time"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

// merge gives a player a 4×4 game whose one move scores points, beside a tile that takes no part.
func (p player) merge(points, bystander int) {
	w := p.w
	w.Helper()
	opening := expect.Must(engine.NewBoard([][]int{{points / 2, points / 2, 0, 0}, {bystander, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}))(w)
	b := p.openAt(expect.Must(engine.NewGameFrom(engine.Seed{}, opening))(w))
	expect.NoError(w, expect.ErrorOf(w.service.Move(w.ctx, p.input(), b.message(), engine.Left)))
}

func tiesShareARankAcrossPages(w *world) {
	// The second group starts on the first page, fills the second and ends on the third.
	var want []match.Entry
	for _, group := range []struct{ players, score, rank int }{{8, 64, 1}, {14, 32, 9}, {1, 16, 23}, {2, 8, 24}} {
		for range group.players {
			p := w.player(len(want))
			p.merge(group.score, 2<<(len(want)%9)) // top tiles differ within a tie, and must not break it
			want = append(want, match.Entry{Rank: group.rank, User: p.User, Name: p.name, Result: match.Result{Score: group.score}})
		}
	}

	visitor := w.player(99)
	var entries []match.Entry
	for number, length := range []int{10, 10, 5} {
		page := visitor.page(match.AllTime, 4, number)
		expect.Equal(w, "number, entries, players and own rank", []int{page.Number, len(page.Entries), page.Players, page.Own.Rank}, []int{number, length, 25, 0})
		entries = append(entries, page.Entries...)
	}
	expect.Equal(w, "the pages are in order", slices.IsSortedFunc(entries, func(a, b match.Entry) int { return a.Rank - b.Rank }), true)
	slices.SortFunc(entries, func(a, b match.Entry) int { return int(a.User) - int(b.User) })
	for i := range entries {
		entries[i].Top = 0
		expect.Equal(w, "own rank", w.player(i).page(match.AllTime, 4, 0).Own.Rank, want[i].Rank)
	}
	expect.Equal(w, "the entries", entries, want)
	expect.Equal(w, "a page past the end", visitor.page(match.AllTime, 4, 50).Number, 2)
	expect.Equal(w, "players in another server", visitor.in(guild).page(match.AllTime, 4, 3).Players, 0)
}

func onlyABetterGameReplacesAnEntry(w *world) {
	ada := w.player(1)
	for _, game := range []struct{ score, listed int }{{64, 64}, {8, 64}, {1 << 30, 1 << 30}} {
		ada.merge(game.score, 0)
		own := ada.page(match.AllTime, 4, 0).Own
		expect.Equal(w, "rank, score and top tile", []int{own.Rank, own.Score, own.Top.Value()}, []int{1, game.listed, game.listed})
		ada.open(4).restart()
	}
	ada.name = "renamed"
	ada.open(4)
	expect.Equal(w, "the listed name", ada.page(match.AllTime, 4, 0).Entries[0].Name, "renamed")
}

func gameBelongsToTheWeekItBeganIn(w *world) {
	const untilMonday = 4*day + 12*time.Hour
	ada, bob := w.player(1), w.player(2)
	w.wait(untilMonday - time.Millisecond)
	old := ada.open(5).score()
	expect.Equal(w, "on Sunday night", ada.listed(match.ThisWeek, 5), old.Game.Score)
	w.wantLife(scopeKey(club, "top:5:week:2029-12-31"), 8*day+time.Millisecond)

	w.wait(time.Millisecond)
	old.score()
	fresh := bob.open(5).score()
	expect.Equal(w, "on Monday", ada.page(match.ThisWeek, 5, 0).Entries,
		[]match.Entry{{Rank: 1, User: bob.User, Name: bob.name, Result: resultOf(fresh.Game)}})

	w.wait(day)
	expired := scopeKey(club, "top:5:week:2029-12-31")
	expect.NoError(w, w.client.Del(w.ctx, expired).Err()) // as Redis would have by now
	old.score()
	expect.Equal(w, "keys of the expired week", w.mentions(expired), nil)
	expect.Equal(w, "all time", ada.listed(match.AllTime, 5), old.Game.Score)
}

func resetEmptiesOneSizeForGood(w *world) {
	ada := w.player(1)
	four, five, elsewhere := ada.open(4).score(), ada.open(5).score(), ada.in(guild).open(4).score()
	daily := ada.daily().score()
	expect.NoError(w, w.service.Reset(w.ctx, club, 4))
	w.wait(time.Second)
	four.score()
	listed := func() []int {
		return []int{
			ada.listed(match.AllTime, 4), ada.listed(match.ThisWeek, 4), ada.listed(match.AllTime, 5),
			ada.listed(match.Today, 3), ada.in(guild).listed(match.AllTime, 4),
		}
	}
	expect.Equal(w, "scores after a reset of 4×4", listed(), []int{0, 0, five.Game.Score, daily.Game.Score, elsewhere.Game.Score})
	expect.Equal(w, "the game under way", four.stored().Status, match.Delisted)

	next := four.restart().score()
	expect.Equal(w, "a game begun since", ada.listed(match.AllTime, 4), next.Game.Score)

	expect.NoError(w, w.service.Reset(w.ctx, club, match.AllSizes))
	daily.score()
	expect.Equal(w, "scores after a full reset", listed(), []int{0, 0, 0, 0, elsewhere.Game.Score})
}

func resetDuringAMoveKeepsItsScoreOut(w *world) {
	ada := w.player(1)
	b := ada.open(4).score().moveToBrinkOfScoring()
	var reset error
	w.mishaps.during(w, mishap{before: func() { reset = w.replica.Reset(w.ctx, club, 4) }}, func() { b.move(1) })
	expect.NoError(w, reset)
	b.wantStored()
	expect.Equal(w, "players listed", ada.page(match.AllTime, 4, 0).Players, 0)
}

func adminRemovalTouchesOnePlayer(w *world) {
	ada, bob := w.populate()
	underWay, elsewhere := ada.open(4), ada.in(guild).stats()
	bobs := bob.stats()
	expect.NoError(w, w.service.RemoveScores(w.ctx, ada.input()))
	w.wait(time.Second)
	underWay.score()

	held := ada.export().Scopes[0]
	expect.Equal(w, "entries, records and duels", []int{len(held.Entries), len(held.Player.Bests), len(held.Duels)}, []int{0, 0, 0})
	expect.Equal(w, "the duel record", held.DuelRecord, match.DuelRecord{})
	expect.Equal(w, "the streak", held.Player.Streak, match.Streak{})
	expect.Equal(w, "her record in another server", ada.in(guild).stats().Player, elsewhere.Player)
	expect.Equal(w, "the rival's duel record", bob.stats().Duels, bobs.Duels)
	expect.Equal(w, "the rival's rank", bob.stats().Ranks[4], 1)

	next := underWay.restart().score()
	expect.Equal(w, "a game begun since", ada.listed(match.AllTime, 4), next.Game.Score)
	expect.ErrorIs(w, "removing a stranger", w.service.RemoveScores(w.ctx, w.player(99).input()), play.ErrNoGame)
	expect.Equal(w, "traces of the stranger", w.mentions(w.player(99).traces()...), nil)
}
