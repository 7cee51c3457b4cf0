package bot_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"image/gif"
	"regexp"
	"slices"
	"strings"
	"testing"

	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/render"
)

func TestAReplayIsAnAnimatedGIF(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.whispers(ada.Run("/2048 replay"), "No finished game")
	r.whispers(ada.Run("/2048 replay game:record"), "not on that leaderboard")
	finished := r.plantFinished(ada, 3)
	record := r.score(ada, 4, 4)
	ada.Click(ada.Click(record, "↩️").Reply(), "Yes, undo").Answer()
	ada.Run("/2048 move moves:ldru*5").Reply()

	for command, want := range map[string]string{
		"/2048 replay":             fmt.Sprint(finished.Score, " in ", finished.Moves),
		"/2048 replay game:record": "4 in 1",
	} {
		m := ada.Run(command).Reply()
		expect.Equal(t, command, m.Field("Score")+" in "+m.Field("Moves"), want)
		expect.Equal(t, "private", m.Private(), false)
		expect.Equal(t, "it is described", strings.Contains(m.Attachments[0].Description, "scoring "+m.Field("Score")), true)
		if animation := expect.Must(gif.DecodeAll(bytes.NewReader(m.Attachments[0].Data)))(t); len(animation.Image) < 2 {
			t.Errorf("%s has %d frames", command, len(animation.Image))
		}
	}
}

func TestAFinishedDailyOrEventCanBeStudiedAtOnce(t *testing.T) {
	r := startRig(t)
	r.openEvent(r.Admin("root"), "size:3")
	for _, mode := range []string{"daily", "event"} {
		p := r.Player(mode)
		p.Run("/2048 " + mode).Reply()
		seed := r.game(p).Seed
		exported := func() bool { return strings.Contains(r.export(p), hex.EncodeToString(seed[:])) }
		expect.Equal(t, "the seed is exported in mid-game", exported(), false)
		r.finish(p)
		r.whispers(p.Run("/2048 review"), "Review · ")
		r.whispers(p.Run("/2048 replay"), "Replay · ")
		expect.Equal(t, "the seed is exported after it", exported(), true)
	}
}

func TestADuelStaysSecretUntilItCloses(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	card := r.acceptedDuel(ada, bob)
	ada.Click(card, "Play").Reply()
	end := r.finish(ada)
	game, log := r.stored(ada)
	for _, verb := range []render.Verb{render.VerbReview, render.VerbReplay, render.VerbTry} {
		control := render.Control{Verb: verb, Server: game.Scope.Server, Owner: game.User, Game: game.ID, Number: 1}
		r.whispers(ada.ForceClick(end, control.String()), "stays secret")
	}
	r.whispers(ada.Run("/2048 replay"), "stays secret")
	r.whispers(ada.Run("/2048 review"), "stays secret")
	expect.Equal(t, "the moves are exported", strings.Contains(r.export(ada), log), false)

	bob.Click(card, "Play").Reply()
	r.Advance(day) // bob can play on in overtime
	r.whispers(ada.Run("/2048 review"), "Review · Duel")
	file := r.export(ada)
	expect.Equal(t, "the moves and the seed are exported", []bool{strings.Contains(file, log), strings.Contains(file, `"seed"`)}, []bool{true, false})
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
			expect.Equal(t, "moves in "+command, regexp.MustCompile(fmt.Sprintf(`Moves:? %d\b|\b%[1]d moves`, moves)).MatchString(m.Text()), true)
		}
	}
	r.plantLeft(ada, 2)
	both(2, "Your last finished game: 3×3") // for want of a better one
	finished := r.plantFinished(ada, 3)
	both(finished.Moves, "Your last finished game: 3×3")

	reasons := []string{"An earlier game: 3×3", "left before move 20"}
	r.plantLeft(ada, 1)
	both(finished.Moves, reasons...)
	ada.Click(r.acceptedDuel(ada, r.Player("bob")), "Play").Reply()
	r.finish(ada)
	both(finished.Moves, slices.Concat(reasons, []string{"Your duel stays secret"})...)

	r.plantFinished(ada, 5)
	r.says(ada.Run("/2048 review").Reply(), "only review 3×3 and 4×4")
	r.says(ada.Run("/2048 replay size:3").Reply(), "You asked for 3×3")
	r.says(ada.Run("/2048 replay game:record size:3").Reply(), "Your best 3×3 game")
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
	r.hint(ada)
	ada.Run("/2048 move moves:ldru*5").Reply()
	r.whispers(bob.Run("/2048 replay user:@ada"), "Manage Server")
	r.whispers(root.Run("/2048 replay user:@bob"), "not on that leaderboard")
	expect.Equal(t, "the score watched", r.whispers(root.Run("/2048 replay user:@ada private:false"), "ada").Field("Score"), ranked)
}

func TestAnAdminWatchesEachDailyOfTheLeague(t *testing.T) {
	r := startRig(t)
	ada, bob, root := r.Player("ada"), r.Player("bob"), r.Admin("root")
	var scores []string
	for range 3 { // a Wednesday, a Saturday and the next Tuesday
		r.step(ada, ada.Run("/2048 daily").Reply(), safeMoves)
		scores = append(scores, fmt.Sprint("scoring ", r.game(ada).Score, " "))
		r.Advance(3 * day)
	}
	r.whispers(bob.Run("/2048 replay user:@ada game:league"), "Manage Server")
	m := r.whispers(root.Run("/2048 replay user:@ada game:league"), "12 Jan 2027")
	menu := m.Rows[len(m.Rows)-1].Components[0]
	expect.Equal(t, "dailies on offer", len(menu.Options), 3)
	for i, date := range []string{"12 Jan", "9 Jan", "6 Jan"} {
		watched := r.whispers(root.ForceClick(m, menu.CustomID, menu.Options[i].Value), "ada", "Daily · "+date)
		expect.Equal(t, scores[2-i], strings.Contains(strings.NewReplacer(",", " ", ".", " ").Replace(watched.Attachments[0].Description), scores[2-i]), true)
	}
}
