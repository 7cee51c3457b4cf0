package bot_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/render"
)

func (r *rig) reactionBoard(p simtest.Player) simulator.Message {
	r.t.Helper()
	m := r.plant(p, corner(4, ".", "2", "4"), 0, "controls:reactions")
	return r.AwaitMessage(m, func(m simulator.Message) bool { return len(m.Reactions) == 4 })
}

// settledLog is the player's log once their lane has finished all earlier inputs.
func (r *rig) settledLog(p simtest.Player) string {
	r.t.Helper()
	r.eventually("the lane to take a command", func() bool { return !strings.Contains(p.Run("/2048 help").Reply().Content, "didn't count") })
	_, log := r.stored(p)
	return log
}

func TestAddingAndRemovingAnArrowAreBothMoves(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	for _, p := range []simtest.Player{ada, ada.InDM()} {
		m := r.reactionBoard(p)
		for i, arrow := range []string{left, up, down, right} {
			expect.Equal(t, "the bot's reaction", m.Reactions[i].Emoji.Name, arrow)
		}
		for _, arrow := range []string{left, right, left, right} {
			p.React(m, arrow).Redeliver()
		}
		p.React(m, "🎉")
		expect.Equal(t, "log", r.settledLog(p), "LRLR")
		r.awaitStored(p, m)
	}
}

func TestOnlyTheOwnersReactionsCount(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	m := r.reactionBoard(ada)
	r.reactionBoard(bob)
	bob.React(m, left)
	ada.React(ada.Run("/2048 leaderboard").Reply(), left)
	expect.Equal(t, "logs", r.settledLog(bob)+r.settledLog(ada), "")
}

func TestReactionsSurviveARestartAndANewGame(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada := r.Player("ada")
	m := r.reactionBoard(ada)
	r.Advance(7 * 24 * time.Hour)
	r.restart()
	ada.React(m, left)
	expect.Equal(t, "log", r.settledLog(ada), "L")
	r.awaitStored(ada, m)

	m = ada.Click(ada.Click(m, "New").Reply(), "Start over").Reply()
	ada.React(m, r.legal(m))
	expect.Equal(t, "moves of the new game", len(r.settledLog(ada)), 1)
	expect.Equal(t, "buttons", buttons(r.awaitStored(ada, m)), "↩️ ⏩ / Hint New")
}

func TestReactionEditsAreMerged(t *testing.T) {
	expect.Slow(t)
	r := newRig(t, simulator.Config{})
	r.start()
	ada := r.Player("ada")
	m := r.reactionBoard(ada)
	want := r.game(ada)
	const taps = 40
	for i := range taps {
		direction := engine.Directions()[i%4]
		ada.React(m, render.Arrow(direction))
		want, _ = want.Play(direction)
	}
	r.settledLog(ada)
	expect.Equal(t, "game", r.game(ada), want)
	r.awaitStored(ada, m)
	edits := r.Calls(simulator.EditMessage)
	if len(edits) > taps/4 {
		t.Errorf("%d edits for %d reactions", len(edits), taps)
	}
	for _, edit := range edits {
		expect.Equal(t, "status of an edit", edit.Status, http.StatusOK)
	}
}

func TestWhereReactionsCannotWorkItSaysWhyAndGivesButtons(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.User.InstallApp()
	foreign := r.AddServerWithoutBot("Foreign")
	foreign.Join(ada.User, simulator.Membership{})
	muted := r.Server.AddChannel("muted")
	muted.SetAppPermissions(simulator.DefaultPermissions &^ simulator.AddReactions)

	check := func(p simtest.Player, options, why string) {
		t.Helper()
		m := r.awaitText(p.Run("/2048 play controls:reactions"+options).Reply(), why)
		moves := m.Field("Moves")
		m = r.step(p, m, 1)
		r.omits(m, why)
		expect.Equal(t, "the first press has moved", m.Field("Moves") != moves, true)
	}
	check(ada, " private:true", "Private boards")
	check(ada.In(muted), "", "need **Add Reactions**,")
	check(ada.In(foreign.AddChannel("chat")), "", "personal app")
	expect.Equal(t, "reaction calls", len(r.Calls(simulator.AddReaction)), 0)

	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.AddReaction {
			return simulator.Fault{Status: http.StatusForbidden, Code: 50013}
		}
		return simulator.Fault{}
	})
	check(ada, "", "couldn't add reactions") // it has the permissions, so it must not ask for them
	expect.Equal(t, "boards still bound to reactions", len(r.snapshot(ada).Player.ReactionBoards), 0)
}

func TestTapsDoNotQueueUpBehindAnEditEach(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.reactionBoard(ada)
	r.spoilEdits(simulator.Fault{Before: 100 * time.Millisecond}) // slow, but quick enough for a tap to wait for
	tapAround(ada, m, 30)
	r.settledLog(ada)
	if edits := r.awaitStored(ada, m).Edits; edits > 15 {
		t.Errorf("30 taps waited for %d edits", edits)
	}
}
