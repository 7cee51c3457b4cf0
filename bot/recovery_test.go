package bot_test

import (
	"strconv"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

func TestButtonsWorkAWeekAndARestartLater(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	public := r.step(ada, ada.Run("/2048 play").Reply(), 3)
	private := r.step(ada, ada.Run("/2048 play size:5 private:true").Reply(), 3)
	r.Advance(7 * 24 * time.Hour)
	r.restart()
	expect.Equal(t, "public moves", r.step(ada, public, 1).Field("Moves"), "4")
	expect.Equal(t, "private moves", r.step(ada, private, 1).Field("Moves"), "4")
}

func TestRecoversAfterRedisDrops(t *testing.T) {
	expect.Slow(t)
	for name, outage := range map[string]func(*rig) (restore func()){
		"stopped": func(r *rig) func() {
			r.redis.Stop()
			return func() { expect.Equal(r.t, "restart", r.redis.Restart(), nil) }
		},
		"cut":  func(r *rig) func() { r.proxy.Cut(); return r.proxy.Restore },
		"hung": func(r *rig) func() { r.proxy.Hang(); return r.proxy.Restore },
	} {
		t.Run(name, func(t *testing.T) {
			r := startRig(t)
			ada := r.Player("ada")
			m := r.step(ada, ada.Run("/2048 play").Reply(), 2)
			restore := outage(r)
			// The simulator fails the test for any that is not answered in three seconds.
			first := ada.Click(m, r.legal(m))
			racing := ada.PastClient()
			for _, in := range []simtest.Interaction{racing.Click(m, down), racing.Click(m, "New"), ada.Run("/2048 play")} {
				r.whispers(in, "didn't count")
			}
			r.whispers(first, "may not have counted") // its commit was sent without a load
			restore()
			m = r.AwaitMessage(m, func(now simulator.Message) bool { return now.Edits > m.Edits })
			moves := r.game(ada).Moves
			expect.Equal(t, "the board caught up", m.Field("Moves"), strconv.Itoa(moves))
			expect.Equal(t, "no refused move was made", moves <= 3, true)
			expect.Equal(t, "moves", r.step(ada, m, 1).Field("Moves"), strconv.Itoa(moves+1))
		})
	}
}

func TestAMoveWhoseReplyIsLostCountsOnce(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 play").Reply(), 1)
	dropped := r.proxy.DropReply("SETRANGE")
	m = r.step(ada, m, 1)
	<-dropped
	expect.Equal(t, "moves shown", m.Field("Moves"), "2")
	expect.Equal(t, "moves stored", r.game(ada).Moves, 2)

	m = ada.Click(m, "New").Reply()
	dropped = r.proxy.DropReply("HSET")
	m = ada.Click(m, "Start over").Reply()
	<-dropped
	expect.Equal(t, "the new game", r.shown(m), r.game(ada).Board)
	expect.Equal(t, "games", len(r.snapshot(ada).Player.Games), 2)
}

// loseReplyAndRedis lets Redis run the write that act causes, and then cuts it off for good.
func (r *rig) loseReplyAndRedis(act func() simtest.Interaction) simtest.Interaction {
	r.proxy.SetDistance(100 * time.Millisecond) // so that no retry gets through before the cut
	dropped := r.proxy.DropReply("HSET")
	go func() {
		select {
		case <-dropped:
			r.proxy.Cut()
		case <-r.t.Context().Done():
		}
	}()
	return act()
}
