package main_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

// BenchmarkReset reports the longest that one command holds Redis up, by its slow log, while the
// all-time and weekly leaderboards of 500,000 players are reset.
func BenchmarkReset(b *testing.B) {
	const players, batch = 500_000, 5000
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	ctx, scope := b.Context(), match.Scope{Server: 1}
	client := redistest.StartReal(b, "appendonly no", "slowlog-log-slower-than 0").Client(b)
	allTime := fmt.Sprintf("t48:{%s}:top:4", scope)
	tables := []string{allTime, fmt.Sprint(allTime, ":week:", new(match.Server).Leaderboard(match.ThisWeek, 4, time.Now()).From)}
	var longest time.Duration
	for b.Loop() {
		b.StopTimer()
		entries := make([]redis.Z, batch)
		for first := 0; first < players; first += batch {
			for i := range entries {
				entries[i] = redis.Z{Score: float64(first + i), Member: int64(1<<60) + int64(first+i)}
			}
			for _, table := range tables {
				must(client.ZAdd(ctx, table, entries...).Err())
			}
		}
		must(client.Do(ctx, "SLOWLOG", "RESET").Err())
		b.StartTimer()

		must(play.New(storage.New(client), time.Now, play.Host{}).Reset(ctx, scope, 4))
		commands, err := client.SlowLogGet(ctx, -1).Result()
		must(err)
		for _, command := range commands {
			longest = max(longest, command.Duration)
		}
		if left, err := client.Exists(ctx, tables...).Result(); left != 0 || err != nil {
			b.Fatalf("%d tables are left (%v)", left, err)
		}
	}
	b.ReportMetric(longest.Seconds()*1000, "blocked-ms")
}
