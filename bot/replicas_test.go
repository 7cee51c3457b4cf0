package bot_test

import (
	"sync/atomic"
	"testing"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
	"twenty48/storage/redistest"
)

// startReplica runs the bot on HTTP interactions, and returns its URL.
func (r *rig) startReplica(address redistest.Address) (url string, stop func()) {
	r.t.Helper()
	client := r.discordClient()
	endpoint := expect.Must(discord.NewEndpoint(client, discord.EndpointOptions{Addr: "127.0.0.1:0", PublicKey: r.PublicKey()}))(r.t)
	stop = r.run(client, endpoint, address.Client(r.t))
	r.eventually("a replica to serve", endpoint.Ready)
	return "http://" + endpoint.Addr() + "/interactions", stop
}

func TestReplicasOverHTTPOnAClusterPostOnce(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	cluster := redistest.StartCluster(t)
	r.client = cluster.Client(t)
	// A signature must bear the real time, so only the bot's calendar moves.
	var ahead atomic.Int64
	pass := func(d time.Duration) {
		ahead.Add(int64(d))
		r.settle()
	}
	ahead.Store(int64(time.Until(r.Now())))
	r.Advance(-time.Until(r.Now()))
	r.config.Now = func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }
	first, stopFirst := r.startReplica(cluster.Address)
	second, _ := r.startReplica(cluster.Address)
	third, _ := r.startReplica(cluster.Address)
	r.SetEndpoints(first, second, third)
	r.AwaitReady()

	ada, root, channel := r.Player("ada"), r.Owner("root"), r.Server.AddChannel("results")
	r.whispers(root.Run("/2048-admin results channel:#results"), "<#"+channel.ID.String()+">")
	root.Run("/2048-admin event hours:1 moves:20").Reply()
	ada.Run("/2048 event").Reply()
	ada.Run("/2048 move moves:ldru*10").Reply()
	ada.Run("/2048 play").Reply()
	r.finish(ada)
	r.playDaily(ada)
	pass(time.Hour + time.Minute)
	pass(day)

	r.playDaily(ada)
	r.SetEndpoints(second, third)
	stopFirst()
	pass(untilMonday - day)
	expect.Equal(t, "posts", headings(channel),
		"🏆 This week · 4×4 | 🏁 Results | 7 Jan | 🏆 Week of 4 Jan 2027 | 11 Jan")
	expect.Equal(t, "calls that post", len(r.Calls(simulator.CreateMessage)), 5)
	r.says(ada.Run("/2048 stats").Reply(), "3-time champion") // of the event, the week and the league
}
