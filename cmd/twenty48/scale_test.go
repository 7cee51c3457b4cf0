package main_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/storage/redistest"
)

// playOnEveryShard plays in a DM and in one new server for each shard.
func (h *host) playOnEveryShard(shards int) {
	h.t.Helper()
	if got := h.discord.Gateway().Stats().Shards; len(slices.Compact(slices.Clone(got))) != shards || len(got) != shards {
		h.t.Fatalf("shards %v are connected, want each of %d once", got, shards)
	}
	ada := h.discord.Player("ada")
	h.newGame(ada.InDM(), 4).move()
	for range shards {
		server := h.discord.AddServer("Another")
		server.Join(ada.User, simulator.Membership{})
		h.newGame(ada.In(server.AddChannel("general")), 4).move()
	}
}

func TestOneProcessRunsTheRecommendedShards(t *testing.T) {
	h := newHostWith(t, simulator.Config{Shards: 2, MaxConcurrency: 2}, redistest.Start(t))
	h.startBot(nil)
	h.playOnEveryShard(2)
}

func TestShardsSpreadOverProcesses(t *testing.T) {
	h := newHostWith(t, simulator.Config{MaxConcurrency: 4}, redistest.Start(t))
	h.startBot(env{"SHARD_COUNT": "4", "SHARD_IDS": "0-1"})
	h.startBot(env{"SHARD_COUNT": "4", "SHARD_IDS": "2,3"})
	h.playOnEveryShard(4)
}

func TestTwoHTTPReplicasShareAGame(t *testing.T) {
	h := newHost(t)
	var (
		replicas  []runningBot
		endpoints []string
	)
	for range 2 {
		replica := h.startBot(env{"INTERACTIONS_ADDR": "127.0.0.1:0", "DISCORD_PUBLIC_KEY": h.discord.PublicKey()})
		endpoint := "http://" + replica.awaitLog(`/interactions" addr=(\S+)`) + "/interactions"
		h.must(h.discord.VerifyEndpoint(t.Context(), endpoint))
		replicas, endpoints = append(replicas, replica), append(endpoints, endpoint)
	}
	h.discord.SetEndpoints(endpoints...)
	game := h.newGame(h.discord.Player("ada"), 8)

	// A repeated delivery goes to the other replica, which has never seen it.
	repeated := game.click()
	repeated.Answer()
	repeated.Redeliver()
	h.discord.Await("the second answer", func() bool {
		callbacks := slices.DeleteFunc(repeated.Calls(), func(call simulator.Call) bool { return call.Route != simulator.Callback })
		return len(callbacks) == 2
	})
	game.verify()

	// Uneven delays let one replica's edit overtake the other's.
	h.discord.SetFaults(func(simulator.Call) simulator.Fault { return simulator.Fault{Before: rand.N(30 * time.Millisecond)} })
	directions := engine.Directions()
	for bursts := 0; bursts < 15; {
		outcomes, allMove := outcomesInAnyOrder(game.want, directions[:])
		if !allMove {
			game.move()
			continue
		}
		bursts++
		var clicks []simtest.Interaction
		for _, direction := range directions {
			clicks = append(clicks, game.player.PastClient().Click(game.message, arrows[direction]))
		}
		for _, click := range clicks {
			click.Answer()
		}
		moves := game.want.Moves + len(clicks)
		h.discord.AwaitMessage(game.message, func(m simulator.Message) bool {
			return slices.ContainsFunc(outcomes, func(outcome engine.Game) bool { return shows(m, outcome) })
		})
		if game.want = game.stored(); game.want.Moves != moves {
			t.Fatalf("%d moves are stored, want %d", game.want.Moves, moves)
		}
		game.verify()
	}

	// Once both replicas have finished, no late edit may have left an old board.
	for _, replica := range replicas {
		replica.Terminate()
		replica.exitCode()
	}
	h.discord.AwaitIdle()
	game.verify()
	if dials := h.discord.Gateway().Stats().Dials; dials != 0 {
		t.Errorf("the replicas dialled the gateway %d times", dials)
	}
}

// outcomesInAnyOrder plays each direction once, in every order. It reports false
// if some order meets a blocked move, which would spoil a count of the moves.
func outcomesInAnyOrder(game engine.Game, directions []engine.Direction) (outcomes []engine.Game, allMove bool) {
	if len(directions) == 0 {
		return []engine.Game{game}, true
	}
	for i, direction := range directions {
		next, err := game.Play(direction)
		if err != nil {
			return nil, false
		}
		more, allMove := outcomesInAnyOrder(next, slices.Concat(directions[:i], directions[i+1:]))
		if !allMove {
			return nil, false
		}
		outcomes = append(outcomes, more...)
	}
	return outcomes, true
}
