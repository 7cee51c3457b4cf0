package bot_test

import (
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
	signs := map[string]int{"averages": 1, "gave away": -1, "gave you": 1, "took": -1, "stopped with": -1, "score of": -1}
	figure := regexp.MustCompile(`(averages|gave away|gave you|took|stopped with|score of) \*\*([\d,]+)`)
	check := func(wantFigures int) {
		t.Helper()
		review := r.whispers(ada.Run("/2048 review"), "exact")
		figures, balance := figure.FindAllStringSubmatch(review.Embeds[0].Description, -1), 0
		for _, found := range figures {
			balance += signs[found[1]] * expect.Must(strconv.Atoi(strings.ReplaceAll(found[2], ",", "")))(t)
		}
		if len(figures) != wantFigures || balance != 0 {
			t.Errorf("want %d figures that add up in:\n%s", wantFigures, review.Text())
		}
		r.says(review, "score of **"+review.Field("Score")+"**")
	}
	r.plantFinished(ada, 3)
	check(4)
	r.plantLeft(ada, 20)
	check(5)
}

func TestAReviewOf4x4ClaimsOnlyEstimates(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plantGame(ada, expect.Must(engine.NewGameFrom(engine.Seed{1},
		expect.Must(engine.ParseBoard("256 128 64 32 / 128 64 32 8 / 64 32 8 16 / 8 16 32 ."))(t)))(t), []engine.Direction{engine.Right})
	review := r.whispers(ada.Run("/2048 review"), "estimates", "Move 1 was a mistake", "in **100%** of trials", "Accuracy")
	r.omits(review, "points", "perfect", "Luck")
	expect.Equal(t, "buttons on a last move that could have been saved", buttons(review), "Try from here")
}

func TestAPositionThatIsLostAnywayIsNotOfferedToTry(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Click(r.plant(ada, "64 32 8 / 16 4 128 / 256 4 8", 0), up).Reply()
	review := r.whispers(ada.Run("/2048 review"), "gave away **16 points**", "would not have saved")
	expect.Equal(t, "buttons", buttons(review), "")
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

	r.whispers(try(), "from a review")
	first := r.game(ada)
	expect.Equal(t, "answer to the second click", try().Answer().Type, simulator.DeferredUpdate)
	expect.Equal(t, "the first board's game is still the one", r.game(ada) == first, true)

	now.Add(10)
	r.whispers(try(), "from a review")
	expect.Equal(t, "a later click deals anew", r.game(ada) != first, true)
}

func TestTheHintCommandRelabelsItsBoardAtOnce(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	for _, moves := range []int{0, 1} {
		board := r.step(ada, r.plant(ada, "2 . . / . 4 . / . . 2", 0), moves)
		r.omits(board, "practice")
		r.whispers(ada.Run("/2048 hint"), "move "+strconv.Itoa(moves+1)+" of your 3×3 game", "exact")
		r.AwaitMessage(board, func(m simulator.Message) bool { return strings.Contains(m.Text(), "practice") })
	}
}
