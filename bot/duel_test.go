package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

func (r *rig) acceptedDuel(challenger, opponent simtest.Player) simulator.Message {
	r.t.Helper()
	card := challenger.Run("/2048 duel opponent:@" + opponent.User.Name).Reply()
	r.eventually("the card to be recorded", func() bool {
		for _, duel := range expect.Must(r.store.Duels(r.t.Context(), playerIDOf(challenger)))(r.t) {
			if duel.Card.Message.String() == card.ID.String() {
				return true
			}
		}
		return false
	})
	return opponent.Click(card, "Accept").Reply()
}

func (r *rig) awaitText(m simulator.Message, text string) simulator.Message {
	r.t.Helper()
	return r.AwaitMessage(m, func(m simulator.Message) bool { return strings.Contains(m.Text(), text) })
}

// feat is the line of a player's stats that an emoji heads, or empty.
func feat(p simtest.Player, emoji string) string {
	_, rest, _ := strings.Cut(p.Run("/2048 stats").Reply().Text(), emoji+" ")
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

func duelRecord(p simtest.Player) string { return feat(p, "⚔️") }

func TestADuelFromInvitationToResult(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada, bob, eve := r.Player("ada"), r.Player("bob"), r.Player("eve")
	card := r.acceptedDuel(ada, bob)
	r.whispers(eve.Click(card, "Play"), "someone else's duel")
	r.whispers(ada.Click(card, "Play"), "Duel")
	r.whispers(bob.Click(card, "Play"), "Duel")
	expect.Equal(t, "the two games", r.game(ada), r.game(bob))

	r.Advance(time.Hour) // every token is past its 15 minutes
	adas := r.finish(ada)
	r.says(bob.Run("/2048 stats user:@ada").Reply(), "No games yet")
	r.omits(r.awaitText(card, "ada · Finished"), "· **")
	bobs := bob.Click(card, "Play").Reply()
	for !r.shown(bobs).Stuck() {
		bobs = r.step(bob, bobs, 1)
	}
	card = r.AwaitMessage(card, func(m simulator.Message) bool { return buttons(m) == "Rematch" })
	english := message.NewPrinter(language.English)
	r.says(card, "ada · **"+english.Sprint(r.game(ada).Score)+"**", "bob · **"+english.Sprint(r.game(bob).Score)+"**")

	verdict, record := "draw", "1 duel · 1 draw"
	if difference := r.game(ada).Score - r.game(bob).Score; difference > 0 {
		verdict, record = "**ada** wins", "1 duel · 1 win"
	} else if difference < 0 {
		verdict, record = "**bob** wins", "1 duel"
	}
	r.says(card, verdict)
	r.whispers(ada.Click(adas, "Result"), verdict)
	expect.Equal(t, "record", duelRecord(ada), record)
	expect.Equal(t, "pings", fmt.Sprint(r.Pings()), fmt.Sprint([]simulator.Ping{{Message: card.ID, Target: bob.User.ID}}))
}

func TestBothDuellistsFinishAtOnce(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	card := r.acceptedDuel(ada, bob)
	adas, bobs := ada.Click(card, "Play").Reply(), bob.Click(card, "Play").Reply()
	for !r.shown(adas).Stuck() {
		arrow := r.legal(adas)
		first, second := ada.Click(adas, arrow), bob.Click(bobs, arrow)
		adas, bobs = first.Reply(), second.Reply()
	}
	r.awaitText(card, "draw")
	expect.Equal(t, "records", duelRecord(ada)+" | "+duelRecord(bob), "1 duel · 1 draw | 1 duel · 1 draw")
	r.stop()
	r.says(r.Current(card), "draw")
}

func TestTheDeadlineSettlesADuelOnTheNextRead(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	card := r.acceptedDuel(ada, bob)
	r.step(ada, ada.Click(card, "Play").Reply(), safeMoves)
	counted := r.game(ada).Score
	r.Advance(day)
	r.finish(ada)
	expect.Equal(t, "bob's record", duelRecord(bob), "1 duel")
	card = r.awaitText(card, "**ada** wins")
	r.says(card, fmt.Sprintf("ada · **%d**", counted), "bob · Didn't play")

	idle := r.acceptedDuel(ada, bob)
	r.Advance(day)
	r.says(bob.Click(idle, "Play").Reply(), "Nobody played in time")
	expect.Equal(t, "ada's record", duelRecord(ada), "1 duel · 1 win")
}

func TestAnInvitationCanBeDeclinedWithdrawnOrExpire(t *testing.T) {
	r := startRig(t)
	ada, bob, eve := r.Player("ada"), r.Player("bob"), r.Player("eve")
	card := ada.Run("/2048 duel opponent:@bob size:4").Reply()
	r.says(card, "4×4")
	r.whispers(ada.Click(card, "Accept"), "Only your opponent")
	r.whispers(eve.Click(card, "Decline"), "someone else's duel")
	r.says(bob.Click(card, "Decline").Reply(), "**bob** declined")

	r.says(ada.Click(ada.Run("/2048 duel opponent:@eve").Reply(), "Decline").Reply(), "**ada** withdrew")

	card = bob.Run("/2048 duel opponent:@eve").Reply()
	r.Advance(day)
	card = eve.Click(card, "Accept").Reply()
	r.says(card, "expired")
	expect.Equal(t, "buttons", buttons(card), "")
	expect.Equal(t, "record", duelRecord(bob), "")
}

func TestForgettingDoesNotLiftTheLimitsOnInvitations(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	r.config.UserRateLimit = 1000
	r.start()
	ada, _ := r.Player("ada"), r.Player("bob")
	ada.Run("/2048 duel opponent:@bob").Reply()
	r.forget(ada)
	r.whispers(ada.Run("/2048 duel opponent:@bob"), "again in 60 minutes")
}

func TestOneselfBotsAndSpamAreRefused(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.Server.Join(r.AddBot("beep"), simulator.Membership{})
	r.whispers(ada.Run("/2048 duel opponent:@ada"), "takes two")
	r.whispers(ada.Run("/2048 duel opponent:@beep"), "Bots don't duel")

	card := ada.Run("/2048 duel opponent:@bob").Reply()
	r.whispers(ada.Run("/2048 duel opponent:@bob"), "already have a duel")
	r.whispers(bob.Run("/2048 duel opponent:@ada"), "already have a duel")
	bob.Click(card, "Decline").Answer()
	r.whispers(ada.Run("/2048 duel opponent:@bob"), "Give them an hour")

	for i := range 4 {
		ada.Run("/2048 duel opponent:@" + r.Player(fmt.Sprint("guest", i)).User.Name).Reply()
	}
	r.Player("eve")
	r.whispers(ada.Run("/2048 duel opponent:@eve"), "Too many challenges")
	expect.Equal(t, "pings", len(r.Pings()), 5)
	r.Advance(time.Hour)
	r.says(ada.Run("/2048 duel opponent:@eve").Reply(), "challenges")
}

func TestAnOverdueDuelSettlesByItself(t *testing.T) {
	r := startRig(t)
	ada, bob, eve := r.Player("ada"), r.Player("bob"), r.Player("eve")
	unanswered := eve.Run("/2048 duel opponent:@bob").Reply()
	card := r.acceptedDuel(ada, bob)
	r.step(ada, ada.Click(card, "Play").Reply(), 1) // which seldom scores
	r.restart()
	r.pass(day + time.Minute)
	r.says(r.Current(unanswered), "expired.")
	r.says(r.Current(card), "**ada** wins", "Didn't play")
	expect.Equal(t, "keys of the schedule", len(r.client.Keys(t.Context(), "t48:*:d[ue][ea][:d]*").Val()), 0)

	r.whispers(eve.Click(r.Current(card), "Rematch"), "someone else's duel")
	again := bob.Click(r.Current(card), "Rematch").Reply()
	r.says(again, "**bob** challenges **ada**", "3×3")
	expect.Equal(t, "who is pinged", r.Pinged(again)[0], ada.User.ID)
}

func TestARematchKeepsTheRivalsNewName(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	card := r.acceptedDuel(ada, bob)
	r.pass(day + time.Minute)
	r.Server.Join(bob.User, simulator.Membership{Nick: "Robert"})
	r.step(bob, bob.Run("/2048 daily").Reply(), safeMoves)
	r.says(ada.Click(r.awaitText(card, "Nobody played in time"), "Rematch").Reply(), "challenges **Robert**")
	r.says(ada.Run("/2048 leaderboard period:daily").Reply(), "Robert")
}

func TestADuelsCardKeepsToOneLanguage(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	card := ada.Run("/2048 duel opponent:@bob").Reply()
	r.Server.SetLocale("de")
	r.says(bob.Click(card, "Accept").Reply(), "Game on")
}

func TestADeclineWhoseReplyIsLostIsNotDenied(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	card := ada.Run("/2048 duel opponent:@bob").Reply()
	duel := func() match.Duel { return expect.Must(r.store.Duels(t.Context(), playerIDOf(bob)))(t)[0] }
	r.eventually("the card's place is stored", func() bool { return duel().Card.Message != 0 })
	click := r.loseReplyAndRedis(func() simtest.Interaction { return bob.Click(card, "Decline") })
	r.whispers(click, "may not have counted")
	expect.Equal(t, "the stage", duel().Stage, match.Declined)
}

func TestADuelThatLosesAPlayerSaysSo(t *testing.T) {
	r := startRig(t)
	ada, bob, eve := r.Player("ada"), r.Player("bob"), r.Player("eve")
	card := r.acceptedDuel(ada, bob)
	board := r.step(bob, bob.Click(card, "Play").Reply(), 1)
	r.Advance(time.Minute)
	overdue := r.acceptedDuel(eve, bob)
	ada.Click(ada.Run("/2048 forget").Reply(), "Delete").Reply()
	r.awaitText(card, "Duel cancelled")
	r.awaitText(board, "Duel cancelled")

	eve.Click(overdue, "Play").Reply()
	r.finish(eve)
	r.awaitText(overdue, "Finished")
	r.Advance(2 * day)
	bob.Click(bob.Run("/2048 forget").Reply(), "Delete").Reply()
	r.awaitText(overdue, "**eve** wins")
}
