package bot_test

import (
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

func TestAnotherApplicationOnTheSameRedisDeletesNothing(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.score(ada, 4, 100)
	present := func(app *simulator.User) func() bool {
		return func() bool { return r.client.Exists(t.Context(), "t48:{servers}:present:"+app.ID.String()).Val() == 1 }
	}
	r.eventually("the first bot's servers", present(r.Bot()))
	other := *r
	other.Discord = simtest.Start(t, simulator.Config{NoRateLimits: true})
	other.start()
	r.eventually("the second bot's servers", present(other.Bot()))
	other.Player("bob").Run("/2048 play").Reply()
	other.stop()
	expect.Equal(t, "servers counted as left", len(r.client.Keys(t.Context(), "*departed*").Val()), 0)
}

func TestAServersDataGoes30DaysAfterTheBotIsRemoved(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.playEverything(ada, bob)
	returning, inOutage, whileDown := r.inNewServer(ada), r.inNewServer(ada), r.inNewServer(ada)
	for _, p := range []simtest.Player{returning, inOutage, whileDown} {
		r.score(p, 4, 100)
	}
	departed := func(want int64) {
		r.eventually("the removals to be recorded", func() bool {
			return r.client.ZCard(t.Context(), "t48:{servers}:departed:"+r.Bot().ID.String()).Val() == want
		})
	}
	r.Server.RemoveBot()
	returning.Channel.Server.RemoveBot()
	inOutage.Channel.Server.SetUnavailable(true)
	departed(2)
	r.shutDown()
	whileDown.Channel.Server.RemoveBot()
	r.start()
	departed(3)

	r.Advance(30*day - time.Hour)
	returning.Channel.Server.AddBot()
	departed(2)
	r.restart()
	expect.Equal(t, "score an hour before the end", r.game(ada).Score, 500)

	r.Advance(2 * time.Hour)
	r.restart()
	departed(0)
	// Redis's own clock has not moved, so it still holds the leaderboards that would have expired long ago.
	for _, p := range []simtest.Player{ada, whileDown} {
		for key := range strings.FieldsSeq(r.traces(p.Channel.Server.ID.String())) {
			if r.client.TTL(t.Context(), key).Val() < 0 {
				t.Errorf("%s is left for ever", key)
			}
		}
	}
	expect.Equal(t, "score where the bot came back", r.game(returning).Score, 100)
	expect.Equal(t, "score in an outage", r.game(inOutage).Score, 100)
}
