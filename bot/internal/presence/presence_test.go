package presence

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
)

// Discord gives these servers to the first and the second of two shards.
const onFirstShard, onSecondShard match.ServerID = 2 << 22, 3 << 22

// fakeStore lists the calls that succeed.
type fakeStore struct {
	down  atomic.Bool
	mu    sync.Mutex
	calls []string
}

func (s *fakeStore) note(call string) error {
	if s.down.Load() {
		return play.ErrUnavailable
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = append(s.calls, call)
	return nil
}

func (s *fakeStore) RecordPresence(_ context.Context, _ match.AppID, servers play.Presence, complete func(match.ServerID) bool) error {
	return s.note(fmt.Sprintf("%v, full list: %v", servers, complete != nil))
}

func (s *fakeStore) DeleteDepartedServers(_ context.Context, _ match.AppID, watched func(match.ServerID) bool) (int, error) {
	return 0, s.note(fmt.Sprintf("sweep shards: %v %v", watched(onFirstShard), watched(onSecondShard)))
}

// after lets some time pass, and checks the calls since the last check.
func (s *fakeStore) after(t *testing.T, span time.Duration, want ...string) {
	t.Helper()
	time.Sleep(span)
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.calls, want) {
		t.Errorf("the store got %q, want %q", s.calls, want)
	}
	s.calls = nil
}

func TestNothingIsDeletedWhileTheRecordMayBeBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var store fakeStore
		var connected atomic.Bool
		connected.Store(true)
		tracker := NewTracker(1, &store, slog.New(slog.DiscardHandler))
		go tracker.Run(t.Context(), connected.Load)
		store.after(t, sweepInterval) // no shard has told its servers

		store.down.Store(true)
		tracker.ShardReady(discord.Shard{ID: 0, Count: 2}, []string{"5"})
		store.after(t, time.Minute)
		tracker.ServerLeft("5")
		tracker.ServerLeft("6")
		tracker.ServerJoined("6")
		store.down.Store(false)
		const sweep = "sweep shards: true false"
		store.after(t, retryInterval, "map[5:true], full list: true", "map[5:false 6:true], full list: false", sweep, sweep)

		store.after(t, sweepInterval, sweep)
		connected.Store(false)
		store.after(t, sweepInterval)
	})
}

func TestServersAreCountedOnceOverShardsAndReconnects(t *testing.T) {
	tracker := NewTracker(1, &fakeStore{}, slog.New(slog.DiscardHandler))
	want := func(after string, servers int) {
		t.Helper()
		if got := tracker.Servers(); got != servers {
			t.Errorf("%d servers after %s, want %d", got, after, servers)
		}
	}
	tracker.ShardReady(discord.Shard{ID: 0, Count: 2}, []string{"5", "6"})
	tracker.ShardReady(discord.Shard{ID: 1, Count: 2}, []string{fmt.Sprint(uint64(onSecondShard))})
	tracker.ServerJoined("5")
	want("the start", 3)
	tracker.ServerJoined("7")
	want("a join", 4)
	tracker.ServerLeft("5")
	want("a removal", 3)
	tracker.ShardReady(discord.Shard{ID: 0, Count: 2}, []string{"7"})
	want("a removal while the first shard was down", 2)
}
