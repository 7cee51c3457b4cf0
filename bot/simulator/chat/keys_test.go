package chat

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/chat/chattest"
)

// arrowRow is the four arrows. Each has the name and its direction as its custom id.
func arrowRow(name string, disabled bool) string {
	var buttons []string
	for direction, arrow := range map[string]string{"left": "⬅️", "up": "⬆️", "down": "⬇️", "right": "➡️"} {
		buttons = append(buttons, fmt.Sprintf(`{"type":2,"style":2,"custom_id":"%s-%s","emoji":{"name":%q},"disabled":%t}`, name, direction, arrow, disabled))
	}
	return `{"type":1,"components":[` + strings.Join(buttons, ",") + `]}`
}

func board(answer simulator.CallbackType, content string, rows ...string) string {
	return fmt.Sprintf(`{"type":%d,"data":{"content":%q,"components":[%s]}}`, answer, content+strings.Repeat("\n.", 8), strings.Join(rows, ","))
}

// table is a parrot with two boards. Left ends the game, and any other arrow says that it was played.
func table(t *testing.T) (*chattest.Browser, stage) {
	t.Helper()
	canned := map[string]string{
		"bare":   says("a board that has no arrows yet"),
		"hint":   `{"type":4,"data":{"flags":64,"content":"Best move\nleft\nup\ndown"}}`,
		"review": fmt.Sprintf(`{"type":4,"data":{"flags":64,"embeds":[{"description":%q}]}}`, strings.Repeat("review\n", 50)),
		"ask": board(simulator.UpdateMessage, "Sure?", arrowRow("new", false), `{"type":1,"components":[
			{"type":2,"style":4,"custom_id":"yes","label":"Start over"},{"type":2,"style":2,"custom_id":"no","label":"Keep playing"}]}`),
	}
	const actions = `{"type":1,"components":[{"type":2,"style":2,"custom_id":"hint","label":"Hint"},{"type":2,"style":2,"custom_id":"ask","label":"New"}]}`
	again := func(name string) string {
		return `{"type":1,"components":[{"type":2,"style":2,"custom_id":"` + name + `-again","label":"Again"}]}`
	}
	for _, name := range []string{"old", "new"} {
		canned[name] = board(simulator.NewMessage, name, arrowRow(name, false), actions)
		canned[name+"-left"] = board(simulator.UpdateMessage, name+" ended", arrowRow(name, true), again(name))
		canned[name+"-again"] = board(simulator.UpdateMessage, name+" restarted", arrowRow(name, false), actions)
		for _, direction := range []string{"up", "down", "right"} {
			canned[name+"-"+direction] = board(simulator.UpdateMessage, name+" played", arrowRow(name, false), actions)
		}
	}
	b, s := chattest.Launch(t), newStage(t, time.Minute, canned)
	b.Open(s.url)
	b.Resize(900, 900, 1, "dark")
	return b, s
}

// wantEdits first sends an action of its own, which the page queues behind any that a key has caused.
func wantEdits(b *chattest.Browser, s stage, want ...int) {
	s.t.Helper()
	b.NextDay()
	if err := s.sim.WaitIdle(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
	var edits []int
	for _, m := range s.view("").Messages {
		edits = append(edits, m.Edits)
	}
	if !slices.Equal(edits, want) {
		s.t.Fatalf("the messages have had %v edits, want %v", edits, want)
	}
}

func TestKeysNeverFallThroughToAnotherBoard(t *testing.T) {
	b, s := table(t)
	b.Command("/say old")
	b.Command("/say new")
	b.Keys(kb.ArrowLeft)
	b.Await(".content", "new ended")
	b.Keys(kb.ArrowRight)
	wantEdits(b, s, 0, 1)

	t.Log("a click chooses a board, until one arrives that has yet to get its arrows")
	b.Click(".content", "old")
	b.Keys(kb.ArrowRight)
	b.Await(".live", "old played")
	b.Command("/say bare")
	b.Keys(kb.ArrowRight)
	wantEdits(b, s, 1, 1, 0)

	t.Log("keys scroll a review, right up to the board above it")
	b.Click(".content", "old")
	b.Command("/say review")
	b.Keys(strings.Repeat(kb.ArrowUp, 25))
	b.AwaitTrue(`document.getElementById("scroller").scrollTop === 0`)
	wantEdits(b, s, 1, 1, 0, 0)

	t.Log("a chosen board that is out of view is not played")
	b.Click(".content", "old")
	b.Await(".live", "old")
	b.Eval(`document.querySelector(".embed").scrollIntoView()`)
	b.Keys(kb.ArrowRight)
	wantEdits(b, s, 1, 1, 0, 0)
}

func TestHintsAndQuestionsStayWithTheirBoard(t *testing.T) {
	b, _ := table(t)
	b.Resize(360, 740, 1, "dark")
	b.Command("/say new")
	b.Become("Bashir")
	b.Command("/say old")
	b.Become("Ada")
	for range 5 {
		const newest = `document.querySelector(".private:last-child")?.dataset.key`
		before := b.Eval(newest)
		b.Click(".button", "Hint")
		b.AwaitTrue(fmt.Sprintf("String(%s) !== %q", newest, before))
		b.AwaitTrue(`document.querySelectorAll(".private").length === 1`)
		b.AwaitTrue(`[".live .content", ".live .row", ".private .content"].every((selector) => {
			const [box, view] = [selector, "#scroller"].map((s) => document.querySelector(s).getBoundingClientRect());
			return box.top >= view.top - 1 && box.bottom <= view.bottom + 1;
		})`)
	}
	b.Keys(kb.ArrowRight)
	b.Await(".live", "new played")

	b.Click(".live .button", "New")
	b.Await(".button:focus", "Keep playing")
}

func TestKeysStayWithTheChosenBoardOrWithNone(t *testing.T) {
	b, s := table(t)
	b.Command("/say old")
	b.Command("/say new")
	b.Click(".content", "old")
	b.Open(s.url)
	b.Await(".live", "old")
	b.Visit("games")
	b.Visit("general")
	b.Keys(kb.ArrowRight)
	wantEdits(b, s, 1, 0) // which takes the keys from the board

	b.Open(s.url)
	b.Keys(kb.ArrowRight)
	wantEdits(b, s, 1, 0)
}

func TestANewGameOnAFinishedBoardTakesTheKeys(t *testing.T) {
	b, s := table(t)
	b.Command("/say old")
	b.Keys(kb.ArrowLeft)
	b.Await(".content", "old ended")
	b.Command("/say new")
	b.Click(".button", "Again")
	b.Await(".content", "old restarted")
	b.Keys(kb.ArrowRight)
	wantEdits(b, s, 3, 0)
}

func TestAClickIsDroppedWhileTheLastIsUnanswered(t *testing.T) {
	b, s := table(t)
	b.Command("/say new")
	b.Await(".keys", "the demo's own")
	// The parrot has no answer to the button that this adds.
	s.asBot("PATCH", fmt.Sprintf("/channels/%s/messages/%s", s.view("").Place, s.view("").Messages[0].ID),
		`{"components":[`+arrowRow("new", false)+`,{"type":1,"components":[{"type":2,"style":2,"custom_id":"void","label":"Void"}]}]}`)
	b.Click(".button", "Void")
	b.Keys(kb.ArrowRight)
	b.NextHour() // queued behind the key
	if edits, failure := s.view("").Messages[0].Edits, b.Eval(`document.querySelector(".failure")`); edits != 1 || failure != "null" {
		t.Errorf("after a dropped click the board has had %d edits, and shows the failure %s", edits, failure)
	}
}
