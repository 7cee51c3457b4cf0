package storage_test

import (
	"errors"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/report"
)

func dailySeedIsSharedWithinAServer(w *world) {
	// All come at once, so each offers a secret for the marks, and each comes twice.
	const members = 6
	games := make([]report.Outcome, 2*members)
	expect.NoError(w, errors.Join(w.atOnce(len(games), func(i int, service *play.Service) (err error) {
		games[i], err = service.EnterContest(w.ctx, w.player(i/2).input(), match.ModeDaily, 0)
		return err
	})...))
	today, seeds := games[0].Match.Game, map[engine.Seed]bool{}
	for i, game := range games {
		seeds[game.Match.Game.Seed] = true
		expect.Equal(w, "a member's second try", game.Match.ID, games[i^1].Match.ID)
	}
	expect.Equal(w, "seeds", len(seeds), members)
	w.wantLife(scopeKey(club, "daily:2030-01-02"), 12*time.Hour)

	ada := w.player(0)
	expect.Equal(w, "another server has the same seed", ada.in(guild).daily().Game.Seed == today.Seed, false)
	finished := ada.daily().finish()
	expect.Equal(w, "the command after the end", ada.daily().Match, finished.Match)
	expect.Equal(w, "daily and all-time scores", []int{ada.listed(match.Today, 3), ada.listed(match.AllTime, 3)}, []int{finished.Game.Score, 0})

	w.wait(day)
	expect.Equal(w, "the next day has the same seed", ada.daily().score().Game.Seed == today.Seed, false)
	expect.Equal(w, "the streak", ada.stats().Player.Streak.Current(match.DayOf(w.now())), 2)
}

func dailyStopsCountingAtMidnight(w *world) {
	ada := w.player(1)
	b := ada.daily()
	w.wait(12*time.Hour - time.Millisecond)
	counted := b.score().Game.Score
	w.wait(time.Millisecond)
	b.score().wantStored()
	expect.Equal(w, "the status", b.Status, match.Overtime)
	expect.Equal(w, "yesterday's and today's scores", []int{ada.listed(match.Yesterday, 3), ada.listed(match.Today, 3)}, []int{counted, 0})
	w.wantLife(scopeKey(club, "top:daily:2030-01-02"), (4+8)*day+time.Millisecond) // from the end of its week
}

func duelFinishedByBothAtOnceCountsOnce(w *world) {
	ada, bob := w.player(1), w.player(2)
	hers, his := ada.duel(bob)
	boards := []*board{hers.moveUntil(engine.Game.Over), his.moveUntil(engine.Game.Over)}
	expect.Equal(w, "equal play on the shared seed", hers.Game, his.Game)
	expect.Equal(w, "the stage", expect.Must(w.service.Duel(w.ctx, club, hers.ID))(w).Stage, match.Running)

	expect.NoError(w, errors.Join(w.atOnce(2, func(i int, service *play.Service) error { return boards[i].tryMove(service) })...))
	readings := make([]match.Duel, 8)
	expect.NoError(w, errors.Join(w.atOnce(len(readings), func(i int, service *play.Service) (err error) {
		readings[i], err = service.Duel(w.ctx, club, hers.ID)
		return err
	})...))
	for _, duel := range readings {
		expect.Equal(w, "the stage", duel.Stage, match.Decided)
		expect.Equal(w, "the scores", []int{duel.Challenger.Score, duel.Opponent.Score}, []int{hers.Game.Score, his.Game.Score})
	}
	expect.Equal(w, "the records", []match.DuelRecord{ada.stats().Duels, bob.stats().Duels}, []match.DuelRecord{{Draws: 1}, {Draws: 1}})
	w.wantLife(scopeKey(club, "duel:"+hers.ID.String()), 7*day)
}

func duelDeadlinesAreSettledByTheNextRead(w *world) {
	ada, bob, cy := w.player(1), w.player(2), w.player(3)
	hers, his := ada.duel(bob)
	hers.score()
	ignored := ada.invite(cy)

	w.wait(match.DuelTime)
	his.finish() // too late
	expect.Equal(w, "the records", []match.DuelRecord{ada.stats().Duels, bob.stats().Duels}, []match.DuelRecord{{Wins: 1}, {Losses: 1}})
	expect.Equal(w, "a late acceptance", expect.Must(w.service.AnswerDuel(w.ctx, cy.input(), ignored.ID, true))(w).Stage, match.Lapsed)

	expect.NoError(w, w.client.Del(w.ctx, scopeKey(club, "duel:"+ignored.ID.String())).Err()) // as Redis will in a week
	expect.Equal(w, "the record of one who never answered", cy.stats().Duels, match.DuelRecord{})
	expect.Equal(w, "indexes of expired duels", w.mentions("duels:"+cy.User.String()), nil)
}

func TestAnOlderFormatsSharedSeedStaysSecretAndItsTriesStayUsed(t *testing.T) {
	w := newWorld(t, embedded(t))
	w.wait(frozenAfter)
	w.inputs.Store(1_000_000) // past every id in the fixture
	w.restore("testdata/format3")
	old, fresh := w.player(1).daily().finish(), w.player(50).daily().finish()
	expect.Equal(w, "a newcomer is dealt the shared seed", fresh.Game.Seed == old.Game.Seed, false)
	mayLeave := func(b *board) bool {
		recording := expect.Must(w.service.Game(w.ctx, b.owner.input(), b.ID))(w)
		return recording.Match.SeedMayLeave()
	}
	expect.Equal(w, "the old and the new seed may leave", []bool{mayLeave(old), mayLeave(fresh)}, []bool{false, true})
	_, taken := errors.AsType[*play.DailyTakenError](expect.ErrorOf(w.service.EnterContest(w.ctx, w.player(9).input(), match.ModeDaily, 0)))
	expect.Equal(w, "the forgotten player's try is used", taken, true)
}
