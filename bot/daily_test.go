package bot_test

import (
	"fmt"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/render"
)

const day = 24 * time.Hour

// safeMoves is enough to score on any 3×3 seed, and too few to lose on nearly all.
const safeMoves = 8

func TestADailyIsOnePrivateGameADay(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.whispers(ada.Run("/2048 daily"), "Daily")
	expect.Equal(t, "size", r.shown(m).Size(), 3)
	m = r.step(ada, m, 5)
	expect.Equal(t, "resumed", r.shown(ada.Run("/2048 daily").Reply()), r.shown(m))
	r.whispers(ada.InDM().Run("/2048 daily"), "needs a server")
}

func TestPastedMovesDoNotCopyAContest(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.openEvent(r.Admin("root"), "size:4")
	for _, command := range []string{"/2048 daily", "/2048 event"} {
		for _, p := range []simtest.Player{ada, bob} {
			p.Run(command).Reply()
			p.Run("/2048 move moves:ldru*25").Reply()
		}
		if r.game(ada).Seed == r.game(bob).Seed || r.game(ada).Last == r.game(bob).Last {
			t.Errorf("%s gave both the same game", command)
		}
	}
}

func TestContestsHaveNoAids(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	card := r.acceptedDuel(ada, bob)
	for _, open := range []func() simtest.Interaction{
		func() simtest.Interaction { return ada.Run("/2048 daily") },
		func() simtest.Interaction { return ada.Click(card, "Play") },
	} {
		m := r.step(ada, open().Reply(), 1)
		control := expect.Must(render.ParseControl(m.Buttons()[0].CustomID))(t)
		for _, control.Verb = range []render.Verb{render.VerbUndoYes, render.VerbHintYes, render.VerbNewYes, render.VerbForward} {
			r.whispers(ada.ForceClick(m, control.String()), "No hints")
		}
		r.whispers(ada.Run("/2048 hint"), "has no hints")
		stored, log := r.stored(ada)
		expect.Equal(t, "actions", len(log), 1)
		expect.Equal(t, "status", stored.Status, match.Ranked)
	}
}

func TestAFinishedDailyShowsItsResultAndCanBeShared(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	r.config.UserRateLimit = 1000
	r.start()
	ada, bob := r.Player("ada"), r.Player("bob")
	ada.Run("/2048 daily").Reply()
	end := r.finish(ada)
	expect.Equal(t, "the typed game is private", end.Private(), true)
	score := end.Field("Score")

	midnight := (match.DayOf(r.Now()) + 1).Start().Unix()
	result := r.whispers(ada.Run("/2048 daily"), "🥇 ada · **"+score, fmt.Sprintf("<t:%d:R>", midnight))
	r.whispers(ada.Click(end, "Leaderboard"), "🥇 ada")
	shared := ada.Click(result, "Share").Reply()
	expect.Equal(t, "the card is private", shared.Private(), false)
	r.says(shared, score, "Daily · 6 Jan 2027")
	expect.Equal(t, "its tiles", r.shown(shared), r.shown(end))
	r.whispers(ada.Click(end, "Share"), "again in")

	r.says(bob.Run("/2048 leaderboard period:daily").Reply(), "🥇 ada · **"+score)
	r.says(bob.Run("/2048 leaderboard size:3").Reply(), "No scores yet")
}

func TestMidnightInMidGame(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 daily").Reply(), safeMoves)
	counted := m.Field("Score")
	r.Advance(12 * time.Hour)
	r.says(r.step(ada, m, 1), counted+" counted")
	if end := r.finish(ada); end.Field("Score") == counted {
		t.Fatal("the overtime scored nothing")
	}
	r.says(ada.Run("/2048 leaderboard period:yesterday").Reply(), "ada · **"+counted+"**")
	r.says(ada.Run("/2048 leaderboard period:daily").Reply(), "No scores yet")
	today := r.whispers(ada.Run("/2048 daily"), "Daily")
	expect.Equal(t, "moves of the new day's game", today.Field("Moves"), "0")
}

func TestAStreakLastsUntilADayIsMissed(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	streak := func() string { return feat(ada, "🔥") }
	for range 3 {
		r.step(ada, ada.Run("/2048 daily").Reply(), 2)
		r.Advance(day)
	}
	expect.Equal(t, "the day after", streak(), "3-day daily streak")
	r.Advance(day)
	expect.Equal(t, "after a missed day", streak(), "")
	r.step(ada, ada.Run("/2048 daily").Reply(), 1)
	expect.Equal(t, "begun anew", streak(), "1-day daily streak")
}

func TestForgettingGivesNoSecondTry(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 daily").Reply()
	r.forget(ada)
	r.whispers(ada.Run("/2048 daily"), "played today's daily")
	expect.Equal(t, "traces", r.traces(ada.User.ID.String()), "")
	r.Advance(day)
	expect.Equal(t, "the next day", r.shown(ada.Run("/2048 daily").Reply()).Size(), 3)
}

func TestAnOldDailysButtonsAnswerTruly(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	board := r.playDaily(ada)
	review := render.Control{Verb: render.VerbReviewDay, Server: playerIDOf(ada).Scope.Server, Day: match.DayOf(r.Now())}
	r.pass(20 * day)
	r.score(ada, 4, 100)
	r.whispers(ada.ForceClick(board, review.String()), "Review · Daily · 6 Jan")
	expect.Equal(t, "her score", r.whispers(ada.Click(board, "Leaderboard"), "leaderboard has expired").Field("Score"), board.Field("Score"))
}

func TestADailyFinishedAfterMidnightShowsWhatCounted(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 daily").Reply()
	counted := ada.Run("/2048 move moves:ldru*2").Reply().Field("Score")
	r.Advance(13 * time.Hour)
	r.says(r.finish(ada), "Game over", counted+" counted")
}

func TestASharedDailyLeadsToAGame(t *testing.T) {
	r := startRig(t)
	ada, bob, root := r.Player("ada"), r.Player("bob"), r.Admin("root")
	board := r.playDaily(ada)
	r.whispers(bob.Click(ada.Click(board, "Share").Reply(), "Play"), "Daily")
	root.Click(root.Run("/2048-admin block user:@ada").Reply(), "Block").Reply()
	r.whispers(ada.Click(board, "Share"), "blocked you")
}

func TestTheReplayOfAPrivateGameIsPrivateUnlessAsked(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 play size:3 private:true").Reply()
	r.finish(ada)
	expect.Equal(t, "private", ada.Run("/2048 replay").Reply().Private(), true)
	expect.Equal(t, "private, if asked not to be", ada.Run("/2048 replay private:false").Reply().Private(), false)
}

func TestAResetLeavesADailyItsScoreAndStreak(t *testing.T) {
	r := startRig(t)
	ada, root := r.Player("ada"), r.Admin("root")
	ada.Run("/2048 daily").Reply()
	yesterday := r.finish(ada)
	r.Advance(day)
	solo := r.score(ada, 4, 100)
	ada.Run("/2048 daily").Reply()
	root.Click(root.Run("/2048-admin reset").Reply(), "Reset").Reply()
	m := r.finish(ada)
	result := ada.Click(m, "Leaderboard").Notice()
	expect.Equal(t, "the card", result.Field("Score")+", "+result.Field("Rank")+", "+result.Field("Streak"), m.Field("Score")+", unranked, 2 days")
	expect.Equal(t, "yesterday's streak", ada.Click(yesterday, "Leaderboard").Notice().Field("Streak"), "1 day")
	r.says(r.step(ada, solo, 1), "**New** starts a ranked game")
}
