package storage_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/storage"
)

func (w *world) turnout(monday match.Day) match.Turnout {
	w.Helper()
	return expect.Must(w.store.Turnout(w.ctx, club, monday, w.now()))(w)
}

// seedFormat3Week stores random dailies for some players as format 3 did, and returns each one's league score.
func (w *world) seedFormat3Week(monday match.Day, players int) map[match.UserID]int {
	random, sums, pipe := rand.New(rand.NewPCG(1, uint64(monday))), map[match.UserID]int{}, w.client.Pipeline()
	for n := range players {
		p, scores := w.player(100+n), make([]int, 1+n%7)
		pipe.HSet(w.ctx, scopeKey(club, "names"), p.User.String(), p.name)
		for i := range scores {
			scores[i] = 4 + 4*random.IntN(500)
			key := scopeKey(club, "top:daily:"+(monday+match.Day(i)).String())
			pipe.ZAdd(w.ctx, key, redis.Z{Score: float64(scores[i]*32 + 7), Member: p.User.String()})
			pipe.Expire(w.ctx, key, day)
		}
		pipe.SAdd(w.ctx, scopeKey(p.inDM().Scope, "scopes"), club.String())
		slices.Sort(scores)
		for _, score := range scores[max(0, len(scores)-5):] {
			sums[p.User] += score
		}
	}
	expect.NoError(w, expect.ErrorOf(pipe.Exec(w.ctx)))
	return sums
}

func (p player) everyScore(period match.Period) map[match.UserID]int {
	scores := map[match.UserID]int{}
	for number := range p.page(period, 3, 0).Pages() {
		for _, entry := range p.page(period, 3, number).Entries {
			scores[entry.User] = entry.Score
		}
	}
	return scores
}

func leaguesBegunInFormat3AreBuiltBesideOtherWrites(w *world) {
	const players, forgotten = 300, 10
	w.wait(4 * day) // to Sunday
	monday, ada := match.DayOf(w.now()).Monday(), w.player(1)
	last, current := w.seedFormat3Week(monday-7, players), w.seedFormat3Week(monday, players)
	daily := ada.daily().moveToBrinkOfScoring()
	errs := w.atOnce(forgotten+5, func(i int, service *play.Service) error {
		switch {
		case i < forgotten:
			return service.Forget(w.ctx, w.player(100+i).User)
		case i == forgotten:
			return daily.tryMove(service)
		default:
			return expect.ErrorOf(service.Leaderboard(w.ctx, w.player(i).input(), match.League, 3, 0))
		}
	})
	expect.Equal(w, "errors", errs, make([]error, len(errs)))
	for i := range forgotten {
		gone := w.player(100 + i).User
		delete(last, gone)
		delete(current, gone)
		expect.Equal(w, "keys that name a forgotten player", w.mentions(gone.String()), nil)
	}
	current[ada.User] = daily.Game.Score
	expect.Equal(w, "this week's league", ada.everyScore(match.League), current)
	expect.Equal(w, "last week's league", ada.everyScore(match.LastLeague), last)
	expect.Equal(w, "dailies of one who played seven", w.player(100+13).page(match.League, 3, 0).Own.Dailies, 5)

	before := w.turnout(monday)
	expect.Equal(w, "the turnout has everybody who is listed", before.Players >= len(current), true)
	w.player(100 + players - 1).open(4).move(1)
	expect.Equal(w, "the turnout after one of them plays again", w.turnout(monday).Players, before.Players)
}

func turnoutCountsNobodyTwice(w *world) {
	monday, ada, bob := match.DayOf(w.now()).Monday(), w.player(1), w.player(2)
	ada.open(4).move(3)
	ada.daily().move(2)
	ada.inDM().open(4).move(1)
	w.player(3).open(4)
	solo := bob.open(5).move(1)
	expect.NoError(w, w.service.Forget(w.ctx, ada.User))
	expect.Equal(w, "keys that name the forgotten player", w.mentions(ada.User.String()), nil)
	ada.open(4).move(1)
	want := match.Turnout{Players: 2, ByMode: map[match.Mode]int{match.ModeSolo: 2, match.ModeDaily: 1}}
	expect.Equal(w, "this week", w.turnout(monday), want)

	w.wait((monday + 7).Start().Sub(w.now()) - time.Second)
	solo.move(1)
	w.wait(time.Second)
	solo.move(1)
	expect.Equal(w, "last week", w.turnout(monday), want)
	expect.Equal(w, "the new week", w.turnout(monday+7), match.Turnout{Players: 1, ByMode: map[match.Mode]int{match.ModeSolo: 1}})
}

func hiddenScoresComeBackWithAMove(w *world) {
	ada, bob := w.player(1), w.player(2)
	w.openEvent(club, 81)
	ada.event().score()
	ada.daily().score()
	ada.merge(64, 0)
	ada.open(5).score()
	bob.merge(8, 0)
	w.wait(2 * time.Hour)
	w.champions(club) // keeps the event
	entries := ada.export().Scopes[0].Entries
	worse := ada.open(4).restart().moveToBrinkOfScoring()
	expect.Equal(w, "idle members", expect.Must(w.store.Idle(w.ctx, []match.PlayerID{ada.PlayerID, bob.PlayerID}, w.now().Add(-time.Hour)))(w), []match.UserID{bob.User})

	for range 2 {
		expect.NoError(w, w.store.HideScores(w.ctx, ada.PlayerID, w.now()))
	}
	for leaderboard, entry := range entries {
		page := expect.Must(w.store.Page(w.ctx, ada.PlayerID, leaderboard, 0, w.now()))(w)
		expect.Equal(w, "her rank, and players beyond those shown", []int{page.Own.Rank, page.Players - len(page.Entries)}, []int{0, 0})
		expect.Equal(w, "she is shown", slices.ContainsFunc(page.Entries, func(e match.Entry) bool { return e.User == ada.User }), false)
		expect.Equal(w, "her exported score", ada.export().Scopes[0].Entries[leaderboard].Score, entry.Score)
	}
	expect.Equal(w, "the other's rank", bob.page(match.AllTime, 4, 0).Own.Rank, 1)

	expect.NoError(w, w.service.Reset(w.ctx, club, 5))
	worse.move(1)
	for leaderboard := range entries {
		if leaderboard.Size == 5 {
			delete(entries, leaderboard)
		}
	}
	expect.Equal(w, "her scores after a move", ada.export().Scopes[0].Entries, entries)

	expect.NoError(w, w.store.HideScores(w.ctx, ada.PlayerID, w.now()))
	expect.NoError(w, w.service.Forget(w.ctx, ada.User))
	expect.NoError(w, w.store.HideScores(w.ctx, ada.PlayerID, w.now()))
	expect.Equal(w, "keys that name the forgotten player", w.mentions(ada.User.String()), nil)
}

func theChaseNamesTheNextMemberToPass(w *world) {
	chase := func(p player) match.Chase {
		snap := expect.Must(w.store.Load(w.ctx, p.PlayerID, storage.Prefetch{}, w.now()))(w)
		m := expect.Must(snap.Match(w.ctx, snap.Player.Games[len(snap.Player.Games)-1].ID))(w)
		read := snap.Chase(w.ctx, &m)
		snap = expect.Must(w.store.Load(w.ctx, p.PlayerID, storage.Prefetch{Game: m.ID}, w.now()))(w)
		snap.Put(&m, nil)
		expect.NoError(w, w.store.Commit(w.ctx, snap))
		expect.Equal(w, "the chase that a commit reads", snap.Chase(w.ctx, &m), read)
		return read
	}
	ada, bob, cy, dee := w.player(1), w.player(2), w.player(3), w.player(4)
	ada.merge(64, 0)
	expect.Equal(w, "alone", chase(ada), match.Chase{})
	bob.merge(8, 0)
	expect.Equal(w, "in the lead", chase(ada), match.Chase{Leads: true, RunnerUp: 8})
	w.wait(7 * day)
	cy.merge(32, 0)
	dee.merge(4, 0)
	for p, want := range map[player]string{dee: cy.name + " 32", cy: ada.name + " 64", bob: cy.name + " 32"} {
		next := chase(p).Next
		expect.Equal(w, "whom "+p.name+" is to pass", next.Name+" "+strconv.Itoa(next.Score), want)
	}
	ada.open(4).restart()
	expect.Equal(w, "the leader's next game", chase(ada).Leads, false)
}

func damageToOnePartLeavesTheRestReadable(w *world) {
	ada, bob := w.player(1), w.player(2)
	daily, solo := ada.daily().score(), ada.open(4).score()
	bob.daily().score()
	healthy := w.contents()
	for _, key := range []string{scopeKey(club, "season"), bob.key()} {
		expect.NoError(w, w.client.HSet(w.ctx, key, "record", "damaged").Err())
	}
	expect.Equal(w, "players in the league", ada.page(match.League, 3, 0).Players, 2)
	expect.Equal(w, "her ranks in the stats", ada.stats().Ranks, map[int]int{solo.Size(): 1})

	leagueKey := scopeKey(club, "top:league:week:2029-12-31")
	expect.NoError(w, w.client.Set(w.ctx, leagueKey, "damaged", day).Err())
	result := expect.Must(w.service.ContestResult(w.ctx, ada.input(), daily.ID))(w)
	expect.Equal(w, "players in the daily's standings", result.Standings.Players, 2)

	expect.NoError(w, w.client.Del(w.ctx, leagueKey).Err())
	expect.NoError(w, w.client.HSet(w.ctx, bob.key(), healthy[bob.key()].items).Err())
	expect.NoError(w, w.client.Del(w.ctx, scopeKey(club, "season")).Err())
}

func anUpgradeThatRunsShortOfTimeIsResumed(w *world) {
	want, ada := w.seedFormat3Week(match.DayOf(w.now()).Monday()-7, 200), w.player(1)
	err := storage.ErrUpgrading
	for errors.Is(err, storage.ErrUpgrading) || errors.Is(err, storage.ErrUnavailable) { // a busy machine may miss the deadline
		_, err = w.store.Page(shortOfTime{w.ctx}, ada.PlayerID, (match.DayOf(w.now()) - 7).League(), 0, w.now())
	}
	expect.NoError(w, err)
	expect.Equal(w, "the league", ada.everyScore(match.LastLeague), want)
}

// shortOfTime always has too little time left for a second step, and never ends.
type shortOfTime struct{ context.Context } //nolint:containedctx // it is one

func (shortOfTime) Deadline() (time.Time, bool) { return time.Now().Add(490 * time.Millisecond), true }
