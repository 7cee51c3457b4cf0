package discord_test

import (
	"errors"
	"fmt"
	"net/http"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

func TestGatewayDeliversInOrder(t *testing.T) {
	f := connected(t, simulator.Config{})
	message := f.postBoard()
	var sent []string
	for range 50 {
		sent = append(sent, f.ada.PastClient().Click(message, "Go").ID.String())
	}
	for _, id := range sent {
		got := receive(t, f.events.interactions)
		expect.Equal(t, "interaction", got.ID, id)
		expect.NoError(t, got.Responder.Acknowledge())
	}
}

func TestHandlerPanicCostsOneEvent(t *testing.T) {
	f := connected(t, simulator.Config{})
	f.events.panicNext.Store(true)
	f.postBoard()
	expect.Equal(t, "next board", f.postBoard().Content, "start")
	f.awaitLog("a bug in the handler")
	expect.Equal(t, "dials", f.Gateway().Stats().Dials, 1)
}

func TestMalformedInteractionIsDropped(t *testing.T) {
	f := connected(t, simulator.Config{})
	f.ada.ForceCommand(`{"name":"play","options":"none"}`)
	sent, got := f.command(f.ada)
	expect.Equal(t, "first interaction delivered", got.ID, sent.ID.String())
	expect.NoError(t, got.Responder.Reply(board("start")))
}

func TestReactions(t *testing.T) {
	f := connected(t, simulator.Config{})
	message := f.postBoard()
	expect.NoError(t, f.client.AddReaction(t.Context(), f.General.ID.String(), message.ID.String(), "⬅️"))
	expect.Equal(t, "the bot reacted", f.Current(message).Reacted(f.Bot(), "⬅️"), true)

	ids, err := f.client.EnsureEmojis(t.Context(), f.app.ID, tiles(func(string) {}))
	expect.NoError(t, err)
	expect.NoError(t, f.client.AddReaction(t.Context(), f.General.ID.String(), message.ID.String(), "t2:"+ids["t2"]))
	f.ada.React(message, "t2") // custom, and so not delivered

	want := discord.Reaction{
		ServerID: f.Server.ID.String(), ChannelID: f.General.ID.String(), MessageID: message.ID.String(),
		UserID: f.ada.User.ID.String(), Emoji: "\u2B05",
	}
	for _, want.Added = range []bool{true, false} {
		f.ada.React(message, "⬅️")
		expect.Equal(t, "reaction", receive(t, f.events.reactions), want)
	}

	sent, got := f.command(f.ada.InDM())
	expect.NoError(t, got.Responder.Reply(board("start")))
	f.ada.InDM().React(sent.Reply(), "⬆️")
	expect.Equal(t, "server of a DM reaction", receive(t, f.events.reactions).ServerID, "")
}

func TestOutageIsNoRemoval(t *testing.T) {
	f := connected(t, simulator.Config{})
	f.Server.SetUnavailable(true)
	f.Server.SetUnavailable(false)
	f.Server.RemoveBot()
	f.Server.AddBot()
	for _, change := range []string{"+", "+", "-", "+"} {
		expect.Equal(t, "server event", receive(t, f.events.servers), change+f.Server.ID.String())
	}
}

func TestGatewayResumes(t *testing.T) {
	expect.Slow(t)
	t.Parallel()
	for name, upset := range map[string]func(*simulator.Gateway){
		"drop":           (*simulator.Gateway).Drop,
		"op 7":           (*simulator.Gateway).RequestReconnect,
		"resumable op 9": func(g *simulator.Gateway) { g.InvalidateSessions(true) },
		"close 4000":     func(g *simulator.Gateway) { g.CloseWith(4000) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := connected(t, simulator.Config{})
			upset(f.Gateway())
			f.postBoard() // sent while the bot is away
			stats := f.Gateway().Stats()
			expect.Equal(t, "identifies", stats.Identifies, 1)
			expect.Equal(t, "resumed", stats.Resumes > 0, true)
			expect.Equal(t, "repeated interactions", len(f.events.interactions), 0)
		})
	}
}

func TestGatewayLeavesAZombieConnection(t *testing.T) {
	expect.Slow(t)
	t.Parallel()
	f := connected(t, simulator.Config{HeartbeatInterval: 100 * time.Millisecond})
	f.Await("heartbeats", func() bool { return f.Gateway().Stats().Heartbeats >= 2 })
	f.Gateway().Silence()
	f.postBoard()
	expect.Equal(t, "identifies", f.Gateway().Stats().Identifies, 1)
}

func TestGatewayStartsANewSession(t *testing.T) {
	expect.Slow(t)
	t.Parallel()
	for name, upset := range map[string]func(*simulator.Gateway){
		"op 9":       func(g *simulator.Gateway) { g.InvalidateSessions(false) },
		"close 4007": func(g *simulator.Gateway) { g.CloseWith(4007) },
		"close 4009": func(g *simulator.Gateway) { g.CloseWith(4009) },
		"op 7 in the resume": func(g *simulator.Gateway) {
			g.SpoilHandshakes(simulator.Handshake{Reconnect: true})
			g.Drop()
		},
		"resumes keep failing": func(g *simulator.Gateway) {
			g.SpoilHandshakes(slices.Repeat([]simulator.Handshake{{CloseCode: 4000}}, 3)...)
			g.Drop()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, simulator.Config{})
			options := quickGateway
			options.HandshakeTimeout = 2 * time.Second
			f.run(discord.NewGateway(f.client, options))
			receive(t, f.events.shards)
			upset(f.Gateway())
			receive(t, f.events.shards)
			f.postBoard()
			stats := f.Gateway().Stats()
			expect.Equal(t, "identifies", stats.Identifies, 2)
			expect.Equal(t, "resumes", stats.Resumes, 0)
		})
	}
}

// Not parallel, since it looks at all goroutines.
func TestGatewaySurvivesBadHandshakesAndLeaksNothing(t *testing.T) {
	expect.Slow(t)
	f := newFixture(t, simulator.Config{})
	f.Gateway().SpoilHandshakes(
		simulator.Handshake{NoHello: true}, simulator.Handshake{NoReady: true},
		simulator.Handshake{CloseCode: 4000}, simulator.Handshake{InvalidSession: true},
	)
	f.failNext(simulator.GetGatewayBot, simulator.Fault{Status: http.StatusNotFound})
	options := quickGateway
	options.HandshakeTimeout = 500 * time.Millisecond
	gateway := discord.NewGateway(f.client, options)
	expect.Equal(t, "ready before Run", gateway.Ready(), false)
	run := f.run(gateway)

	expect.Eventually(t, "Ready", gateway.Ready)
	f.postBoard()
	f.Await("one open socket", func() bool { return f.Gateway().Stats().Open == 1 })

	run.stop()
	expect.NoError(t, receive(t, run.result))
	expect.Equal(t, "ready after Run", gateway.Ready(), false)
	f.Await("no open socket", func() bool { return f.Gateway().Stats().Open == 0 })
	expect.Eventually(t, "the goroutines to end", func() bool {
		var stacks strings.Builder
		expect.NoError(t, pprof.Lookup("goroutine").WriteTo(&stacks, 1))
		// Other tests leave Opens that an op 7 has hung. Nothing can end those.
		return !slices.ContainsFunc(strings.Split(stacks.String(), "\n\n"), func(stack string) bool {
			hung := strings.Contains(stack, "CloseWithCode") && strings.Contains(stack, "Session).Open")
			return !hung && (strings.Contains(stack, "discordgo.") || strings.Contains(stack, "bot/discord."))
		})
	})
}

func TestGatewayComesBackFromAnOp7InTheHandshake(t *testing.T) {
	expect.Slow(t)
	t.Parallel()
	f := newFixture(t, simulator.Config{})
	f.Gateway().SpoilHandshakes(simulator.Handshake{ReconnectFirst: true}, simulator.Handshake{Reconnect: true})
	options := quickGateway
	options.HandshakeTimeout = 500 * time.Millisecond
	f.run(discord.NewGateway(f.client, options))
	receive(t, f.events.shards)
	f.postBoard()
}

func TestAStormOfInvalidSessionsIsSlowedDown(t *testing.T) {
	t.Parallel()
	f := newFixture(t, simulator.Config{NoRateLimits: true})
	f.Gateway().SpoilHandshakes(slices.Repeat([]simulator.Handshake{{InvalidSession: true}}, 50)...)
	f.run(discord.NewGateway(f.client, quickGateway))
	f.awaitLog("slowing down")
	expect.Equal(t, "identifies", f.Gateway().Stats().Identifies, 12)
}

func TestAClickSurvivesAResumeWhenTheClockIsOff(t *testing.T) {
	expect.Slow(t)
	t.Parallel()
	for _, offset := range []time.Duration{-2 * time.Minute, 2 * time.Minute} {
		t.Run(offset.String(), func(t *testing.T) {
			t.Parallel()
			f := connected(t, simulator.Config{Now: func() time.Time { return time.Now().Add(offset) }})
			f.Gateway().Drop()
			sent, got := f.command(f.ada)
			expect.Equal(t, "expired", got.Expired(), false)
			expect.NoError(t, got.Responder.Reply(board("start")))
			f.Await("the board", func() bool { return len(sent.FollowUps()) == 1 })
		})
	}
}

func TestGatewayStopsInAHungHandshake(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	f.Gateway().SpoilHandshakes(simulator.Handshake{NoHello: true})
	run := f.run(discord.NewGateway(f.client, discord.GatewayOptions{HandshakeTimeout: time.Hour}))
	f.Await("the dial", func() bool { return f.Gateway().Stats().Open == 1 })
	run.stop()
	expect.NoError(t, receive(t, run.result))
	f.Await("no open socket", func() bool { return f.Gateway().Stats().Open == 0 })
}

func TestGatewayStopsOnFatalCloseCodes(t *testing.T) {
	expect.Slow(t)
	for code, fix := range map[int]string{
		4004: "DISCORD_TOKEN", 4010: "SHARD_IDS", 4011: "SHARD_COUNT", 4012: "update", 4013: "intents", 4014: "intents",
	} {
		for _, midSession := range []bool{false, true} {
			t.Run(fmt.Sprintf("%d, mid-session %t", code, midSession), func(t *testing.T) {
				t.Parallel()
				f := newFixture(t, simulator.Config{})
				refuse, dials := func() { f.Gateway().SpoilHandshakes(simulator.Handshake{CloseCode: code}) }, 1
				if !midSession {
					refuse()
				}
				run := f.run(discord.NewGateway(f.client, quickGateway))
				if midSession { // discordgo drops the code, so it takes one more handshake to learn it
					receive(t, f.events.shards)
					refuse()
					f.Gateway().CloseWith(code)
					dials++
				}
				err := receive(t, run.result)
				if err == nil || !strings.Contains(err.Error(), fix) || strings.Contains(err.Error(), "\n") {
					t.Errorf("Run = %v, want one line that mentions %s", err, fix)
				}
				expect.Equal(t, "dials", f.Gateway().Stats().Dials, dials)
			})
		}
	}
}

func TestGatewayStopsOnARefusedToken(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	f.Allow(simulator.BadToken)
	client := discord.NewClient(discord.Options{APIURL: f.APIURL(), Token: "not-the-one"})
	err := receive(t, f.run(discord.NewGateway(client, quickGateway)).result)
	if !errors.Is(err, discord.ErrUnauthorized) || strings.Contains(err.Error(), "not-the-one") {
		t.Errorf("Run = %v, want ErrUnauthorized without the token", err)
	}
	expect.Equal(t, "dials", f.Gateway().Stats().Dials, 0)
}

func TestGatewayLeavesTheLastIdentifiesAlone(t *testing.T) {
	f := newFixture(t, simulator.Config{IdentifyBudget: 7})
	f.Gateway().SpoilHandshakes(slices.Repeat([]simulator.Handshake{{CloseCode: 4009}}, 50)...)
	run := f.run(discord.NewGateway(f.client, quickGateway))
	f.awaitLog("identifies are nearly spent")
	expect.Equal(t, "identifies", f.Gateway().Stats().Identifies, 2)
	run.stop()
	expect.NoError(t, receive(t, run.result))
}

func TestReconnectLoopIsSlowedDown(t *testing.T) {
	f := newFixture(t, simulator.Config{NoRateLimits: true})
	f.Gateway().SpoilHandshakes(slices.Repeat([]simulator.Handshake{{CloseCode: 4009}}, 50)...)
	f.run(discord.NewGateway(f.client, quickGateway))
	f.awaitLog("slowing down")
	expect.Equal(t, "identifies", f.Gateway().Stats().Identifies, 12)
}

func TestRecommendedShardsStartAtTheAllowedPace(t *testing.T) {
	const shards, window = 4, 150 * time.Millisecond
	f := newFixture(t, simulator.Config{Shards: shards, MaxConcurrency: 2, IdentifyWindow: window})
	for i := range 2*shards - 1 {
		f.AddServer(fmt.Sprint("Server ", i))
	}
	gateway := discord.NewGateway(f.client, discord.GatewayOptions{IdentifyInterval: window})
	f.run(gateway)

	servers := 0
	for range shards {
		ready := receive(t, f.events.shards)
		expect.Equal(t, "shard count", ready.Count, shards)
		for _, text := range ready.serverIDs {
			var id simulator.ID
			expect.NoError(t, id.UnmarshalText([]byte(text)))
			expect.Equal(t, "owned by its shard", ready.Owns(uint64(id)), true)
			expect.Equal(t, "owned by the next", discord.Shard{ID: (ready.ID + 1) % shards, Count: shards}.Owns(uint64(id)), false)
			servers++
		}
	}
	expect.Equal(t, "servers", servers, 2*shards)
	expect.Equal(t, "identifies", f.Gateway().Stats().Identifies, shards)
	expect.Eventually(t, "Ready", gateway.Ready)
}

func TestChosenShards(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	options := quickGateway
	options.ShardCount, options.ShardIDs = 4, []int{3, 1, 3}
	f.run(discord.NewGateway(f.client, options))
	expect.Equal(t, "first", receive(t, f.events.shards).Shard, discord.Shard{ID: 1, Count: 4})
	expect.Equal(t, "second", receive(t, f.events.shards).Shard, discord.Shard{ID: 3, Count: 4})
	expect.Equal(t, "dials", f.Gateway().Stats().Dials, 2)
}

func TestAWebSocketPingLeavesTheConnectionUp(t *testing.T) {
	f := connected(t, simulator.Config{})
	f.Gateway().Ping(strings.Repeat("p", 125))
	f.Await("the pong", func() bool { return f.Gateway().Stats().Pongs == 1 })
	f.postBoard()
	expect.Equal(t, "dials", f.Gateway().Stats().Dials, 1)
}

func TestOnlyARealJoinHasANewDate(t *testing.T) {
	now := time.Now().Truncate(time.Second).UTC()
	f := newFixture(t, simulator.Config{Now: func() time.Time { return now }})
	f.Server.SetSystemChannel(f.General)
	f.Server.SetLocale("de")
	f.Advance(time.Hour)
	want := discord.Server{
		ID: f.Server.ID.String(), JoinedAt: now, Locale: discordgo.German,
		SystemChannelID: f.General.ID.String(), SystemChannelPermissions: int64(simulator.DefaultPermissions),
	}
	f.run(discord.NewGateway(f.client, quickGateway))
	expect.Equal(t, "after the identify", receive(t, f.events.available), want)

	f.General.SetAppPermissions(0)
	f.Server.SetUnavailable(true)
	f.Server.SetUnavailable(false)
	want.SystemChannelPermissions = 0
	expect.Equal(t, "after an outage", receive(t, f.events.available), want)

	f.Server.RemoveBot()
	f.General.Delete()
	f.Server.AddBot()
	want.JoinedAt, want.SystemChannelID = now.Add(time.Hour), ""
	expect.Equal(t, "after a join", receive(t, f.events.available), want)
}
