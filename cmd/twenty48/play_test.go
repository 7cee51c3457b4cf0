package main_test

import (
	"strconv"
	"strings"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/storage/redistest"
)

func TestWholeGamesOverTheGateway(t *testing.T) {
	h := newHost(t)
	h.startBot(nil)
	ada := h.discord.Player("ada")
	for size, player := range map[int]simtest.Player{3: ada.InDM(), 4: ada} {
		game := h.newGame(player, size)
		for !game.want.Over() {
			game.move()
		}
		expect.Contains(t, game.message.Text(), "Game over")
		leaderboard := player.Run("/2048 leaderboard size:" + strconv.Itoa(size)).Reply()
		expect.Contains(t, strings.ReplaceAll(leaderboard.Text(), ",", ""), strconv.Itoa(game.want.Score))
	}
}

func TestAnOldMessageWorksAfterAKill(t *testing.T) {
	h := newHost(t)
	bot := h.startBot(nil)
	game := h.newGame(h.discord.Player("ada"), 4)
	for range 3 {
		game.move()
	}
	bot.Kill()
	h.redis.Kill()
	h.must(h.redis.Restart())
	h.startBot(nil)
	game.move()
}

func TestSIGTERMFinishesAcceptedMoves(t *testing.T) {
	needSignals(t)
	h := newHost(t)
	bot := h.startBot(nil)
	game, other := h.newGame(h.discord.Player("ada"), 8), h.newGame(h.discord.Player("bob"), 4)

	// Discord sits on the answers to ada, so her moves are still under way at the signal.
	release := make(chan struct{})
	h.discord.SetFaults(func(call simulator.Call) simulator.Fault {
		if strings.Contains(string(call.Body), "ada") {
			return simulator.Fault{Hold: release}
		}
		return simulator.Fault{}
	})
	game.player = game.player.PastClient() // a client would send only the first
	var clicks []simtest.Interaction
	for range 10 {
		clicks = append(clicks, game.click())
	}
	// Events keep their order, so an answer to bob proves that the bot has all of hers.
	other.move()

	bot.Terminate()
	bot.awaitReadiness("stopping")
	close(release)
	if code := bot.exitCode(); code != 0 {
		t.Errorf("exited with %d", code)
	}
	for _, click := range clicks {
		click.Answer()
	}
	game.verify()
}

func TestPlayOnACluster(t *testing.T) {
	cluster := redistest.StartCluster(t)
	h := newHostWith(t, simulator.Config{}, cluster.Nodes[0])
	h.startBot(env{"REDIS_URL": cluster.URL(), "REDIS_MODE": "cluster"})
	ada := h.discord.Player("ada")
	h.newGameOn(cluster.Address, ada, 4).move()
	h.newGameOn(cluster.Address, ada.InDM(), 4).move()
}

func TestPlayThroughASentinelFailover(t *testing.T) {
	group := redistest.StartSentinel(t)
	h := newHost(t)
	bot := h.startBot(env{"REDIS_URL": group.URL(), "REDIS_MODE": "sentinel"})
	game := h.newGameOn(group.Address, h.discord.Player("ada"), 4)
	game.move()
	h.must(group.Failover())
	bot.awaitReadiness("ok")
	game.move()
}
