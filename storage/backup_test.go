package storage_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage"
	"twenty48/storage/redisconn"
	"twenty48/storage/redistest"
)

func standaloneWorld(t *testing.T) *world {
	return newWorld(t, oneMaster(t, redistest.StartReal(t).Address))
}

// bareStore is on go-redis's own client, as the program's is. Only that can list a Redis's masters.
func bareStore(client redis.UniversalClient) *storage.Store {
	return storage.New(client.(*redisconn.Conn).UniversalClient)
}

func (w *world) backUp() []byte {
	w.Helper()
	var file bytes.Buffer
	w.must(bareStore(w.client).Backup(w.ctx, &file, func(int) {}))
	return file.Bytes()
}

func (w *world) restoreBackup(file []byte) error {
	return bareStore(w.client).Restore(w.ctx, bytes.NewReader(file), func(int, int) {})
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
	w.must(errorOf(pipe.Exec(w.ctx)))
}

func TestABackupMovesBetweenEveryKindOfRedis(t *testing.T) {
	if testing.Short() {
		t.Skip("a Cluster takes seconds to form")
	}
	t.Parallel()
	origin := standaloneWorld(t)
	origin.populate()
	origin.addStrangeKeys()
	want := origin.contents()
	origin.must(origin.client.Set(origin.ctx, "another program's", "x", 0).Err())
	file := origin.backUp()

	// Each restores what the one before it backed up.
	for _, next := range []struct {
		name  string
		start func(*testing.T) deployment
	}{
		{"Cluster", func(t *testing.T) deployment {
			cluster := redistest.StartCluster(t)
			d := deployment{connect: connector(cluster.Address)}
			for _, node := range cluster.Nodes {
				d.masters = append(d.masters, closedAtEnd(t, redis.NewClient(&redis.Options{Addr: node.Addr(), ReadTimeout: patience})))
			}
			return d
		}},
		{"Valkey", func(t *testing.T) deployment { return oneMaster(t, redistest.StartValkey(t).Address) }},
		{"Sentinel", func(t *testing.T) deployment { return oneMaster(t, redistest.StartSentinel(t).Address) }},
		{"standalone", func(t *testing.T) deployment { return oneMaster(t, redistest.StartReal(t).Address) }},
	} {
		t.Run(next.name, func(t *testing.T) {
			w := newWorld(t, next.start(t))
			w.must(w.restoreBackup(file))
			w.wantContents("restored", want)
			w.wantLife(scopeKey(guild, "top:later"), day)
			file = w.backUp()
		})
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
	err := bareStore(client).Backup(w.ctx, &file, func(int) {})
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
		w.must(w.service.Forget(w.ctx, take().User))
	})
	w.must(err)

	restored := standaloneWorld(t)
	restored.must(restored.restoreBackup(file))
	restored.wantRankingsToAgree()
	restored.audit()
	if players := len(users(restored.contents())); players < 280 {
		t.Errorf("only %d players were restored", players)
	}
}

// wantRankingsToAgree compares the club's tables and duels with its games.
func (w *world) wantRankingsToAgree() {
	contents, entries, ranked, wins, losses := w.contents(), 0, 0, 0, 0
	for key, v := range contents {
		if strings.Contains(key, ":top:") {
			entries += len(v.items)
		}
	}
	for _, user := range users(contents) {
		p := player{w: w, Seat: match.Seat{Scope: club, User: user}}
		record := got(w.store.DuelRecord(w.ctx, p.Seat))(w)
		wins, losses = wins+record.Wins, losses+record.Losses
		snap := got(w.store.Load(w.ctx, p.Seat, storage.Prefetch{}, w.now()))(w)
		for _, best := range snap.Player.Bests {
			ranked++
			entry := got(w.store.Page(w.ctx, p.Seat, best.Table, 0))(w).Own
			wantEqual(w, fmt.Sprint("the entry of ", user), entry.Result, got(snap.Match(w.ctx, best.Game))(w).Counted)
		}
		for _, duel := range got(w.store.Duels(w.ctx, p.Seat))(w) {
			for _, side := range duel.Sides() {
				if side.User == user && side.Started {
					wantEqual(w, fmt.Sprint("the duel score of ", user), side.Score, got(snap.Match(w.ctx, duel.ID))(w).Counted.Score)
				}
			}
		}
	}
	wantEqual(w, "entries of tables, against records of players", entries, ranked)
	wantEqual(w, "duels won, against duels lost", wins, losses)
}

func TestAResetSpoilsTheBackupUnderWay(t *testing.T) {
	w := standaloneWorld(t)
	w.player(1).open(4).score()
	_, err := w.backUpAmid(func() {
		w.wait(time.Second)
		w.must(w.service.Reset(w.ctx, club, 4))
	})
	w.wantError("a backup amid resets", err, storage.ErrConflict)
	w.backUp()
}

func TestRestoreWritesNothingFromAFileThatIsNotWhole(t *testing.T) {
	w := standaloneWorld(t)
	w.wantError("backing up nothing", bareStore(w.client).Backup(w.ctx, new(bytes.Buffer), func(int) {}), storage.ErrEmpty)
	w.player(1).open(4).score()
	file, before := w.backUp(), w.contents()
	w.wantError("restoring over games", w.restoreBackup(file), storage.ErrHoldsGames)
	w.wantContents("after the refusal", before)

	w.flush()
	for cut := range file {
		if w.restoreBackup(file[:cut]) == nil {
			t.Fatalf("the first %d of %d bytes were restored", cut, len(file))
		}
	}
	w.wantContents("after files cut short", nil)
	for at := range file {
		changed := slices.Clone(file)
		changed[at] ^= 0x55
		if w.restoreBackup(changed) == nil { // some bytes of gzip's do not alter what it holds
			w.wantContents(fmt.Sprint("restored with a change in byte ", at), before)
			w.flush()
		}
		wantEqual(w, "keys", w.client.DBSize(w.ctx).Val(), 0)
	}
}

func TestAnInterruptedRestoreIsFinishedByTheSameFile(t *testing.T) {
	w := standaloneWorld(t)
	w.player(1).open(4).score()
	other := w.backUp()
	w.addStrangeKeys()
	for i := range 1500 {
		w.must(w.client.Set(w.ctx, fmt.Sprint("t48:filler:", i), i, 0).Err())
	}
	file, want := w.backUp(), w.contents()
	w.flush()

	ctx, interrupt := context.WithCancel(w.ctx)
	defer interrupt()
	if err := bareStore(w.client).Restore(ctx, bytes.NewReader(file), func(int, int) { interrupt() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted restore gave %v", err)
	}
	w.wantError("the check", w.store.CheckRestored(w.ctx), storage.ErrUnfinishedRestore)
	w.wantError("a backup", bareStore(w.client).Backup(w.ctx, new(bytes.Buffer), func(int) {}), storage.ErrUnfinishedRestore)
	w.wantError("another file", w.restoreBackup(other), storage.ErrUnfinishedRestore)
	w.must(w.restoreBackup(file))
	w.wantContents("restored at the second try", want)
}

func TestRestoreLeavesOutWhatHasExpiredSince(t *testing.T) {
	w := standaloneWorld(t)
	w.player(1).open(4)
	want := w.contents()
	w.must(w.client.Set(w.ctx, "t48:brief", "x", 300*time.Millisecond).Err())
	file := w.backUp()
	w.flush()
	time.Sleep(400 * time.Millisecond)
	w.must(w.restoreBackup(file))
	w.wantContents("restored", want)
}
