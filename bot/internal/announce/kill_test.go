package announce_test

import (
	"context"
	"fmt"
	"math"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/storage/redistest"
)

// fuse kills a process at one of its calls to Redis or Discord. No later call has any effect.
type fuse struct {
	at      int64
	applied bool // the fatal call itself takes effect
	calls   atomic.Int64
}

func (f *fuse) blown() bool { return f.calls.Load() >= f.at }

func (f *fuse) next() (takesEffect, answered bool) {
	call := f.calls.Add(1)
	return call < f.at || call == f.at && f.applied, call < f.at
}

func (f *fuse) fault(simulator.Call) simulator.Fault {
	takesEffect, answered := f.next()
	return simulator.Fault{Drop: !answered, Applied: takesEffect}
}

func (*fuse) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (*fuse) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next } // the store sends only pipelines

func (f *fuse) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) (err error) {
		if len(commands) == 0 || commands[0].Name() == "client" { // a new connection's greeting
			return next(ctx, commands)
		}
		takesEffect, answered := f.next()
		if takesEffect {
			err = next(context.WithoutCancel(ctx), commands)
		}
		if answered {
			return err
		}
		for _, command := range commands {
			command.SetErr(net.ErrClosed)
		}
		return net.ErrClosed
	}
}

// runUntilBlown runs a process until the fuse kills it, or it has done all that is due.
func (w *world) runUntilBlown(f *fuse) {
	client := w.address.Client(w.t)
	client.AddHook(f)
	w.SetFaults(f.fault)
	stop := w.run(w.newAnnouncer(client))
	w.eventually("the process to die or finish", func() bool { return f.blown() || w.idle() })
	stop()
	w.AwaitIdle()
	w.SetFaults(nil)
}

// busyMorning has every kind of post and a change of the role fall due at once. One process is killed
// over them. After some downtime, in which the admin picks another hour and zone, two others take over.
func busyMorning(w *world, f *fuse, downtime time.Duration) {
	ada, bob, late := w.Player("ada"), w.Player("bob"), w.Player("latecomer")
	w.role.Give(bob.User)
	expect.Must(w.announcer.Play.ChangeSeason(w.t.Context(), w.scope, func(s *season.Season) {
		s.Role = season.Role{ID: match.RoleID(w.role.ID), Holders: []match.UserID{w.input(bob).User}}
	}))(w.t)
	event := match.Event{ID: 1 << 40, Size: 4, Cap: 50, Opens: w.Now(), Closes: w.Now().Add(12 * time.Hour)}
	expect.NoError(w.t, w.announcer.Play.OpenEvent(w.t.Context(), w.scope, event))
	for _, mode := range []match.Mode{match.ModeSolo, match.ModeDaily, match.ModeEvent} {
		w.score(ada, mode)
	}
	ping := w.Server.AddRole("Players", simulator.RoleTraits{Mentionable: true})
	choose := func(choice play.ResultsChoice) {
		expect.NoError(w.t, w.announcer.Play.ChooseResults(w.t.Context(), w.input(bob), choice))
	}
	choose(play.ResultsChoice{Hour: new(9), Ping: new(match.RoleID(ping.ID))})
	w.chooseChannel() // which asks for a new live leaderboard
	w.Advance(21*time.Hour + time.Minute)

	w.runUntilBlown(f)
	w.score(late, match.ModeSolo)
	choose(play.ResultsChoice{Hour: new(22), Zone: "Asia/Tokyo"}) // which is 13:00 in UTC
	w.Advance(downtime)
	w.run(w.newAnnouncer(w.client))
	w.run(w.newAnnouncer(w.client))
	w.pass(0)
	w.pass(season.LiveInterval)
	w.pass(5 * time.Hour)

	headings, pings := strings.Split(w.headings(), " | "), 0
	for i, post := range w.channel.Posts() {
		pings += len(w.Pinged(post))
		if strings.Contains(headings[i], "This week") && !strings.Contains(post.Text(), "latecomer") {
			w.t.Errorf("the live leaderboard is behind:\n%s", post.Text())
		}
	}
	expect.Equal(w.t, "posts", slices.Sorted(slices.Values(headings)), []string{"morning", "🏁 Results", "🏆 This week · 4×4", "🏆 Week of 4 Jan 2027"})
	expect.Equal(w.t, "pings", pings, 1)
	expect.Equal(w.t, "the role's holders", w.holders(), "ada")
	state, err := w.announcer.Play.ServerState(w.t.Context(), w.scope)
	expect.NoError(w.t, err)
	expect.Equal(w.t, "titles", fmt.Sprint(len(state.Season.AllTitles())), "3")
}

func killAtEveryCall(t *testing.T, address redistest.Address, downtime time.Duration) {
	whole := &fuse{at: math.MaxInt64}
	t.Run("never", func(t *testing.T) { busyMorning(newWorld(t, address), whole, downtime) })
	if whole.calls.Load() < 30 {
		t.Fatalf("the fuse saw only %d calls", whole.calls.Load())
	}
	// The cases mostly wait, so more of them run at once than t.Parallel would allow.
	var cases sync.WaitGroup
	room := make(chan struct{}, 16)
	for at := range whole.calls.Load() {
		for _, applied := range []bool{false, true} {
			room <- struct{}{}
			cases.Go(func() {
				defer func() { <-room }()
				t.Run(fmt.Sprint("call ", at+1, " applied ", applied), func(t *testing.T) {
					busyMorning(newWorld(t, address), &fuse{at: at + 1, applied: applied}, downtime)
				})
			})
		}
	}
	cases.Wait()
}

func TestEachPostAppearsOnceWhereverTheProcessIsKilled(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Run("one Redis, back within the nonce's life", func(t *testing.T) {
		t.Parallel()
		killAtEveryCall(t, redistest.Start(t).Address, time.Minute)
	})
	t.Run("a Cluster, back an hour later", func(t *testing.T) {
		t.Parallel()
		killAtEveryCall(t, redistest.StartCluster(t).Address, time.Hour)
	})
}

// A deletion that was cut off is asked for again, as its notice tells the player to.
func TestAForgottenWinnerGoesWhereverTheDeletionIsCut(t *testing.T) {
	if testing.Short() {
		t.Skip("it cuts the deletion at every call")
	}
	t.Parallel()
	address := redistest.Start(t).Address
	for at, cut := int64(1), true; cut && !t.Failed(); at++ {
		t.Run(fmt.Sprint("call ", at), func(t *testing.T) {
			w, f := newWorld(t, address), &fuse{at: at, applied: true}
			ada := w.Player("ada")
			w.score(ada, match.ModeSolo)
			w.Advance(day)
			w.run(w.announcer)
			w.pass(0)
			expect.Equal(w.t, "holders before", w.holders(), "ada")

			client := address.Client(t)
			client.AddHook(f)
			ctx, stop := context.WithCancel(t.Context())
			ended := make(chan error, 1)
			go func() { ended <- w.newAnnouncer(client).Play.Forget(ctx, w.input(ada).User) }()
			w.eventually("the deletion to be cut or to end", func() bool { return f.blown() || len(ended) > 0 })
			stop()
			if cut = <-ended != nil; cut {
				expect.NoError(w.t, w.announcer.Play.Forget(t.Context(), w.input(ada).User))
			}
			w.pass(time.Minute)
			expect.Equal(w.t, "holders", w.holders(), "")
		})
	}
}
