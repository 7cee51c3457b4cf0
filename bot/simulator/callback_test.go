package simulator

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"twenty48/engine/expect"
)

func TestAnUpdateChangesOnlyWhatItNames(t *testing.T) {
	r := newRig(t, Config{})
	board := r.board()
	click := must(r.ada.Click(board, "⬅"))
	r.answer(click, UpdateMessage, `{"content":"moved","components":null}`).is(204, 0)

	got := must(click.Reply(r.ctx))
	expect.Equal(t, "answer", must(click.Answer(r.ctx)).Type, UpdateMessage)
	expect.Equal(t, "text", got.Text(), "moved\nScore: 4")
	expect.Equal(t, "buttons", len(got.Buttons()), 2)
	expect.Equal(t, "the old snapshot", board.Content, "board")
	expect.Equal(t, "versions", len(r.History(board)), 2)
	expect.Equal(t, "calls", len(click.Calls()), 1)
	expect.Equal(t, "recorded type", click.Calls()[0].CallbackType(), UpdateMessage)

	r.call("PATCH", r.original(click), `{"components":[]}`).is(200, 0)
	expect.Equal(t, "rows after clearing", len(r.Current(board).Rows), 0)
	r.broke()
}

func TestALateAnswerFails(t *testing.T) {
	r := newRig(t, Config{AnswerDeadline: time.Millisecond})
	in := r.command()
	if _, err := in.Answer(r.ctx); !errors.Is(err, ErrUnanswered) {
		t.Fatalf("got %v, want ErrUnanswered", err)
	}
	r.answer(in, NewMessage, testBoard).is(404, 10062)
	expect.Equal(t, "messages", len(r.ada.Messages()), 0)
	expect.Equal(t, "idle", r.WaitIdle(r.ctx), nil)
	r.broke(Unanswered)
}

func TestOnlyOneAnswerCounts(t *testing.T) {
	r := newRig(t, Config{})
	repeated := r.command()
	repeated.Redeliver()
	r.answer(repeated, NewMessage, testBoard).is(204, 0)
	r.answer(repeated, NewMessage, testBoard).is(400, 40060)
	r.broke()

	single := r.command()
	r.answer(single, NewMessage, testBoard).is(204, 0)
	r.answer(single, NewMessage, testBoard).is(400, 40060)
	r.broke(AnsweredTwice)
}

func TestACommandTakesOnlyReplies(t *testing.T) {
	for _, kind := range []CallbackType{1, DeferredUpdate, UpdateMessage, 8} {
		r := newRig(t, Config{})
		r.answer(r.command(), kind, testBoard).is(400, 50035)
		r.broke(WrongCallback)
	}
}

func TestADeferredReply(t *testing.T) {
	r := newRig(t, Config{})
	in := r.command()
	r.call("PATCH", r.original(in), `{"content":"early"}`).is(404, 10015)
	r.answer(in, DeferredReply, `{"flags":4}`).is(400, 50035)
	r.answer(in, DeferredReply, `{"flags":64}`).is(204, 0)
	expect.Equal(t, "loading", r.ada.Messages()[0].Loading, true)

	r.call("PATCH", r.original(in), `{"content":"done"}`).is(200, 0)
	reply := must(in.Reply(r.ctx))
	expect.Equal(t, "content", reply.Content, "done")
	expect.Equal(t, "reader", reply.EphemeralFor, r.ada.User.ID)
	r.broke(WrongCallback, InvalidRequest)
}

func TestAFollowUpCannotStandInForADeferredReply(t *testing.T) {
	r := newRig(t, Config{})
	in := r.command()
	r.answer(in, DeferredReply, `{}`).is(204, 0)
	r.call("POST", r.webhook(in), `{"content":"secret","flags":64}`).is(200, 0)
	expect.Equal(t, "private", must(in.Reply(r.ctx)).Private(), false)
	r.broke(WrongCallback, Ephemerality)
}

func TestFollowUps(t *testing.T) {
	r := newRig(t, Config{NoRateLimits: true})
	in := r.command()
	r.answer(in, DeferredReply, `{}`).is(204, 0)
	r.call("DELETE", r.original(in), "").is(204, 0)
	r.call("GET", r.original(in), "").is(404, 10008)
	r.call("POST", r.webhook(in), `{"content":"one","flags":64}`).is(200, 0)

	path := r.webhook(in) + "/messages/" + must(in.FollowUp(r.ctx, 0)).ID.String()
	r.call("PATCH", path, `{"content":"two"}`).is(200, 0)
	expect.Equal(t, "reply", must(in.Reply(r.ctx)).Content, "two")
	r.broke()

	r.call("PATCH", r.webhook(in)+"/messages/"+r.board().ID.String(), `{"content":"not mine"}`).is(404, 10008)
	r.broke(InvalidRequest)
}

func TestATokenLastsFifteenMinutes(t *testing.T) {
	noon := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	r := newRig(t, Config{Now: func() time.Time { return noon }})
	in := r.command()
	expect.Equal(t, "time in the id", in.ID.Time().UTC(), noon)
	r.answer(in, NewMessage, testBoard).is(204, 0)
	r.Advance(15 * time.Minute)
	r.call("GET", r.original(in), "").is(200, 0)
	r.Advance(time.Second)
	r.call("GET", r.original(in), "").is(401, 50027)
	r.broke(DeadToken)
}

func TestAPrivateMessageIsOutOfOthersReach(t *testing.T) {
	r := newRig(t, Config{NoRateLimits: true})
	private := r.postFor(r.ada, `{"content":"hush","flags":64}`)
	bob := r.AddUser("bob").In(r.ada.Channel)
	r.server.Join(bob.User, Membership{})

	expect.Equal(t, "messages that bob sees", len(bob.Messages()), 0)
	_, err := bob.ForceClick(private, "x")
	refusedWith(t, err, "sees no message")
	_, err = r.ada.React(private, "⬅️")
	refusedWith(t, err, "no reactions")
	r.call("PATCH", messagePath(private), `{"content":"x"}`).is(404, 10008)
	r.call("PUT", arrowPath(private), "").is(404, 10008)
	r.broke(Ephemerality, Ephemerality)
}

func TestAUserInstallIsAGuest(t *testing.T) {
	r := newRig(t, Config{NoRateLimits: true})
	r.server.RemoveBot()
	_, err := r.ada.Run("/2048 play")
	refusedWith(t, err, "installed neither")

	r.ada.User.InstallApp()
	in := r.command()
	expect.Contains(t, string(in.payload), fmt.Sprintf(`"authorizing_integration_owners":{"1":"%s"}`, r.ada.User.ID))
	r.answer(in, NewMessage, testBoard).is(204, 0)
	r.call("PATCH", messagePath(must(in.Reply(r.ctx))), `{"content":"x"}`).is(403, 50001)
	for range 5 {
		r.call("POST", r.webhook(in), `{"content":"more"}`).is(200, 0)
	}
	r.call("POST", r.webhook(in), `{"content":"more"}`).is(400, 40094)
	r.broke(Forbidden, InvalidRequest)

	r.server.Join(r.ada.User, Membership{Denied: UseExternalApps})
	expect.Equal(t, "private without the permission", r.board().Private(), true)
}

func TestReactionsNeedPermissions(t *testing.T) {
	for missing, code := range map[Permissions]int{ViewChannel: 50001, ReadMessageHistory: 50013, AddReactions: 50013} {
		r := newRig(t, Config{})
		board := r.postFor(r.ada.User.In(r.ada.Channel.AddThread("side")), testBoard)
		r.ada.Channel.SetAppPermissions(DefaultPermissions &^ missing)
		r.call("PUT", arrowPath(board), "").is(403, code)
		r.broke(Forbidden)
	}
}

func TestPingsFollowAllowedMentions(t *testing.T) {
	for allowed, want := range map[string][]ID{
		`null`:                           {1, 2},
		`{"parse":[]}`:                   nil,
		`{"parse":[],"users":["2"]}`:     {2},
		`{"parse":["everyone","roles"]}`: {0}, // the role does not exist
	} {
		r := newRig(t, Config{})
		r.server.BotRole().SetPermissions(MentionEveryone)
		r.postFor(r.ada, `{"content":"<@1> <@!2> <@2> <@&3> @here","embeds":[{"description":"<@4>"}],"allowed_mentions":`+allowed+`}`)
		if !slices.EqualFunc(r.Pings(), want, func(p Ping, id ID) bool { return p.Target == id }) {
			t.Errorf("%s pinged %v, want %v", allowed, r.Pings(), want)
		}
	}
}

func TestAnEditDoesNotInheritAllowedMentions(t *testing.T) {
	r := newRig(t, Config{})
	m := r.postFor(r.ada, `{"content":"<@1>","allowed_mentions":{"parse":[]}}`)
	r.call("PATCH", messagePath(m), `{"content":"<@1>!"}`).is(200, 0)
	if want := []Ping{{Message: m.ID, Target: 1}}; !slices.Equal(r.Pings(), want) {
		t.Errorf("pings are %v, want %v", r.Pings(), want)
	}
}

func TestALeanSimulatorForgets(t *testing.T) {
	r := newRig(t, Config{Lean: true})
	board := r.board()
	for range 20 {
		r.answer(must(r.ada.Click(board, "⬅️")), UpdateMessage, testBoard).is(204, 0)
	}
	expect.Equal(t, "records", len(r.Calls())+len(r.History(board)), 0)

	for range leanBacklog + 10 {
		r.postFor(r.ada, `{"content":"notice"}`)
	}
	expect.Equal(t, "messages", len(r.ada.Messages()), leanBacklog+1)
	expect.Equal(t, "the board's deletion", r.Current(board).Deleted, false)
}

func TestOldTokensAreDropped(t *testing.T) {
	table := interactionTable{byToken: map[string]*Interaction{}}
	now := ID(0).Time()
	table.add(&Interaction{token: "deferred", answer: Answer{Type: DeferredReply}}, now, true)
	for i := range 2 * leanTokens {
		table.add(&Interaction{token: fmt.Sprint(i), answer: Answer{Type: UpdateMessage}}, now, true)
	}
	expect.Equal(t, "tokens under load", len(table.byToken), leanTokens+1)
	expect.Equal(t, "keeping the deferred one", table.byToken["deferred"] != nil, true)

	table.add(&Interaction{token: "late"}, now.Add(tokenLife+time.Second), true)
	expect.Equal(t, "tokens after their life", len(table.byToken), 1)
}
