package bot_test

import (
	"bytes"
	"fmt"
	"image/gif"
	"slices"
	"strconv"
	"strings"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/render"
)

func TestAReplayIsAnAnimatedGIF(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.whispers(ada.Run("/2048 replay"), "no finished game")
	r.whispers(ada.Run("/2048 replay game:record"), "no record")
	finished := r.plantFinished(ada, 3)
	record := r.score(ada, 4, 4)
	ada.Click(ada.Click(record, "Undo").Reply(), "Yes, undo").Answer()
	ada.Run("/2048 move moves:ldru*5").Reply()

	for command, want := range map[string]string{
		"/2048 replay":             fmt.Sprint(finished.Score, " in ", finished.Moves),
		"/2048 replay game:record": "4 in 1",
	} {
		m := ada.Run(command).Reply()
		expect.Equal(t, command, m.Field("Score")+" in "+m.Field("Moves"), want)
		expect.Equal(t, "private", m.Private(), false)
		expect.Equal(t, "it is described", strings.Contains(m.Attachments[0].Description, "score of "+m.Field("Score")), true)
		if animation := expect.Must(gif.DecodeAll(bytes.NewReader(m.Attachments[0].Data)))(t); len(animation.Image) < 2 {
			t.Errorf("%s has %d frames", command, len(animation.Image))
		}
	}
}

func TestContestGamesStaySecretUntilTheyClose(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	sealed := func(end simulator.Message) {
		t.Helper()
		control := expect.Must(render.ParseControl(end.Buttons()[0].CustomID))(t)
		control.Verb, control.Number = render.VerbTry, 1
		for _, in := range []simtest.Interaction{
			ada.Run("/2048 replay"), ada.Run("/2048 review"), ada.Click(end, "Review"), ada.ForceClick(end, control.String()),
		} {
			r.whispers(in, "stays secret")
		}
	}
	ada.Run("/2048 daily").Reply()
	sealed(r.finish(ada))
	r.Advance(day)
	r.says(ada.Run("/2048 replay").Reply(), "Replay · Daily")

	r.forget(ada)
	card := r.acceptedDuel(ada, bob)
	ada.Click(card, "Play").Reply()
	sealed(r.finish(ada))
	bob.Click(card, "Play").Reply()
	r.finish(bob)
	r.whispers(ada.Run("/2048 review"), "Review · Duel")
}

func TestASealedGameDoesNotHideAnEarlierOne(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plantFinished(ada, 3)
	ada.Run("/2048 daily").Reply()
	r.finish(ada)
	r.says(ada.Run("/2048 replay").Reply(), "Replay · 3×3")
	r.whispers(ada.Run("/2048 review"), "Review · 3×3")
}

// plantLeft stores a 3×3 game that was played by rote for some moves and then given up.
func (r *rig) plantLeft(p simtest.Player, moves int) {
	r.t.Helper()
	opening := expect.Must(engine.NewGame(engine.Seed{7}, 3))(r.t)
	r.plantGame(p, opening, rote(opening, moves))
	r.plantGame(p, opening, nil)
}

func TestReviewAndReplaySayWhichGameTheyChoseAndWhy(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	both := func(moves int, texts ...string) {
		t.Helper()
		for _, command := range []string{"/2048 review", "/2048 replay"} {
			m := ada.Run(command).Reply()
			r.says(m, texts...)
			expect.Equal(t, "moves in "+command, m.Field("Moves"), strconv.Itoa(moves))
		}
	}
	r.plantLeft(ada, 2)
	both(2, "your last finished game here: 3×3") // for want of a better one
	finished := r.plantFinished(ada, 3)
	both(finished.Moves, "your last finished game here: 3×3")

	reasons := []string{"an earlier game of yours: 3×3", "left before move 20"}
	r.plantLeft(ada, 1)
	both(finished.Moves, reasons...)
	ada.Run("/2048 daily").Reply()
	r.finish(ada)
	both(finished.Moves, slices.Concat(reasons, []string{"A newer one (Daily", "stays secret"})...)

	r.plantFinished(ada, 5)
	r.says(ada.Run("/2048 review").Reply(), "only 3×3 and 4×4")
	r.says(ada.Run("/2048 replay size:3").Reply(), "You asked for 3×3")
	r.says(ada.Run("/2048 replay game:record size:3").Reply(), "holds your 3×3 record")
}

func TestAnAdminWatchesTheLeadingScore(t *testing.T) {
	r := startRig(t)
	ada, bob, root := r.Player("ada"), r.Player("bob"), r.Admin("root")
	r.score(bob, 5, 8)
	ada.Run("/2048 play size:5").Reply()
	ada.Run("/2048 move moves:ldru*5").Reply()
	ada.Run("/2048 play size:6").Reply()
	ada.Run("/2048 move moves:ldru*20").Reply()
	r.whispers(root.Run("/2048 replay user:@ada"), "5×5")
	running := r.playEvent(bob, r.openEvent(root, "size:7"))
	for _, options := range []string{"", " game:event"} {
		expect.Equal(t, "the score watched", r.whispers(root.Run("/2048 replay user:@bob"+options), "7×7").Field("Score"), running.Field("Score"))
	}
}

func TestAnAdminWatchesTheGameBehindAScore(t *testing.T) {
	r := startRig(t)
	ada, bob, root := r.Player("ada"), r.Player("bob"), r.Admin("root")
	ada.Run("/2048 play size:5 private:true").Reply()
	ranked := ada.Run("/2048 move moves:ldru*5").Reply().Field("Score")
	ada.Run("/2048 hint").Reply()
	ada.Run("/2048 move moves:ldru*5").Reply()
	r.whispers(bob.Run("/2048 replay user:@ada"), "Manage Server")
	r.whispers(root.Run("/2048 replay user:@bob"), "no score")
	expect.Equal(t, "the score watched", r.whispers(root.Run("/2048 replay user:@ada private:false"), "ada").Field("Score"), ranked)
}
