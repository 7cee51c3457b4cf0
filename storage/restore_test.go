package storage_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/storage"
	"twenty48/storage/backup"
	"twenty48/storage/internal/archive"
)

func TestRestoreWritesNothingFromAFileThatIsNotWhole(t *testing.T) {
	w := standaloneWorld(t)
	expect.ErrorIs(w, "backing up nothing", backup.Write(w.ctx, newStore(w.client), new(bytes.Buffer), func(int) {}), backup.ErrEmpty)
	w.player(1).open(4).score()
	file, before := w.backUp(), w.contents()
	expect.ErrorIs(w, "restoring over games", w.restoreBackup(file), backup.ErrHoldsGames)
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
		expect.Equal(w, "keys", w.client.DBSize(w.ctx).Val(), 0)
	}
}

func TestAnInterruptedRestoreIsFinishedByTheSameFile(t *testing.T) {
	w := standaloneWorld(t)
	w.player(1).open(4).score()
	other := w.backUp()
	w.addStrangeKeys()
	for i := range 1500 {
		expect.NoError(w, w.client.Set(w.ctx, fmt.Sprint("t48:filler:", i), i, 0).Err())
	}
	file, want := w.backUp(), w.contents()
	w.flush()

	ctx, interrupt := context.WithCancel(w.ctx)
	defer interrupt()
	if err := backup.Restore(ctx, newStore(w.client), bytes.NewReader(file), func(int, int) { interrupt() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted restore gave %v", err)
	}
	expect.ErrorIs(w, "the check", w.store.CheckRestored(w.ctx), storage.ErrUnfinishedRestore)
	expect.ErrorIs(w, "a backup", backup.Write(w.ctx, newStore(w.client), new(bytes.Buffer), func(int) {}), storage.ErrUnfinishedRestore)
	expect.ErrorIs(w, "another file", w.restoreBackup(other), storage.ErrUnfinishedRestore)
	expect.NoError(w, w.restoreBackup(file))
	w.wantContents("restored at the second try", want)
}

// fileOf makes a backup of the given entries.
func (w *world) fileOf(entries ...archive.Entry) []byte {
	var file bytes.Buffer
	out := archive.NewWriter(&file)
	expect.NoError(w, errors.Join(out.Write(entries...), out.Close()))
	return file.Bytes()
}

func TestRestoreLeavesOutWhatHasExpiredSince(t *testing.T) {
	w := standaloneWorld(t)
	expect.NoError(w, w.restoreBackup(w.fileOf(
		archive.Entry{Key: "t48:brief", Type: "string", Values: []string{"x"}, Expires: time.Now().UnixMilli() - 1},
		archive.Entry{Key: "t48:lasting", Type: "string", Values: []string{"x"}},
	)))
	expect.Equal(w, "keys", w.mentions("x"), []string{"t48:lasting"})
}

func TestRestoreWritesNothingIfAnEntryCouldNotBeWritten(t *testing.T) {
	w := standaloneWorld(t)
	for _, entry := range []archive.Entry{
		{Key: "other", Type: "string", Values: []string{"x"}},
		{Key: "t48:later", Type: "stream", Values: []string{"x"}},
		{Key: "t48:odd", Type: "hash", Values: []string{"field"}},
		{Key: "t48:none", Type: "set"},
		{Key: "t48:", Type: archive.Discard},
	} {
		if w.restoreBackup(w.fileOf(entry)) == nil {
			t.Errorf("%+v was restored", entry)
		}
		w.wantContents(entry.Key, nil)
	}
}

func TestARestoreFailsIfAnythingThatItWroteIsGone(t *testing.T) {
	t.Parallel()
	w := standaloneWorld(t)
	ada := w.player(1)
	b := ada.open(4).score()
	file, want := w.backUp(), w.contents()
	for _, loss := range [][]any{
		{"DEL", b.logKey()},
		{"HDEL", ada.key(), b.field()},
		{"ZREM", scopeKey(club, "top:4"), ada.User.String()},
		{"SREM", scopeKey(ada.inDM().Scope, "scopes"), club.String()},
		{"FLUSHALL"},
	} {
		w.flush()
		if backup.Restore(w.ctx, w.store, bytes.NewReader(file), func(int, int) { expect.NoError(w, w.client.Do(w.ctx, loss...).Err()) }) == nil {
			t.Errorf("the restore succeeded after %v", loss)
		}
		expect.ErrorIs(w, "the check", w.store.CheckRestored(w.ctx), storage.ErrUnfinishedRestore)
		expect.NoError(w, w.restoreBackup(file))
		w.wantContents("restored at the second try", want)
	}
}

func TestNothingIsPlayedOrChangedDuringAnUnfinishedRestore(t *testing.T) {
	t.Parallel()
	t.Run("standalone", func(t *testing.T) { nothingChangesDuringARestore(standaloneWorld(t)) })
	t.Run("Cluster", func(t *testing.T) {
		if testing.Short() {
			t.Skip("a Cluster takes seconds to form")
		}
		nothingChangesDuringARestore(newWorld(t, clusterOfThree(t)))
	})
}

func nothingChangesDuringARestore(w *world) {
	// The service remembers the very records that the restore writes, so its next move begins with no read.
	service := play.New(w.store, w.now, play.Host{})
	ada, newcomer := w.player(1), w.player(2).in(guild)
	duel := ada.invite(w.player(3))
	b := ada.open(4)
	expect.NoError(w, b.tryMove(service))
	file := w.backUp()
	w.flush()
	ctx, interrupt := context.WithCancel(w.ctx)
	defer interrupt()
	expect.ErrorIs(w, "the interrupted restore", backup.Restore(ctx, w.store, bytes.NewReader(file), func(int, int) { interrupt() }), context.Canceled)

	before := w.contents()
	for what, err := range map[string]error{
		"a move":          b.tryMove(service),
		"a first game":    expect.ErrorOf(service.Open(w.ctx, newcomer.input(), play.OpenOptions{Size: 4})),
		"a duel's answer": expect.ErrorOf(service.AnswerDuel(w.ctx, w.player(3).input(), duel.ID, true)),
		"a setting":       expect.ErrorOf(service.ChangeSettings(w.ctx, ada.User, func(s *match.Settings) { s.Private = true })),
		"a reset":         service.Reset(w.ctx, club, 4),
		"an export":       expect.ErrorOf(service.Export(w.ctx, ada.User)),
		"a forget":        service.Forget(w.ctx, newcomer.User),
		"a deletion":      w.store.DeleteServer(w.ctx, theApp, guild.Server, w.now()),
	} {
		expect.ErrorIs(w, what, err, storage.ErrUnfinishedRestore)
		if errors.Is(err, play.ErrUnsure) {
			w.Errorf("%s: the refusal says that it may have been stored", what)
		}
	}
	due := "t48:{servers}:due:" + theApp.String()
	delete(before, due) // waking a server is harmless
	expect.NoError(w, w.client.Del(w.ctx, due).Err())
	w.wantContents("after the refusals", before)

	expect.NoError(w, w.restoreBackup(file))
	expect.NoError(w, b.tryMove(service))
	b.wantStored()
}
