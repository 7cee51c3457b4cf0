package storage_test

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

// writes are the use cases that store something, each ready to run on the service.
func (w *world) writes(service *play.Service) map[string]func(context.Context) error {
	ada, bob, cy := w.player(1), w.player(2), w.player(3)
	b, invitation := ada.open(4).score(), ada.invite(bob)
	cy.open(4)
	w.player(4).open(4)
	w.player(5).open(4)
	return map[string]func(context.Context) error{
		"move": func(ctx context.Context) error {
			direction, _ := b.nextMove()
			return expect.ErrorOf(service.Move(ctx, ada.input(), b.message(), direction))
		},
		"reset": func(ctx context.Context) error { return service.Reset(ctx, club, 4) },
		"channels": func(ctx context.Context) error {
			return expect.ErrorOf(service.ChangeServer(ctx, guild, func(s *match.Server) { s.Channels = []match.ChannelID{5} }))
		},
		"remove": func(ctx context.Context) error { return service.RemoveScores(ctx, w.player(4).input()) },
		"forget": func(ctx context.Context) error { return service.Forget(ctx, w.player(5).User) },
		"settings": func(ctx context.Context) error {
			return expect.ErrorOf(service.ChangeSettings(ctx, ada.User, func(s *match.Settings) { s.Private = true }))
		},
		"invite": func(ctx context.Context) error {
			return expect.ErrorOf(service.Invite(ctx, ada.input(), match.Duellist{User: cy.User}, 3))
		},
		"decline": func(ctx context.Context) error {
			return expect.ErrorOf(service.AnswerDuel(ctx, bob.input(), invitation.ID, false))
		},
	}
}

func TestARefusalNamesItsCauseAndIsNotTriedAgain(t *testing.T) {
	t.Parallel()
	do := func(words ...any) func(*world, *redistest.Server) {
		return func(w *world, _ *redistest.Server) { expect.NoError(w, w.client.Do(w.ctx, words...).Err()) }
	}
	for name, c := range map[string]struct {
		spoil func(*world, *redistest.Server)
		want  storage.Cause
	}{
		"maxmemory":   {do("CONFIG", "SET", "maxmemory", "1"), storage.OutOfMemory},
		"replica":     {followAnother, storage.ReadOnly},
		"failed save": {failToSave, storage.CannotSave},
		"no scripts":  {do("ACL", "SETUSER", "bot", "-@scripting"), storage.NoScripts},
		"no writes":   {do("ACL", "SETUSER", "bot", "-@write"), storage.Forbidden},
		"other keys":  {do("ACL", "SETUSER", "bot", "resetkeys", "~other:*"), storage.Forbidden},
	} {
		t.Run(name, func(t *testing.T) {
			server := redistest.StartReal(t)
			w := newWorld(t, oneMaster(t, server.Address))
			expect.NoError(w, w.client.Do(w.ctx, "ACL", "SETUSER", "bot", "on", ">secret", "~t48:*", "+@all").Err())
			client := closedAtEnd(t, redis.NewClient(&redis.Options{
				Addr: server.Addr(), Username: "bot", Password: "secret", MaxRetries: -1, ReadTimeout: patience,
			}))
			store := storage.New(client)
			writes := w.writes(play.New(store, w.now, play.Host{}))
			before := w.contents()
			expect.NoError(w, store.CheckWrite(w.ctx))

			c.spoil(w, server)
			writes["check"] = store.CheckWrite
			if c.want == storage.OutOfMemory { // these begin by deleting, which Redis allows
				delete(writes, "forget")
				delete(writes, "remove")
				delete(writes, "reset")
			}
			for what, write := range writes {
				err := write(w.ctx)
				refused, ok := errors.AsType[*storage.RefusedError](err)
				if !ok || refused.Cause != c.want || !errors.Is(err, play.ErrUnavailable) || errors.Is(err, play.ErrUnsure) {
					t.Errorf("%s: got %v, want only that %s", what, err, c.want)
				}
			}
			expect.NoError(w, w.ctx.Err()) // retries would have used up the time
			w.wantContents("after the refusals", before)
		})
	}
}

// followAnother makes the server a replica of one that never hands over its data.
func followAnother(w *world, _ *redistest.Server) {
	master := redistest.StartReal(w.T)
	expect.NoError(w, master.Client(w.T).Do(w.ctx, "ACL", "SETUSER", "default", "-psync", "-sync").Err())
	host, port, _ := strings.Cut(master.Addr(), ":")
	expect.NoError(w, w.client.Do(w.ctx, "REPLICAOF", host, port).Err())
}

func failToSave(w *world, server *redistest.Server) {
	expect.NoError(w, os.Mkdir(filepath.Join(server.Dir(), "dump.rdb"), 0o700))
	expect.NoError(w, w.client.ConfigSet(w.ctx, "save", "3600 1").Err())
	expect.NoError(w, w.client.BgSave(w.ctx).Err())
	for w.client.Ping(w.ctx).Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
}

func TestAWriteThatNeverReachedRedisIsNotInDoubt(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	w := newWorld(t, oneMaster(t, server.Address))
	store := storage.New(closedAtEnd(t, redis.NewClient(&redis.Options{Addr: server.Addr(), MaxRetries: -1, DialerRetries: 1})))
	writes := w.writes(play.New(store, w.now, play.Host{}))
	writes["check"] = store.CheckWrite
	server.Stop()
	for what, write := range writes {
		ctx, cancel := context.WithTimeout(w.ctx, 50*time.Millisecond)
		if what == "check" {
			ctx = w.ctx // it does not retry, and its dial must be what fails
		}
		err := write(ctx)
		cancel()
		if !errors.Is(err, play.ErrUnavailable) || errors.Is(err, play.ErrUnsure) || errors.Is(err, storage.ErrUnconfirmed) {
			t.Errorf("%s: got %v, want only %v", what, err, play.ErrUnavailable)
		}
	}
}

func everyWriteWhoseReplyIsLostSaysSo(w *world) {
	writes := w.writes(w.service)
	// The move goes first: after another write its cached records are stale, and its first commit stores nothing.
	for _, what := range append([]string{"move"}, slices.DeleteFunc(slices.Sorted(maps.Keys(writes)), func(what string) bool { return what == "move" })...) {
		write := writes[what]
		before := w.contents()
		ctx, giveUp := context.WithCancel(w.ctx)
		w.mishaps.during(w, mishap{after: giveUp, loseReply: true}, func() { expect.ErrorIs(w, what, write(ctx), play.ErrUnsure) })
		expect.Equal(w, what+" changed nothing", reflect.DeepEqual(w.contents(), before), false)
	}
}
