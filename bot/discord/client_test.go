package discord_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

func TestApplication(t *testing.T) {
	f := newFixture(t, simulator.Config{NoRateLimits: true})
	f.SetEndpoints("http://127.0.0.1/interactions")
	want := discord.Application{
		ID: f.Bot().ID.String(), Name: f.app.Name, VerifyKey: f.PublicKey(),
		InteractionsEndpointURL: "http://127.0.0.1/interactions", UserInstall: true,
	}
	for _, suffix := range []string{"", "/", "/v9", "/v10/"} {
		app, err := discord.NewClient(discord.Options{APIURL: f.APIURL() + suffix, Token: f.Token()}).Application(t.Context())
		expect.NoError(t, err)
		expect.Equal(t, "application", app, want)
	}
	expect.Equal(t, "invite", want.InviteURL(), "https://discord.com/oauth2/authorize?client_id="+want.ID+"&scope=bot&permissions=85056")
}

func TestEveryAttemptIsObserved(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	var seen []string
	client := discord.NewClient(discord.Options{APIURL: f.APIURL(), Token: f.Token(), Observe: func(route string, status int) {
		seen = append(seen, fmt.Sprint(route, " ", status))
	}})
	f.failNext(simulator.ListEmojis, simulator.Fault{Drop: true}, simulator.Fault{Status: http.StatusBadGateway})
	_, err := client.Emojis(t.Context(), f.app.ID)
	expect.NoError(t, err)
	expect.Equal(t, "observed", strings.Join(seen, ", "), "list_emojis 0, list_emojis 502, list_emojis 200")
}

func TestMissingPermissionIsNotRetried(t *testing.T) {
	f := connected(t, simulator.Config{})
	f.Allow(simulator.Forbidden)
	message := f.postBoard()
	for _, permissions := range []simulator.Permissions{simulator.ViewChannel, 0} {
		f.General.SetAppPermissions(permissions)
		if err := f.client.AddReaction(t.Context(), f.General.ID.String(), message.ID.String(), "⬅️"); err == nil {
			t.Errorf("AddReaction with permissions %d = %v, want a refusal", permissions, err)
		}
	}
	expect.Equal(t, "calls", len(f.Calls(simulator.AddReaction)), 2)
}

func TestErrorsHoldNoToken(t *testing.T) {
	expect.Slow(t)
	t.Parallel()
	f := connected(t, simulator.Config{})
	_, got := f.command(f.ada)
	f.SetFaults(func(simulator.Call) simulator.Fault { return simulator.Fault{Drop: true} })
	err := got.Responder.Reply(board("start"))
	if err == nil || strings.Contains(err.Error(), got.Token) {
		t.Errorf("Reply = %v, want an error without the interaction's token", err)
	}
	f.awaitLog("could not defer")
	expect.Equal(t, "token in the log", strings.Contains(f.log.String(), got.Token), false)

	for _, options := range []discord.Options{
		{APIURL: "http://user:secret@127.0.0.1:port", Token: "secret"},
		{APIURL: "secret", Token: "secret"},
		{APIURL: f.APIURL(), Token: "secret\n"},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		_, err := discord.NewClient(options).Application(ctx)
		cancel()
		if err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("Application with %q = %v, want an error without the secret", options.APIURL, err)
		}
	}
}

func TestReactionsKeepToTheirQuota(t *testing.T) {
	t.Parallel()
	f := connected(t, simulator.Config{})
	message := f.postBoard()
	for _, arrow := range []string{"⬅️", "⬆️", "⬇️", "➡️"} {
		expect.NoError(t, f.client.AddReaction(t.Context(), f.General.ID.String(), message.ID.String(), arrow))
	}
	expect.Equal(t, "reactions", len(f.Current(message).Reactions), 4)
	expect.Equal(t, "429s", f.RateLimited(), 0)
}

func TestLongRateLimitFailsAtOnceAndStaysOnItsRoute(t *testing.T) {
	f := connected(t, simulator.Config{})
	message := f.postBoard()
	sent, got := f.command(f.ada.InDM())
	expect.NoError(t, got.Responder.Reply(board("start")))
	inDM := sent.Reply()

	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	f.failNext(simulator.EditMessage, simulator.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	for range 2 {
		err := f.edit(ctx, f.General.ID.String(), message.ID.String(), board("moved"))
		if refusal, ok := errors.AsType[*discord.Error](err); !ok || refusal.Status != http.StatusTooManyRequests {
			t.Errorf("EditMessage = %v, want a 429", err)
		}
	}
	expect.Equal(t, "calls", len(f.Calls(simulator.EditMessage)), 1)
	expect.NoError(t, f.edit(ctx, inDM.ChannelID.String(), inDM.ID.String(), board("moved")))
	expect.Equal(t, "content in another channel", f.Current(inDM).Content, "moved")
}

func TestCancelEndsTheWaitForARetry(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	f.failNext(simulator.ListEmojis, simulator.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	client := discord.NewClient(discord.Options{APIURL: f.APIURL(), Token: f.Token(), Observe: func(string, int) { cancel() }})
	if _, err := client.Emojis(ctx, f.app.ID); !errors.Is(err, context.Canceled) {
		t.Errorf("Emojis = %v, want context.Canceled", err)
	}
}

func TestABlockedRequestIsNoBan(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	blocked := simulator.Fault{Status: http.StatusForbidden, Code: 40333}
	f.failNext(simulator.ListEmojis, blocked, blocked, blocked)
	_, err := f.client.Emojis(t.Context(), f.app.ID)
	if err == nil || !discord.IsTransient(err) || errors.Is(err, discord.ErrBanned) {
		t.Errorf("Emojis = %v, want a transient error that is no ban", err)
	}
	_, err = f.client.Emojis(t.Context(), f.app.ID)
	expect.NoError(t, err)
	expect.Equal(t, "calls", len(f.Calls(simulator.ListEmojis)), 4)
}

func TestRetriesWaitForThePace(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	f.failNext(simulator.CreateMessage, simulator.Fault{Status: http.StatusBadGateway}, simulator.Fault{Status: http.StatusBadGateway, Applied: true})
	turns := 0
	paced := discord.WithPace(t.Context(), func(context.Context) error {
		expect.Equal(t, "calls before a turn", len(f.Calls(simulator.CreateMessage)), turns)
		turns++
		return nil
	})
	_, err := f.client.Post(paced, f.General.ID.String(), "once", board("day"))
	expect.NoError(t, err)
	expect.Equal(t, "turns", turns, 3)
	expect.Equal(t, "posts", len(f.General.Posts()), 1)
}
