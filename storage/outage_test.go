package storage_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage/redistest"
)

// mishap is what happens around one script.
type mishap struct {
	before, after func()
	loseReply     bool
}

// mishaps is a client hook. Unlike a proxy, it also works where the client finds its nodes by itself.
type mishaps struct{ next atomic.Pointer[mishap] }

// during applies the mishap to the first script that act runs.
func (m *mishaps) during(w *world, what mishap, act func()) {
	w.Helper()
	m.next.Store(&what)
	act()
	if m.next.Swap(nil) != nil {
		w.Fatal("no script ran, so the mishap never happened")
	}
}

func (*mishaps) DialHook(next redis.DialHook) redis.DialHook { return next }

func (m *mishaps) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		return m.around([]redis.Cmder{command}, func() error { return next(ctx, command) })
	}
}

func (m *mishaps) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		return m.around(commands, func() error { return next(ctx, commands) })
	}
}

func (m *mishaps) around(commands []redis.Cmder, send func() error) error {
	what := m.next.Load()
	if what == nil || !slices.ContainsFunc(commands, func(c redis.Cmder) bool { return strings.HasPrefix(c.Name(), "eval") }) {
		return send()
	}
	if what.before != nil {
		what.before()
	}
	err := send()
	if redis.HasErrorPrefix(err, "NOSCRIPT") { // nothing ran yet
		return err
	}
	m.next.Store(nil)
	if what.after != nil {
		what.after()
	}
	if what.loseReply {
		err = io.ErrUnexpectedEOF
		for _, command := range commands {
			command.SetErr(err)
		}
	}
	return err
}

func lostRepliesChangeNothingTwice(w *world) {
	ada, bob := w.player(1), w.player(2)
	unheard := func(act func()) {
		w.Helper()
		w.mishaps.during(w, mishap{loseReply: true}, act)
	}
	var b *board
	for _, step := range []func(){
		func() { b = ada.open(8) },
		func() { b.move(1) },
		func() { b.Match = expect.Must(w.service.FastForward(w.ctx, ada.input(), b.message()))(w).Match },
		func() { b.undo() },
		func() { b = b.restart() },
		func() { b = ada.daily() },
	} {
		unheard(step)
		b.wantStored()
	}
	expect.Equal(w, "games", len(ada.stats().Player.Games), 3)

	var duel match.Duel
	unheard(func() { duel = ada.invite(bob) })
	unheard(func() { duel = expect.Must(w.service.AnswerDuel(w.ctx, bob.input(), duel.ID, true))(w) })
	unheard(func() { b = ada.board(w.service.PlayDuel(w.ctx, ada.input(), duel)) })
	b.score()
	w.wait(match.DuelTime)
	unheard(func() { expect.NoError(w, expect.ErrorOf(w.service.Duel(w.ctx, club, duel.ID))) })
	expect.Equal(w, "the records", []match.DuelRecord{ada.stats().Duels, bob.stats().Duels}, []match.DuelRecord{{Wins: 1}, {Losses: 1}})

	unheard(func() { expect.NoError(w, w.service.Forget(w.ctx, ada.User)) })
	expect.Equal(w, "keys with a trace of her", w.mentions(ada.traces()...), nil)
}

func lostReplyOvertakenByOtherMoves(w *world) {
	b := w.player(1).open(8)
	ahead := *b
	_, ahead.Game = b.nextMove()
	var failures error
	overtake := func() {
		for range 5 {
			failures = errors.Join(failures, ahead.tryMove(w.replica))
		}
	}
	w.mishaps.during(w, mishap{after: overtake, loseReply: true}, func() { b.move(1) })
	expect.NoError(w, failures)
	ahead.wantStored()
}

func flushedScriptsAreLoadedAgain(w *world) {
	flushScripts := func() {
		for _, master := range w.masters {
			expect.NoError(w, master.ScriptFlush(w.ctx).Err())
		}
	}
	ada := w.player(1)
	b := ada.open(4).score()
	ada.page(match.AllTime, 4, 0)
	flushScripts()
	b.score().wantStored()
	flushScripts()
	expect.Equal(w, "the listed score", ada.listed(match.AllTime, 4), b.Game.Score)
}

// Replication is asynchronous, so a move made while the master dies may be lost. It must be lost
// whole, and everything from before must stay.
func playGoesOnThroughAFailover(w *world, group *redistest.Sentinel) {
	ada, bob := w.populate()
	earlier := []report.UserData{ada.export(), bob.export()}
	var boards []*board
	for n := range 4 {
		boards = append(boards, w.player(10+n).open(8).move(10))
	}
	runID := func() string { return expect.Must(w.client.InfoMap(w.ctx, "server").Result())(w)["Server"]["run_id"] }
	oldMaster := runID()

	var promoted atomic.Bool
	expect.NoError(w, errors.Join(w.atOnce(len(boards)+1, func(i int, service *play.Service) error {
		if i == len(boards) {
			defer promoted.Store(true)
			return group.Failover()
		}
		for b := boards[i]; !promoted.Load(); {
			direction, _ := b.nextMove()
			outcome, err := service.Move(w.ctx, b.owner.input(), b.message(), direction)
			if err != nil {
				return err
			}
			b.Match = outcome.Match
		}
		return nil
	})...))

	for _, b := range boards {
		b.Match = b.stored()
		expect.Equal(w, "the moves from before are kept", b.Game.Moves >= 10, true)
		b.move(5).wantStored()
		expect.Equal(w, "the listed score", b.owner.listed(match.AllTime, 8), b.Game.Score)
	}
	expect.Equal(w, "the master is another", runID() != oldMaster, true)
	expect.Equal(w, "data from before", []report.UserData{ada.export(), bob.export()}, earlier)
}
