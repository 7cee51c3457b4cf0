package storage_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/storage"
	"twenty48/storage/backup"
	"twenty48/storage/redisconn"
	"twenty48/storage/redistest"
)

func standaloneWorld(t *testing.T) *world {
	return newWorld(t, oneMaster(t, redistest.StartReal(t).Address))
}

func clusterOfThree(t *testing.T) deployment {
	cluster := redistest.StartCluster(t)
	d := deployment{connect: connector(cluster.Address)}
	for _, node := range cluster.Nodes {
		d.masters = append(d.masters, closedAtEnd(t, redis.NewClient(&redis.Options{Addr: node.Addr(), ReadTimeout: patience})))
	}
	return d
}

func (w *world) backUp() []byte {
	w.Helper()
	var file bytes.Buffer
	expect.NoError(w, backup.Write(w.ctx, newStore(w.client), &file, func(int) {}))
	return file.Bytes()
}

func (w *world) restoreBackup(file []byte) error {
	return backup.Restore(w.ctx, newStore(w.client), bytes.NewReader(file), func(int, int) {})
}

// addStrangeKeys writes what a later release or damage might, some of it many pages long.
func (w *world) addStrangeKeys() {
	pipe := w.client.Pipeline()
	for i := range 1200 {
		pipe.HSet(w.ctx, scopeKey(club, "later"), i, "\x00\xff")
		pipe.SAdd(w.ctx, "t48:{servers}:later", i)
		pipe.ZAdd(w.ctx, "t48:{due}:1", redis.Z{Score: 1<<53 - float64(i), Member: i})
		pipe.ZAdd(w.ctx, scopeKey(guild, "top:later"), redis.Z{Score: float64(i) / 3, Member: []string{"", "0", "name"}[i%3] + strconv.Itoa(i)})
	}
	pipe.Expire(w.ctx, scopeKey(guild, "top:later"), day)
	pipe.Set(w.ctx, "t48:plain", "", 0)
	pipe.Set(w.ctx, scopeKey(guild, "player:5"), "of the wrong type", 0)
	pipe.SAdd(w.ctx, "t48:{u5}:scopes", guild.String())
	expect.NoError(w, expect.ErrorOf(pipe.Exec(w.ctx)))
}

func TestABackupMovesBetweenEveryKindOfRedis(t *testing.T) {
	if testing.Short() {
		t.Skip("a Cluster takes seconds to form")
	}
	t.Parallel()
	origin := standaloneWorld(t)
	origin.populate()
	origin.playASeason()
	origin.addStrangeKeys()
	want := origin.contents()
	expect.NoError(origin, origin.client.Set(origin.ctx, "another program's", "x", 0).Err())
	file := origin.backUp()

	// Each restores what the one before it backed up.
	for _, next := range []struct {
		name  string
		start func(*testing.T) deployment
	}{
		{"Cluster", clusterOfThree},
		{"Valkey", func(t *testing.T) deployment { return oneMaster(t, redistest.StartValkey(t).Address) }},
		{"Sentinel", func(t *testing.T) deployment { return oneMaster(t, redistest.StartSentinel(t).Address) }},
		{"standalone", func(t *testing.T) deployment { return oneMaster(t, redistest.StartReal(t).Address) }},
	} {
		t.Run(next.name, func(t *testing.T) {
			w := newWorld(t, next.start(t))
			expect.NoError(w, w.restoreBackup(file))
			w.wantContents("restored", want)
			w.wantLife(scopeKey(guild, "top:later"), day)
			w.wantLife(scopeKey(league, "event"), time.Hour)
			file = w.backUp()
		})
	}
}

func TestEveryScenarioWithTheManualsACL(t *testing.T) {
	if testing.Short() {
		t.Skip("it repeats the suite")
	}
	t.Parallel()
	server := redistest.StartReal(t, "user bot on >secret "+redisconn.ACL)
	d := oneMaster(t, server.Address)
	d.connect = func(tb testing.TB) redis.UniversalClient {
		return open(tb, redisconn.Config{URL: "redis://bot:secret@" + server.Addr(), Timeout: patience})
	}
	d.runScenarios(t)
	denials, err := d.masters[0].ACLLog(t.Context(), 10).Result()
	if err != nil {
		t.Fatal(err)
	}
	for _, denial := range denials {
		if !strings.HasPrefix(denial.Object, "config") { // which Open can do without
			t.Errorf("Redis denied the %s %s", denial.Reason, denial.Object)
		}
	}
}

// between is a hook that acts before each pipeline of a client.
type between func()

func (between) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (between) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (act between) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		act()
		return next(ctx, commands)
	}
}

func (w *world) backUpAmid(act func()) ([]byte, error) {
	client := w.connect(w.T)
	client.AddHook(between(act))
	var file bytes.Buffer
	err := backup.Write(w.ctx, newStore(client), &file, func(int) {})
	return file.Bytes(), err
}

func TestABackupDuringPlayAgreesWithItself(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays thousands of moves")
	}
	t.Parallel()
	w, random := standaloneWorld(t), rand.New(rand.NewPCG(1, 2))
	var boards, duels []*board
	joined := 0
	join := func() player { joined++; return w.player(joined) }
	for range 250 { // more than one round trip holds
		boards = append(boards, join().open(4).score())
	}
	for range 25 {
		own, theirs := join().duel(join())
		duels = append(duels, own.score(), theirs.score())
	}
	take := func() *board {
		i := random.IntN(len(boards))
		defer func() { boards = slices.Delete(boards, i, i+1) }()
		return boards[i]
	}
	file, err := w.backUpAmid(func() {
		for _, b := range slices.Concat(boards[:40], duels) {
			if !b.Finished() {
				b.move(1)
			}
		}
		if len(duels) > 0 {
			for _, b := range duels[:2] {
				if !b.Finished() {
					b.finish()
				}
			}
			duels[0].owner.stats() // which closes the duel and counts it
			duels = duels[2:]
		}
		join().open(4).score()
		take().owner.open(5 + random.IntN(4)).score()
		take().owner.daily().score()
		own, _ := take().owner.duel(take().owner)
		own.score()
		expect.NoError(w, w.service.Forget(w.ctx, take().User))
	})
	expect.NoError(w, err)

	restored := standaloneWorld(t)
	expect.NoError(restored, restored.restoreBackup(file))
	restored.wantRankingsToAgree()
	restored.audit()
	if players := len(users(restored.contents())); players < 280 {
		t.Errorf("only %d players were restored", players)
	}
}

// wantRankingsToAgree compares the club's leaderboards and duels with its games.
func (w *world) wantRankingsToAgree() {
	contents, entries, ranked, wins, losses := w.contents(), 0, 0, 0, 0
	for key, v := range contents {
		if strings.Contains(key, ":top:") && !strings.Contains(key, ":league:") {
			entries += len(v.items)
		}
	}
	for _, user := range users(contents) {
		p := player{w: w, PlayerID: match.PlayerID{Scope: club, User: user}}
		record := expect.Must(w.store.DuelRecord(w.ctx, p.PlayerID))(w)
		wins, losses = wins+record.Wins, losses+record.Losses
		snap := expect.Must(w.store.Load(w.ctx, p.PlayerID, storage.Prefetch{}, w.now()))(w)
		expect.Equal(w, fmt.Sprint("the league score of ", user), p.listed(match.League, 3), snap.Player.LeagueEntry(match.DayOf(w.now())).Score)
		for _, best := range snap.Player.Bests {
			ranked++
			entry := expect.Must(w.store.Page(w.ctx, p.PlayerID, best.Leaderboard, 0, w.now()))(w).Own
			expect.Equal(w, fmt.Sprint("the entry of ", user), entry.Result, expect.Must(snap.Match(w.ctx, best.Game))(w).Counted)
		}
		for _, duel := range expect.Must(w.store.Duels(w.ctx, p.PlayerID))(w) {
			for _, side := range duel.Sides() {
				if side.User == user && side.Started {
					expect.Equal(w, fmt.Sprint("the duel score of ", user), side.Score, expect.Must(snap.Match(w.ctx, duel.ID))(w).Counted.Score)
				}
			}
		}
	}
	expect.Equal(w, "entries of tables, against records of players", entries, ranked)
	expect.Equal(w, "duels won, against duels lost", wins, losses)
}

func TestAServerWhoseLeaderboardIsEmptiedDuringABackupIsReadAgain(t *testing.T) {
	t.Parallel()
	d := oneMaster(t, redistest.StartReal(t).Address)
	for name, act := range map[string]func(*world){
		"a reset": func(w *world) { expect.NoError(w, w.service.Reset(w.ctx, club, 4)) },
		"a cancelled event": func(w *world) {
			expect.NoError(w, expect.ErrorOf(w.service.CloseEvent(w.ctx, club, 81, match.Cancelled)))
		},
		"the next event":   func(w *world) { w.wait(2 * time.Hour); w.openEvent(club, 82); w.player(2).event().score() },
		"an early end":     func(w *world) { expect.NoError(w, expect.ErrorOf(w.service.CloseEvent(w.ctx, club, 81, match.Early))) },
		"a close on time":  func(w *world) { w.wait(2 * time.Hour); expect.Must(w.service.ServerState(w.ctx, club))(w) },
		"a deleted server": func(w *world) { expect.NoError(w, w.store.DeleteServer(w.ctx, theApp, club.Server, w.now())) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, d)
			w.openEvent(club, 81)
			w.player(1).open(4).score()
			w.player(1).event().score()
			w.player(1).in(guild).open(4).score()
			w.wait(time.Second)
			var once sync.Once
			var file bytes.Buffer
			var backedUp, restored int
			expect.NoError(w, backup.Write(w.ctx, newStore(w.client), &file, func(players int) {
				backedUp = players
				once.Do(func() { act(w) })
			}))

			want := w.contents()
			w.flush()
			expect.NoError(w, backup.Restore(w.ctx, w.store, bytes.NewReader(file.Bytes()), func(players, _ int) { restored = players }))
			index := scopeKey(w.player(1).inDM().Scope, "scopes") // it may list too much
			want[index] = w.contents()[index]
			w.wantContents("restored", want)
			players := len(w.mentions("}:player:"))
			expect.Equal(w, "players reported by the backup and the restore", []int{backedUp, restored}, []int{players, players})
		})
	}
}

func TestABackupEndsThoughEventsKeepOpening(t *testing.T) {
	t.Parallel()
	w := standaloneWorld(t)
	w.player(1).open(4).score()
	var opened match.ServerID
	file, err := w.backUpAmid(func() {
		opened++
		w.openEvent(match.Scope{Server: opened}, 81)
	})
	expect.NoError(w, err)
	w.flush()
	expect.NoError(w, w.restoreBackup(file))
	expect.Equal(w, "players", len(users(w.contents())), 1)
}

func TestABackupGivesUpOnAServerThatNeverHoldsStill(t *testing.T) {
	t.Parallel()
	w := standaloneWorld(t)
	w.player(1).open(4).score()
	_, err := w.backUpAmid(func() {
		w.wait(time.Second)
		expect.NoError(w, w.service.Reset(w.ctx, club, 4))
	})
	if !errors.Is(err, storage.ErrConflict) || !strings.Contains(err.Error(), club.Server.String()) {
		t.Errorf("got %v, want a conflict that names the server", err)
	}
}

func TestABackupNamesAKeyThatItCannotCopy(t *testing.T) {
	t.Parallel()
	w := standaloneWorld(t)
	w.player(1).open(4)
	expect.NoError(w, w.client.Do(w.ctx, "XADD", "t48:stream", "*", "field", "value").Err())
	if err := backup.Write(w.ctx, w.store, io.Discard, func(int) {}); err == nil || !strings.Contains(err.Error(), "t48:stream is a stream") {
		t.Errorf("got %v, want an error that names the key", err)
	}
}

func TestABackupOfNoPlayersIsRefused(t *testing.T) {
	t.Parallel()
	w := standaloneWorld(t)
	expect.NoError(w, w.store.RecordPresence(w.ctx, theApp, map[match.ServerID]bool{club.Server: true}, w.now()))
	w.openEvent(club, 81)
	expect.ErrorIs(w, "the backup", backup.Write(w.ctx, w.store, io.Discard, func(int) {}), backup.ErrEmpty)
}

func TestAServerWhoseWorkIsDoneDuringABackupIsDueAfterTheRestore(t *testing.T) {
	w := standaloneWorld(t)
	w.player(1).open(4).score()
	claim := func() []storage.Lease {
		leases, _, err := w.store.Claim(w.ctx, storage.Lease{App: theApp, Ends: w.now().Add(time.Minute)}, 10, w.now())
		expect.NoError(w, err)
		return leases
	}
	expect.NoError(w, w.store.Schedule(w.ctx, theApp, w.now(), club.Server))
	leases := claim()
	expect.NoError(w, w.store.Schedule(w.ctx, theApp, w.now(), guild.Server))

	var file bytes.Buffer
	expect.NoError(w, backup.Write(w.ctx, newStore(w.client), &file, func(int) {
		for _, lease := range append(leases, claim()...) {
			expect.NoError(w, w.store.Release(w.ctx, lease, time.Time{}))
		}
	}))
	w.flush()
	expect.NoError(w, w.restoreBackup(file.Bytes()))
	w.wait(time.Minute)
	expect.Equal(w, "servers that are due", len(claim()), 2)
}
