package bot_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/render"
)

// servesAnInput is false for the commands that open a connection, and for those with which the bot
// tracks its servers and looks for results that are due. These come at times of their own.
func servesAnInput(command redis.Cmder) bool {
	return command.Name() != "hello" && command.Name() != "client" && !strings.Contains(fmt.Sprint(command.Args()...), "{servers}")
}

func TestAClickCostsOneCallAndAMoveOneRoundTrip(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	var roundTrips atomic.Int64
	r.hook = func(ctx context.Context, commands []redis.Cmder, send func(context.Context) error) error {
		if slices.ContainsFunc(commands, servesAnInput) {
			roundTrips.Add(1)
		}
		return send(ctx)
	}
	r.start()
	r.awaitTiles()
	ada := r.Player("ada")
	r.score(r.Player("bob"), 5, 8) // one member to pass on the way, and one who stays ahead
	r.score(r.Player("cat"), 5, 9000)
	m := r.step(ada, r.plant(ada, corner(5, "2", "2"), 4), 1)
	for i, button := range []string{down, left, left, up, right, "⏩", "↩️", "Stay ranked", "↩️", "Yes, undo", "↩️", "New", "Start over"} {
		trips, calls := roundTrips.Load(), len(r.Calls())
		ada.Click(m, button).Answer()
		r.AwaitIdle()
		expect.Equal(t, "Discord calls for "+button, len(r.Calls())-calls, 1)
		most := 2
		if button == "Stay ranked" { // it commits nothing, so the member to pass takes a trip of its own
			most = 3
		}
		if trips = roundTrips.Load() - trips; trips < 1 || int(trips) > most || i < 5 && trips != 1 {
			t.Errorf("%s took %d Redis round trips", button, trips)
		}
	}
}

// burst clicks 15 times without waiting, which takes going past the client, and returns the game that those clicks must come to.
func burst(r *rig, p simtest.Player, m simulator.Message) ([]simtest.Interaction, engine.Game) {
	want := r.game(p)
	var clicks []simtest.Interaction
	for i := range 15 {
		direction := []engine.Direction{engine.Left, engine.Down, engine.Down, engine.Right, engine.Up}[i%5]
		clicks = append(clicks, p.PastClient().Click(m, render.Arrow(direction)))
		want, _ = want.Play(direction) // a blocked move leaves it as it is
	}
	return clicks, want
}

func TestABurstIsAppliedInOrderWhileDiscordIsSlow(t *testing.T) {
	expect.Slow(t)
	r := newRig(t, simulator.Config{})
	r.config.UserRateLimit = 20
	r.start()
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(1, 2))
	r.SetFaults(func(simulator.Call) simulator.Fault {
		mu.Lock()
		defer mu.Unlock()
		before := time.Duration(random.IntN(400)) * time.Millisecond
		return simulator.Fault{Before: before, After: 400*time.Millisecond - before}
	})
	ada := r.Player("ada")
	m := ada.Run("/2048 play").Reply()
	clicks, want := burst(r, ada, m)
	for _, click := range clicks {
		click.Answer()
	}
	expect.Equal(t, "stored game", r.game(ada), want)
	r.awaitStored(ada, m)
	r.stop() // which waits for every call that is still to come
	expect.Equal(t, "final message", r.shown(r.Current(m)), want.Board)
	for _, click := range clicks {
		expect.Equal(t, "calls for a click", len(click.Calls()), 1)
	}
}

func TestARepeatedDeliveryMovesNothing(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada := r.Player("ada")
	r.plant(ada, corner(4, "2", "4"), 0)
	typed := ada.Run("/2048 move moves:u")
	m := typed.Reply()
	blocked := ada.Click(m, left)
	blocked.Answer()
	moved := ada.Click(m, right)
	moved.Answer()
	for range 2 { // first the process remembers them, then only the store does
		for _, in := range []simtest.Interaction{typed, blocked, moved} {
			in.Redeliver()
		}
		ada.Run("/2048 help").Answer() // comes after them on the lane
		r.restart()
		_, log := r.stored(ada)
		expect.Equal(t, "log", log, "R")
		expect.Equal(t, "board", r.shown(r.Current(m)), r.game(ada).Board)
	}
}

func TestAnAnswerSurvivesDiscordsHiccups(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := ada.Run("/2048 play").Reply()
	for i, fault := range []simulator.Fault{
		{Status: http.StatusTooManyRequests}, {Status: http.StatusBadGateway}, {Status: http.StatusBadGateway, Applied: true}, {Drop: true},
	} {
		var struck atomic.Bool
		r.SetFaults(func(call simulator.Call) simulator.Fault {
			if call.Route == simulator.Callback && !struck.Swap(true) {
				return fault
			}
			return simulator.Fault{}
		})
		m = r.step(ada, m, 1)
		expect.Equal(t, "moves", r.game(ada).Moves, i+1)
		expect.Equal(t, "board", r.shown(m), r.game(ada).Board)
	}
}

func TestClicksThatExpiredWhileTheGatewayWasDownAreNotPlayed(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	r.Allow(simulator.Unanswered)
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 play").Reply(), 1)
	r.Gateway().Silence()
	_, err := ada.Click(m, r.legal(m)).Interaction.Answer(t.Context())
	expect.Equal(t, "the click at a dead board failed", errors.Is(err, simulator.ErrUnanswered), true)
	r.Gateway().Drop()
	r.awaitLog("expired while the gateway was down")
	expect.Equal(t, "moves after the next click", r.step(ada, m, 1).Field("Moves"), "2")
}

func TestAMoveThatIsAnsweredTooLateIsStillShown(t *testing.T) {
	r := startRig(t)
	r.Allow(simulator.Unanswered)
	ada := r.Player("ada")
	m := ada.Run("/2048 play").Reply()
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.Callback {
			return simulator.Fault{Status: http.StatusNotFound, Code: 10062}
		}
		return simulator.Fault{}
	})
	ada.Click(m, r.legal(m))
	r.AwaitMessage(m, func(m simulator.Message) bool { return m.Field("Moves") == "1" })
}

func TestAnAdminPlaysOnWhileTheirCommandWaitsForDiscord(t *testing.T) {
	r := startRig(t)
	root, channel := r.Owner("root"), r.Server.AddChannel("results")
	m := root.Run("/2048 play").Reply()
	var postHeld atomic.Bool
	release := make(chan struct{})
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.CreateMessage {
			postHeld.Store(true)
			return simulator.Fault{Hold: release}
		}
		return simulator.Fault{}
	})
	on := root.Run("/2048-admin results channel:#results")
	r.eventually("the command to wait for Discord", postHeld.Load)
	off := root.Run("/2048-admin results off:true")
	expect.Equal(t, "moves made meanwhile", r.step(root, m, 3).Field("Moves"), "3")
	close(release)
	mention := "<#" + channel.ID.String() + ">"
	r.whispers(on, mention)
	r.whispers(off, "winner's role are off")
	r.says(root.Run("/2048-admin results").Reply(), "winner's role are off") // the two ran in order
}

func TestTheRateLimitRefusesPolitelyAndOnlyThatUser(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	r.config.UserRateLimit = 0.001 // a burst of one, and no refill within the test
	r.start()
	ada, bob := r.Player("ada"), r.Player("bob")
	m := ada.Run("/2048 play").Reply()
	r.whispers(ada.Click(m, r.legal(m)), "Too fast", "didn't count")
	expect.Equal(t, "moves", r.game(ada).Moves, 0)
	expect.Equal(t, "bob's board", r.shown(bob.Run("/2048 play").Reply()).Size(), 4)
}

func TestAFullLaneRefusesAndAnswersEveryClick(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada := r.Player("ada")
	m := ada.Run("/2048 play").Reply()
	r.proxy.Hang()
	var clicks []simtest.Interaction
	for range 80 {
		clicks = append(clicks, ada.PastClient().Click(m, left))
	}
	crowded := 0
	for _, click := range clicks {
		crowded += strings.Count(r.whispers(click, "count").Content, "I'm swamped")
	}
	if crowded == 0 {
		t.Error("the lane took all 80 clicks")
	}
}

func TestADamagedRecordIsReportedAndLeftAlone(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 play").Reply(), 1)
	stored, _ := r.stored(ada)
	key, field := "t48:{"+stored.Scope.String()+"}:player:"+stored.User.String(), "game:"+stored.ID.String()
	r.client.HSet(t.Context(), key, field, "scrambled")
	for _, button := range []string{left, "New"} {
		r.whispers(ada.Click(m, button), "can't read some saved data")
	}
	for _, command := range []string{"/2048 play", "/2048 move moves:l"} {
		r.whispers(ada.Run(command), "can't read some saved data")
	}
	expect.Equal(t, "record", r.client.HGet(t.Context(), key, field).Val(), "scrambled")
	r.awaitLog(key)
	expect.Equal(t, "another size still works", r.shown(ada.Run("/2048 play size:5").Reply()).Size(), 5)
}

func TestAClickCountsAcrossAResumeWhenTheHostsClockIsOff(t *testing.T) {
	expect.Slow(t)
	for _, off := range []time.Duration{-2 * time.Minute, 2 * time.Minute} {
		t.Run(off.String(), func(t *testing.T) {
			r := newRig(t, simulator.Config{NoRateLimits: true, AnswerDeadline: time.Minute})
			r.Advance(time.Since(r.Now()) + off)
			r.config.Now = nil
			r.start()
			ada := r.Player("ada")
			m := r.step(ada, ada.Run("/2048 play").Reply(), 1)
			r.Gateway().Drop()
			ada.Click(m, r.legal(m))
			r.awaitText(m, " · 2 move")
		})
	}
}

func TestQuickInputsDoNotRace(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.plant(ada, corner(4, ".", "2", "4"), 0)
	release := make(chan struct{})
	var calls atomic.Int32
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.Callback && calls.Add(1) == 1 {
			return simulator.Fault{Hold: release}
		}
		return simulator.Fault{}
	})
	first := ada.Click(m, left)
	first.Redeliver()
	second := ada.PastClient().Click(m, down)
	r.eventually("both moves", func() bool { return r.game(ada).Moves >= 2 })
	close(release)
	first.Answer()
	second.Answer()
	r.awaitStored(ada, m)
	_, log := r.stored(ada)
	expect.Equal(t, "log", log, "LD")
}
