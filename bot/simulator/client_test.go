package simulator

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"twenty48/engine/expect"
)

func dropped(_ *Interaction, err error) bool { return errors.Is(err, ErrDropped) }

func TestAUserHasOneUnansweredClickOnAMessage(t *testing.T) {
	r := newRig(t, Config{})
	bob := r.AddUser("bob").In(r.ada.Channel)
	r.server.Join(bob.User, Membership{})
	board, other := r.board(), r.board()

	first := must(r.ada.Click(board, "⬅️"))
	expect.Equal(t, "a second click", dropped(r.ada.Click(board, "⬅️")), true)
	expect.Equal(t, "a pick", dropped(r.ada.Choose(board, "theme", "text")), true)
	must(r.ada.Click(other, "⬅️"))
	must(bob.Click(board, "⬅️"))
	must(r.ada.React(board, "⬅️"))
	must(r.ada.PastClient().Click(other, "⬅️"))

	r.answer(first, DeferredUpdate, "{}").is(204, 0)
	must(r.ada.Click(board, "⬅️")).expire()
	must(r.ada.Click(board, "⬅️"))
}

func TestASelectKeepsItsPickUntilItsDefaultsChange(t *testing.T) {
	r := newRig(t, Config{})
	news := r.server.AddChannel("news")
	panel := func(customID, defaults string) string {
		return fmt.Sprintf(`{"components":[{"type":1,"components":[{"type":8,"custom_id":%q,"default_values":[%s]}]}]}`, customID, defaults)
	}
	general := fmt.Sprintf(`{"id":"%s","type":"channel"}`, r.ada.Channel.ID)
	m := r.postFor(r.ada, panel("a", ""))

	r.answer(must(r.ada.Choose(m, "", "#news")), UpdateMessage, panel("b", "")).is(204, 0)
	expect.Equal(t, "what the select shows", r.ada.Messages()[0].Selects()[0].DefaultValues[0].ID, news.ID)
	expect.Equal(t, "the same pick under a new custom id", dropped(r.ada.Choose(m, "", "#news")), true)
	must(r.ada.Choose(r.postFor(r.ada, panel("b", "")), "", "#news"))

	r.call("PATCH", messagePath(m), panel("b", general)).is(200, 0)
	expect.Equal(t, "picking the default", dropped(r.ada.Choose(m, "", "#general")), true)
	must(r.ada.Choose(m, "", "#news"))
}

func TestFollowUpsShareALimit(t *testing.T) {
	r := newRig(t, Config{})
	followUp := func() reply {
		in := r.command()
		r.answer(in, NewMessage, testBoard).is(204, 0)
		return r.call("POST", r.webhook(in), `{"content":"more","flags":64}`)
	}
	for range 30 {
		followUp().is(200, 0)
	}
	if wait := must(time.ParseDuration(followUp().is(429, 0).header.Get("Retry-After") + "s")); wait > time.Minute {
		t.Errorf("the wait is %s", wait)
	}
}
