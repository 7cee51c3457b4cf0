package bot_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
)

func TestAReviewOf3x3AccountsForTheScore(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	figure := regexp.MustCompile(`\*\*([+-]?\d+)\*\*`)
	check := func(wantFigures int) {
		t.Helper()
		review := ada.Run("/2048 review").Reply()
		plain := strings.NewReplacer(",", "", "−", "-").Replace
		figures, sum := figure.FindAllStringSubmatch(plain(review.Embeds[1].Description), -1), 0
		for _, found := range figures {
			sum += expect.Must(strconv.Atoi(found[1]))(t)
		}
		if len(figures) != wantFigures || !strings.Contains(plain(review.Text()), "Score "+strconv.Itoa(sum)+" ") {
			t.Errorf("want %d figures that add up to the score in:\n%s", wantFigures, review.Text())
		}
	}
	r.plantFinished(ada, 3)
	check(3)
	r.plantLeft(ada, 20)
	check(4)
}

func TestAReviewOf4x4LeadsWithTheMoveThatEndedTheGame(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Click(r.plant(ada, "256 128 64 32 / 128 64 32 8 / 64 32 8 16 / 8 16 32 .", 0), right).Reply()
	review := r.whispers(ada.Run("/2048 review"), "Accuracy", "**➡️ Right** raised the risk", "→ **100%**", "**⬇️ Down** lines up two 32s", "Estimated")
	r.omits(review, "points", "Perfect", "luck")
	expect.Equal(t, "title", review.Embeds[0].Title, "Move 1 ended this game")
	expect.Equal(t, "text above the verdict, cards and pictures", fmt.Sprint(review.Content, len(review.Embeds), len(review.Attachments)), "1 1")
	expect.Equal(t, "buttons", buttons(review), "Try from here")
}

func TestAReviewWithNoCostlyMoveSaysSoAndHasNoFlatChart(t *testing.T) {
	r := startRig(t)
	for position, want := range map[string]string{
		"64 32 8 / 16 4 128 / 256 4 8":            "No move cost much",
		". . . . / . . . . / . 2 . . / 64 32 8 2": "I found no risky move",
	} {
		ada := r.inNewServer(r.Player("ada"))
		board := expect.Must(engine.ParseBoard(position))(t)
		r.plantGame(ada, expect.Must(engine.NewGameFrom(engine.Seed{1}, board))(t), []engine.Direction{engine.Up})
		r.plantGame(ada, expect.Must(engine.NewGame(engine.Seed{1}, board.Size()))(t), nil)
		review := r.whispers(ada.Run("/2048 review"), want)
		expect.Equal(t, "buttons and pictures", fmt.Sprint(buttons(review), len(review.Attachments)), "0")
	}
}

func TestAReviewSpellsOutItsBoardsInTheSpokenTheme(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plantFinished(ada, 3)
	ada.Run("/2048 settings theme:spoken").Reply()
	r.whispers(ada.Run("/2048 review"), "Row 3: ")
}

func TestADoubleClickOnTryFromHereOpensOneBoard(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	var now atomic.Int64
	now.Store(r.Now().Add(time.Minute).Unix())
	r.config.Now = func() time.Time { return time.Unix(now.Load(), 0) }
	r.start()
	ada := r.Player("ada")
	r.plantFinished(ada, 3)
	review := ada.Run("/2048 review").Reply()
	try := func() simtest.Interaction { return ada.ClickID(review, review.Buttons()[0].CustomID) }

	r.whispers(try(), "practice")
	first := r.game(ada)
	expect.Equal(t, "answer to the second click", try().Answer().Type, simulator.DeferredUpdate)
	expect.Equal(t, "the first board's game is still the one", r.game(ada) == first, true)

	now.Add(10)
	r.whispers(try(), "practice")
	expect.Equal(t, "a later click deals anew", r.game(ada) != first, true)
}
