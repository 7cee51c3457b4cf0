//go:build linux

package main_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
	"twenty48/storage/redisconn"
	"twenty48/storage/redistest"
)

// BenchmarkBackup has the built program back up and restore 100,000 players: half in one server,
// a quarter in 1,000 others and a quarter in DMs. Each has a finished game and one under way.
func BenchmarkBackup(b *testing.B) {
	const players = 100_000
	origin, target := redistest.StartReal(b, "appendonly no"), redistest.StartReal(b, "appendfsync everysec")
	conn, err := redisconn.Open(b.Context(), redisconn.Config{URL: origin.URL(), Timeout: patience})
	if err != nil {
		b.Fatal(err)
	}
	defer conn.Close()
	store := storage.New(conn.UniversalClient)
	var filling errgroup.Group
	filling.SetLimit(64)
	for i := range players {
		filling.Go(func() error { return storePlayer(b.Context(), store, i) })
	}
	if err := filling.Wait(); err != nil {
		b.Fatal(err)
	}

	file, restored := filepath.Join(b.TempDir(), "games"), target.Client(b)
	for b.Loop() {
		if err := restored.FlushAllAsync(b.Context()).Err(); err != nil {
			b.Fatal(err)
		}
		measureProgram(b, origin.URL(), "backup", file)
		measureProgram(b, target.URL(), "restore", file)
	}
	info, err := os.Stat(file)
	if want, got := conn.DBSize(b.Context()).Val(), restored.DBSize(b.Context()).Val(); err != nil || got != want || got < players {
		b.Fatalf("%d keys of %d were restored (%v)", got, want, err)
	}
	b.ReportMetric(float64(info.Size())/1e6, "file-MB")
}

func storePlayer(ctx context.Context, store *storage.Store, i int) error {
	const firstID = 1 << 60
	user, now := match.UserID(firstID+i<<22), time.Now()
	scope := []match.Scope{{Server: firstID}, {Server: firstID}, {Server: match.ServerID(firstID + 1 + i/4%1000)}, {User: user}}[i%4]
	snap, err := store.Load(ctx, match.PlayerID{Scope: scope, User: user}, storage.Prefetch{}, now)
	if err != nil {
		return err
	}
	snap.Player.Name = fmt.Sprint("player ", i)
	for _, presses := range []int{1000, 50} {
		opening, err := engine.NewGame(engine.NewSeed(), match.DefaultSize)
		if err != nil {
			return err
		}
		moves := make([]engine.Direction, presses)
		for j := range moves {
			moves[j] = engine.Directions()[rand.IntN(4)]
		}
		m := match.New(match.GameRef{PlayerID: snap.PlayerID, ID: match.GameID(firstID + rand.Int64N(firstID))}, match.ModeSolo, opening, now, time.Time{})
		log, err := m.Play(moves)
		if err != nil {
			return err
		}
		snap.Put(&m, log)
	}
	for range 64 {
		snap.Player.MarkApplied(match.InputID(firstID + rand.Int64N(1<<42)))
	}
	return store.Commit(ctx, snap)
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

func measureProgram(b *testing.B, redisURL, command, file string) {
	path := programPath(b)
	var output strings.Builder
	cmd := exec.Command(path, command, file)
	cmd.Dir, cmd.Env, cmd.Stderr = filepath.Dir(file), []string{"REDIS_URL=" + redisURL}, &output
	start, peak := time.Now(), 0.0
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	// The peak in a child's rusage can be its parent's. This line goes when the child ends.
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		found := peakMemory.FindSubmatch(status)
		if found == nil {
			break
		}
		peak, _ = strconv.ParseFloat(string(found[1]), 64)
		time.Sleep(20 * time.Millisecond)
	}
	if err := cmd.Wait(); err != nil {
		b.Fatalf("%s: %v\n%s", command, err, output.String())
	}
	b.ReportMetric(time.Since(start).Seconds(), command+"-s")
	b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), command+"-cpu-s")
	b.ReportMetric(peak*1024/1e6, command+"-MB")
}
