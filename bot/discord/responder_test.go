package discord_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

func TestAnAnswerIsOneCall(t *testing.T) {
	f := connected(t, simulator.Config{})
	sent, got := f.command(f.ada)
	posted, err := got.Responder.ReplyForID(board("start"))
	expect.NoError(t, err)
	message := sent.Reply()
	expect.Equal(t, "posted", posted, discord.Posted{MessageID: message.ID.String()})
	f.wantRoutes(sent, simulator.Callback)

	sent, got = f.click(message)
	expect.NoError(t, got.Responder.Update(board("moved")))
	expect.NoError(t, got.Responder.Acknowledge())
	expect.Equal(t, "answer", sent.Answer().Type, simulator.UpdateMessage)
	expect.Equal(t, "content", f.Current(message).Content, "moved")
	f.wantRoutes(sent, simulator.Callback)

	sent, got = f.click(message)
	expect.NoError(t, got.Responder.Acknowledge())
	expect.Equal(t, "answer", sent.Answer().Type, simulator.DeferredUpdate)
	f.wantRoutes(sent, simulator.Callback)
}

func TestAnsweredClickCanStillUpdateAndReply(t *testing.T) {
	f := connected(t, simulator.Config{})
	message := f.postBoard()
	sent, got := f.click(message)
	expect.NoError(t, got.Responder.Update(board("one")))
	expect.NoError(t, got.Responder.Reply(text("notice", true)))
	expect.NoError(t, got.Responder.Update(board("two")))

	expect.Equal(t, "content", f.Current(message).Content, "two")
	expect.Equal(t, "private follow-up", sent.FollowUp(0).Private(), true)
	f.wantRoutes(sent, simulator.Callback, simulator.CreateFollowUp, simulator.EditOriginal)
}

func TestAReplyToAClickIsEditedOnlyAsTheReply(t *testing.T) {
	f := connected(t, simulator.Config{})
	message := f.postBoard()
	for _, late := range []bool{false, true} {
		sent, got := f.click(message)
		if late {
			expect.NoError(t, got.Responder.Acknowledge())
		}
		expect.NoError(t, got.Responder.Reply(text("one", true)))
		if !late {
			expect.ErrorIs(t, "Update", got.Responder.Update(board("moved")), discord.ErrAlreadyAnswered)
		}
		expect.NoError(t, discord.ReplyToken{Responder: got.Responder}.Update(text("two", true)))
		expect.Equal(t, "reply", f.Current(sent.Notice()).Content, "two")
		expect.Equal(t, "clicked message", f.Current(message).Content, message.Content)
	}
}

func TestSlowHandlerIsDeferred(t *testing.T) {
	expect.Slow(t)
	t.Parallel()
	f := connected(t, simulator.Config{})
	message := f.postBoard()
	discarded, gotDiscarded := f.click(f.postBoard())
	gotDiscarded.Responder.Discard()
	click, gotClick := f.click(message)
	command, gotCommand := f.command(f.ada)

	expect.Equal(t, "answer to the click", click.Answer().Type, simulator.DeferredUpdate)
	expect.Equal(t, "answer to the command", command.Answer().Type, simulator.DeferredReply)
	expect.NoError(t, gotClick.Responder.Update(board("late move")))
	expect.NoError(t, gotCommand.Responder.Reply(board("late board")))

	expect.Equal(t, "board", f.Current(message).Content, "late move")
	reply := command.Reply()
	expect.Equal(t, "reply", reply.Content, "late board")
	expect.Equal(t, "private", reply.Private(), false)
	expect.Equal(t, "calls of a discarded responder", len(discarded.Calls()), 0)
}

func TestReplyKeepsItsAudienceAfterAnyDeferral(t *testing.T) {
	for _, deferPrivate := range []bool{false, true} {
		for _, replyPrivate := range []bool{false, true} {
			t.Run(fmt.Sprintf("private deferral %t, private reply %t", deferPrivate, replyPrivate), func(t *testing.T) {
				f := connected(t, simulator.Config{})
				_, got := f.command(f.ada)
				expect.NoError(t, got.Responder.Defer(deferPrivate))
				posted, err := got.Responder.ReplyForID(text("first", replyPrivate))
				expect.NoError(t, err)
				expect.NoError(t, discord.ReplyToken{Responder: got.Responder}.Update(text("second", replyPrivate)))

				shown := f.General.Messages()
				if len(shown) != 1 {
					t.Fatalf("the channel shows %+v, want one message", shown)
				}
				expect.Equal(t, "content", shown[0].Content, "second")
				expect.Equal(t, "private", shown[0].Private(), replyPrivate)
				expect.Equal(t, "posted", posted, discord.Posted{MessageID: shown[0].ID.String(), Private: replyPrivate})
			})
		}
	}
}

func TestPrivateReplyIsWithheldWhileThePublicDeferralStands(t *testing.T) {
	f := connected(t, simulator.Config{})
	_, got := f.command(f.ada)
	expect.NoError(t, got.Responder.Defer(false))
	f.failNext(simulator.EditOriginal, simulator.Fault{Status: http.StatusBadRequest})
	if got.Responder.Reply(text("secret", true)) == nil {
		t.Error("Reply reported success")
	}
	expect.Equal(t, "follow-ups", len(f.Calls(simulator.CreateFollowUp)), 0)
}

func TestReplyForIDTellsWhenDiscordHidesTheReply(t *testing.T) {
	f := connected(t, simulator.Config{})
	server := f.AddServerWithoutBot("Elsewhere")
	server.Join(f.ada.User, simulator.Membership{Denied: simulator.UseExternalApps})
	_, got := f.command(f.ada.In(server.AddChannel("general")))
	posted, err := got.Responder.ReplyForID(board("start"))
	expect.NoError(t, err)
	expect.Equal(t, "private", posted.Private, true)
}

func TestFirstResponseSurvivesFaults(t *testing.T) {
	for name, fault := range map[string]simulator.Fault{
		"429":               {Status: http.StatusTooManyRequests, RetryAfter: 10 * time.Millisecond},
		"502":               {Status: http.StatusBadGateway},
		"500 after success": {Status: http.StatusInternalServerError, Applied: true},
		"lost request":      {Drop: true},
		"lost reply":        {Drop: true, Applied: true},
	} {
		t.Run(name, func(t *testing.T) {
			f := connected(t, simulator.Config{})
			f.failNext(simulator.Callback, fault)
			sent, got := f.command(f.ada)
			posted, err := got.Responder.ReplyForID(board("start"))
			expect.NoError(t, err)
			message := sent.Reply()
			expect.Equal(t, "message id", posted.MessageID, message.ID.String())

			f.failNext(simulator.Callback, fault)
			sent, got = f.click(message)
			expect.NoError(t, got.Responder.Update(board("moved")))
			expect.Equal(t, "content", f.Current(message).Content, "moved")
			expect.Equal(t, "messages", len(f.General.Messages()), 1)
			f.wantRoutes(sent, simulator.Callback, simulator.Callback)
		})
	}
}

func TestNoRetryPastTheDeadline(t *testing.T) {
	f := connected(t, simulator.Config{})
	f.failNext(simulator.Callback, simulator.Fault{Status: http.StatusTooManyRequests, RetryAfter: 4 * time.Second})
	_, got := f.command(f.ada)
	err := got.Responder.Reply(board("start"))
	if refusal, ok := errors.AsType[*discord.Error](err); !ok || refusal.Status != http.StatusTooManyRequests {
		t.Fatalf("Reply = %v, want the 429", err)
	}
	expect.NoError(t, got.Responder.Reply(text("sorry", true)))
}

func TestRepeatedDelivery(t *testing.T) {
	f := connected(t, simulator.Config{})
	sent, first := f.command(f.ada)
	sent.Redeliver()
	second := receive(t, f.events.interactions)
	expect.NoError(t, first.Responder.Reply(board("start")))
	for range 2 {
		if err := second.Responder.Reply(board("again")); !errors.Is(err, discord.ErrAlreadyAnswered) {
			t.Errorf("Reply = %v, want ErrAlreadyAnswered", err)
		}
	}
	expect.Equal(t, "messages", len(f.General.Messages()), 1)

	message := sent.Reply()
	sent, first = f.click(message)
	sent.Redeliver()
	second = receive(t, f.events.interactions)
	expect.NoError(t, second.Responder.Acknowledge())
	expect.NoError(t, first.Responder.Update(board("moved")))
	expect.Equal(t, "content", f.Current(message).Content, "moved")
}

func TestExpiry(t *testing.T) {
	f := connected(t, simulator.Config{})
	f.Allow(simulator.DeadToken)
	_, got := f.command(f.ada)
	expect.NoError(t, got.Responder.Reply(board("start")))
	f.Advance(16 * time.Minute)
	err := discord.ReplyToken{Responder: got.Responder}.Update(board("late"))
	if !errors.Is(err, discord.ErrExpired) || errors.Is(err, discord.ErrUnauthorized) {
		t.Errorf("Update after 16 minutes = %v, want only ErrExpired", err)
	}

	f.failNext(simulator.Callback, simulator.Fault{Status: http.StatusNotFound, Code: 10062})
	sent, got := f.command(f.ada)
	for range 2 {
		if err := got.Responder.Reply(board("start")); !errors.Is(err, discord.ErrExpired) {
			t.Errorf("Reply = %v, want ErrExpired", err)
		}
	}
	expect.Equal(t, "calls", len(sent.Calls()), 1)
}

func TestConcurrentAnswersAcknowledgeOnce(t *testing.T) {
	f := connected(t, simulator.Config{})
	message := f.postBoard()
	before := len(f.Calls(simulator.Callback))
	_, got := f.click(message)
	var answers sync.WaitGroup
	for range 3 {
		answers.Go(func() { expect.Equal(t, "Acknowledge", got.Responder.Acknowledge(), nil) })
		answers.Go(func() { expect.Equal(t, "Update", got.Responder.Update(board("moved")), nil) })
	}
	answers.Wait()
	expect.Equal(t, "callbacks", len(f.Calls(simulator.Callback))-before, 1)
	expect.Equal(t, "content", f.Current(message).Content, "moved")
}

func TestStalledEditHoldsUpNoOther(t *testing.T) {
	f := connected(t, simulator.Config{})
	_, stalled := f.command(f.ada)
	_, other := f.command(f.ada)
	expect.NoError(t, stalled.Responder.Defer(false))
	expect.NoError(t, other.Responder.Defer(false))

	arrived, release, result := make(chan struct{}), make(chan struct{}), make(chan error)
	f.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Interaction.String() != stalled.ID {
			return simulator.Fault{}
		}
		close(arrived)
		return simulator.Fault{Hold: release}
	})
	go func() { result <- stalled.Responder.Reply(board("slow")) }()
	receive(t, arrived)
	expect.NoError(t, other.Responder.Reply(board("quick")))
	close(release)
	expect.NoError(t, receive(t, result))
}

func TestMessagesAreSentWhole(t *testing.T) {
	f := connected(t, simulator.Config{})
	picture := []byte("GIF89a pretend")
	withFile := board("start")
	withFile.Files = []*discordgo.File{{Name: "replay.gif", ContentType: "image/gif", Reader: bytes.NewReader(picture)}}

	var message simulator.Message
	for range 2 { // the same value twice, each time after a failed attempt
		f.failNext(simulator.Callback, simulator.Fault{Status: http.StatusBadGateway})
		sent, got := f.command(f.ada)
		expect.NoError(t, got.Responder.Reply(withFile))
		message = sent.Reply()
		if len(message.Attachments) != 1 || !bytes.Equal(message.Attachments[0].Data, picture) {
			t.Fatalf("attachments = %+v", message.Attachments)
		}
	}

	_, got := f.click(message)
	withFile.Files = []*discordgo.File{{Name: "other.gif", Reader: strings.NewReader("GIF89a other")}}
	expect.NoError(t, got.Responder.Update(withFile))
	if files := f.Current(message).Attachments; len(files) != 1 || files[0].Filename != "other.gif" {
		t.Errorf("attachments = %+v, want only the new file", files)
	}

	bare := text("bare", true) // a flag that an edit cannot honour
	expect.NoError(t, got.Responder.Update(bare))
	if now := f.Current(message); now.Content != "bare" || len(now.Embeds)+len(now.Rows)+len(now.Attachments) != 0 {
		t.Errorf("message = %+v, want nothing but the text", now)
	}
	if bare.Embeds != nil || bare.Components != nil || bare.AllowedMentions != nil || bare.Flags == 0 {
		t.Errorf("the caller's message became %+v", bare)
	}
}

func TestEveryFormOfComponentIsSent(t *testing.T) {
	f := connected(t, simulator.Config{})
	sent, got := f.command(f.ada)
	expect.NoError(t, got.Responder.Reply(&discord.Message{Content: "pick", Components: []discordgo.MessageComponent{
		&discordgo.ActionsRow{Components: []discordgo.MessageComponent{
			&discordgo.Button{CustomID: "left", Style: discordgo.DangerButton, Disabled: true, Emoji: &discordgo.ComponentEmoji{Name: "⬅️"}},
		}},
		discordgo.ActionsRow{Components: []discordgo.MessageComponent{
			discordgo.SelectMenu{CustomID: "theme", Options: []discordgo.SelectMenuOption{{Label: "Tiles", Value: "tiles"}}},
		}},
	}}))
	message := sent.Reply()
	if button, _ := message.Button("⬅️"); button.CustomID != "left" || button.Style != int(discordgo.DangerButton) || !button.Disabled {
		t.Errorf("button = %+v", button)
	}
	expect.Equal(t, "selects", len(message.Selects()), 1)
}

func TestOnlyNamedUsersArePinged(t *testing.T) {
	f := connected(t, simulator.Config{})
	grace := f.Player("grace").User
	message := text(fmt.Sprintf("@everyone <@%s> <@%s>", f.ada.User.ID, grace.ID), false)
	_, got := f.command(f.ada)
	expect.NoError(t, got.Responder.Reply(message))
	expect.Equal(t, "pings by default", len(f.Pings()), 0)

	message.AllowedMentions = &discordgo.MessageAllowedMentions{
		Parse: []discordgo.AllowedMentionType{discordgo.AllowedMentionTypeEveryone},
		Users: []string{grace.ID.String()},
	}
	expect.NoError(t, got.Responder.Reply(message))
	if pings := f.Pings(); len(pings) != 1 || pings[0].Target != grace.ID {
		t.Errorf("pings = %+v, want Grace alone", pings)
	}
}

func TestAPanicWhileDeferringCostsOneInteraction(t *testing.T) {
	expect.Slow(t)
	t.Parallel()
	f := newFixture(t, simulator.Config{})
	var panicked atomic.Bool
	client := discord.NewClient(discord.Options{APIURL: f.APIURL(), Token: f.Token(), Logger: f.log.logger(), Observe: func(route string, _ int) {
		if route == "callback" && !panicked.Swap(true) {
			panic("a bug in the observer")
		}
	}})
	f.run(discord.NewGateway(client, quickGateway))
	receive(t, f.events.shards)
	f.command(f.ada)
	f.awaitLog("a bug in the observer")
	expect.Equal(t, "the next board", f.postBoard().Content, "start")
}

func TestAwaitReplyEndsWhenAnotherProcessAnswered(t *testing.T) {
	f := connected(t, simulator.Config{})
	sent, first := f.command(f.ada)
	sent.Redeliver()
	second := receive(t, f.events.interactions)
	expect.NoError(t, first.Responder.Reply(board("start")))
	expect.ErrorIs(t, "the second reply", second.Responder.Reply(board("start")), discord.ErrAlreadyAnswered)

	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	expect.Equal(t, "the first replied", first.Responder.AwaitReply(ctx), true)
	expect.Equal(t, "the second replied", second.Responder.AwaitReply(ctx), false)
	expect.NoError(t, ctx.Err())
}
