package bot_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

func TestAMoveByAnActivePlayerCostsOneRoundTrip(t *testing.T) {
	const moves = 10
	r := startRig(t)
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 play size:8").Reply(), 1)
	// The bot's background work can only add to a count.
	cheapest := func(what string, want int, move func()) {
		t.Helper()
		var counts []int
		for range 5 {
			before := r.proxy.RoundTrips()
			move()
			counts = append(counts, r.proxy.RoundTrips()-before)
		}
		expect.Equal(t, "round trips for "+what, slices.Min(counts), want)
	}

	cheapest("ten clicks", moves, func() { m = r.step(ada, m, moves) })
	cheapest("a click after a pause", 2, func() {
		r.Advance(2 * time.Minute)
		m = r.step(ada, m, 1)
	})

	m = r.reactionBoard(ada)
	cheapest("a tap", 1, func() {
		made := r.game(ada).Moves
		ada.React(m, r.legal(m))
		m = r.AwaitMessage(m, func(m simulator.Message) bool { return m.Field("Moves") == strconv.Itoa(made+1) })
	})
}

func TestARememberedPlayerStillSeesWhatChangedElsewhere(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.step(ada, r.plant(ada, corner(4, "2", "2"), 0), 1)

	// Write as another process would.
	snap := r.snapshot(ada)
	game := expect.Must(snap.Match(t.Context(), snap.Player.Games[0].ID))(t)
	game.Game.Score += 1000
	snap.Put(&game, nil)
	if err := r.store.Commit(t.Context(), snap); err != nil {
		t.Fatal(err)
	}

	r.step(ada, m, 1)
	if got := r.game(ada); got.Moves != 2 || got.Score < game.Game.Score {
		t.Errorf("got %d moves and %d points, want 2 and at least %d", got.Moves, got.Score, game.Game.Score)
	}
}

func TestFiveClicksASecondAreServedByADistantRedis(t *testing.T) {
	expect.Slow(t)
	const clicks = 40
	r := startRig(t)
	ada := r.Player("ada")
	m := r.plant(ada, corner(8, ".", "2"), 0)
	r.proxy.SetDistance(80 * time.Millisecond)

	var sent []simtest.Interaction
	pace := time.Tick(time.Second / 5)
	for i := range clicks {
		<-pace
		m = r.AwaitMessage(m, func(simulator.Message) bool { return true })
		// With this seed, each of these moves something.
		sent = append(sent, ada.PastClient().Click(m, []string{left, down, right, up}[i%4]))
	}
	for i, click := range sent {
		if answer := click.Answer(); answer.Type != simulator.UpdateMessage && answer.Type != simulator.DeferredUpdate {
			t.Fatalf("click %d was answered with: %s", i+1, click.Reply().Text())
		}
	}
	r.AwaitMessage(m, func(m simulator.Message) bool { return m.Field("Moves") == strconv.Itoa(clicks) })
	expect.Equal(t, "stored moves", r.game(ada).Moves, clicks)
}
