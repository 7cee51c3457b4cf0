package storage_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/storage/redistest"
)

// trips is a client hook that counts round trips.
type trips struct{ atomic.Int64 }

func (*trips) DialHook(next redis.DialHook) redis.DialHook { return next }

func (n *trips) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		n.Add(1)
		return next(ctx, command)
	}
}

func (n *trips) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		n.Add(1)
		return next(ctx, commands)
	}
}

func TestAMoveTakesOneRoundTrip(t *testing.T) {
	t.Parallel()
	w := newWorld(t, oneMaster(t, redistest.StartReal(t).Address))
	b := w.player(1).openFixed(4)
	client, made := w.connect(t), &trips{}
	client.AddHook(made)
	service := play.New(newStore(client), w.now, play.Host{App: theApp})
	for move := range 20 {
		expect.NoError(w, b.tryMove(service))
		want := int64(1)
		if move == 0 {
			want = 2 // this process has to read the player first
		}
		expect.Equal(w, "round trips", made.Swap(0), want)
	}
}

// At 80 ms each way, a command's time allows 11 round trips, and that of an export or a deletion 187.
func TestWorkAcrossTwoHundredServersTakesFewRoundTrips(t *testing.T) {
	if testing.Short() {
		t.Skip("it first plays in 200 servers")
	}
	t.Parallel()
	const servers = 200
	w := newWorld(t, oneMaster(t, redistest.StartReal(t).Address))
	ada, bob := w.player(1), w.player(2)
	for n := range servers {
		scope := match.Scope{Server: match.ServerID(n + 1)}
		ada.in(scope).openFixed(4).score()
		_, his := ada.in(scope).duel(bob.in(scope))
		his.score()
	}
	w.wait(match.DuelTime) // every duel is due

	client, made := w.connect(t), &trips{}
	client.AddHook(made)
	service := play.New(newStore(client), w.now, play.Host{App: theApp})
	wantTrips := func(what string, most int64) {
		t.Helper()
		n := made.Swap(0)
		if t.Logf("%s: %d round trips", what, n); n > most {
			t.Errorf("%s took %d round trips, want at most %d", what, n, most)
		}
	}

	data := expect.Must(service.Export(w.ctx, ada.User))(w)
	wantTrips("the export", 20)
	expect.Equal(w, "servers in the export", len(data.Scopes), servers)
	for _, held := range data.Scopes {
		expect.Equal(w, "games, entries and duels", [3]int{len(held.Games), len(held.Entries), len(held.Duels)}, [3]int{2, 2, 1})
	}

	expect.NoError(w, service.Forget(w.ctx, ada.User))
	wantTrips("forgetting", 20)
	expect.Equal(w, "keys with a trace of her", w.mentions(ada.traces()...), nil)
	for _, held := range bob.export().Scopes {
		expect.Equal(w, "the rival's record", held.DuelRecord, match.DuelRecord{Wins: 1})
	}
}
