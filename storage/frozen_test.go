package storage_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/storage/internal/record"
)

// Each directory testdata/formatN holds what a release of that format wrote (redis.txt) and what it
// meant (meaning.txt). They stand for the data on hosts' disks: never edit or remake one.

var freeze = flag.Bool("freeze", false, "write the fixture of a new format, if it has none")

// frozenAfter is how far the clock had gone when a fixture was taken.
const frozenAfter = 5*day + time.Hour

func TestTheCurrentFormatIsFrozen(t *testing.T) {
	w := newWorld(t, embedded(t))
	w.playEveryKindOfGame()
	w.playASeason()
	w.playALeague()
	w.playPuzzlesAndRelays(guild)
	expect.NoError(w, w.store.HideScores(w.ctx, w.player(2).in(league).PlayerID, w.now()))
	expect.NoError(w, w.service.ChangeRelay(w.ctx, guild, func(r *relay.Relay) { r.FirstDrop, r.Droppers = w.now(), []uint64{85} }))
	w.meaning(record.Version) // which marks each server as upgraded
	dir := fmt.Sprint("testdata/format", record.Version)
	if *freeze {
		expect.NoError(w, os.Mkdir(dir, 0o755)) // fails if the fixture exists
		expect.NoError(w, os.WriteFile(filepath.Join(dir, "redis.txt"), []byte(dump(w.contents())), 0o644))
		expect.NoError(w, os.WriteFile(filepath.Join(dir, "meaning.txt"), []byte(w.meaning(record.Version)), 0o644))
	}
	if _, err := os.Stat(dir); err != nil {
		t.Fatalf("format %d has no fixture: make it with go test ./storage -run Frozen -freeze", record.Version)
	}

	written := shapes(w.contents())
	w.restore(dir)
	expect.Equal(w, "the kinds of key and field that are written, against the fixture's", written, shapes(w.contents()))
}

func frozenDataOpensAndPlaysOn(w *world) {
	w.wait(frozenAfter)
	w.inputs.Store(1_000_000) // past every id in a fixture
	dirs := expect.Must(filepath.Glob("testdata/format*"))(w)
	expect.Equal(w, "the oldest fixture", filepath.Base(dirs[0]), "format1")
	for i, dir := range dirs {
		w.restore(dir)
		read, want := strings.Split(w.meaning(i+1), "\n"), w.lines(filepath.Join(dir, "meaning.txt"))
		for i := range min(len(read), len(want)) {
			expect.Equal(w, fmt.Sprintf("line %d of meaning.txt", i+1), read[i], want[i])
		}
		expect.Equal(w, "lines of meaning", len(read), len(want))
		w.audit()
		w.playOn()
		w.audit()
	}
}

func (w *world) playOn() {
	for _, user := range users(w.contents()) {
		for _, held := range expect.Must(w.service.Export(w.ctx, user))(w).Scopes {
			for _, game := range held.Games {
				if m := game.Match; !m.Finished() {
					b := &board{owner: player{w: w, PlayerID: m.PlayerID}, Match: m, view: m.Live}
					if b.move(1); m.Mode.Policy().Aids && !b.Finished() {
						expect.Equal(w, "the board after a move and an undo", b.undo().Game.Board, m.Game.Board)
					}
					b.wantStored()
				}
			}
		}
	}
	if err := expect.ErrorOf(w.service.EnterContest(w.ctx, w.player(9).input(), match.ModeDaily, 0)); err == nil {
		w.Error("the forgotten player got a second try at the daily game")
	}
	w.wait(30 * day)
	expect.Equal(w, "departed servers", expect.Must(w.store.DepartedServers(w.ctx, theApp, w.now()))(w), []match.ServerID{404})
	w.wait(-30 * day)
	expect.Equal(w, "present servers", len(expect.Must(w.store.PresentServers(w.ctx, theApp, func(match.ServerID) bool { return true }))(w)), 2)
}

// playEveryKindOfGame reaches every mode, status, stage, span and kind of key.
func (w *world) playEveryKindOfGame() {
	ada, bob, cy, dee := w.player(1), w.player(2), w.player(3), w.player(4)
	dee.invite(cy) // lapses
	w.populate()
	w.wait(time.Hour)
	expect.NoError(w, expect.ErrorOf(w.service.Stats(w.ctx, cy.PlayerID)))

	finished := cy.open(3).finish()
	cy.board(w.service.TryFrom(w.ctx, cy.input(), finished.ID, 5)).move(2)
	cy.open(6).move(7).undo().undo().move(1)
	cy.open(7).move(2).restart()
	cy.inDM().merge(2048, 1<<16)
	reacting := cy.board(w.service.Open(w.ctx, cy.input(), play.OpenOptions{Size: 8, Controls: new(match.Reactions), CanReact: true}))
	expect.NoError(w, w.service.AddReactionBoard(w.ctx, cy.input(), match.ReactionBoard{Message: 77, View: reacting.view.ID, Game: reacting.ID}))
	expect.NoError(w, expect.ErrorOf(w.service.Tap(w.ctx, cy.input(), play.Tap{Message: 77, Direction: engine.Down, Added: true})))
	expect.NoError(w, expect.ErrorOf(w.service.ChangeSettings(w.ctx, cy.User, func(s *match.Settings) {
		*s = match.Settings{Controls: match.Reactions, Private: true, Theme: match.Text}
	})))

	drawn, other := cy.duel(bob)
	drawn.finish()
	other.finish()
	expect.NoError(w, w.service.SetDuelCard(w.ctx, club, drawn.ID, match.Card{Channel: 5, Message: 78}))
	expect.NoError(w, expect.ErrorOf(w.service.Duel(w.ctx, club, drawn.ID)))
	running, _ := cy.duel(ada)
	running.score()
	expect.NoError(w, expect.ErrorOf(w.service.AnswerDuel(w.ctx, bob.input(), dee.invite(bob).ID, false)))
	expect.NoError(w, expect.ErrorOf(w.service.AnswerDuel(w.ctx, dee.input(), dee.invite(ada).ID, false)))

	removed := dee.in(guild).open(4).score()
	expect.NoError(w, w.service.RemoveScores(w.ctx, dee.in(guild).input()))
	removed.move(1)
	expect.NoError(w, w.service.Reset(w.ctx, guild, 5))
	expect.NoError(w, w.service.Reset(w.ctx, match.Scope{Server: 900000000000000003}, match.AllSizes))
	w.player(9).daily()
	expect.NoError(w, w.service.Forget(w.ctx, w.player(9).User))
	expect.NoError(w, w.service.RecordPresence(w.ctx, theApp, play.Presence{404: false}, nil))
}

// shapes lists the kinds of key and field, with each id, date and hash replaced by a mark.
func shapes(contents map[string]value) []string {
	found := map[string]bool{}
	for key, v := range contents {
		for item := range v.items {
			found[variableParts.ReplaceAllString(v.kind+" "+key+" "+item, "#")] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

var variableParts = regexp.MustCompile(`[0-9a-f]{32}|[0-9][0-9-]*`)

const dumpLine = "%s %s %t %+q %+q\n" // type, key, whether it expires, item, value

func dump(contents map[string]value) string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(contents)) {
		v := contents[key]
		for _, item := range slices.Sorted(maps.Keys(v.items)) {
			fmt.Fprintf(&text, dumpLine, v.kind, key, v.expires, item, v.items[item])
		}
	}
	return text.String()
}

func (w *world) lines(path string) []string {
	w.Helper()
	return strings.Split(strings.ReplaceAll(string(expect.Must(os.ReadFile(path))(w)), "\r", ""), "\n")
}

func (w *world) restore(dir string) {
	w.Helper()
	w.flush()
	pipe := w.client.Pipeline()
	for _, line := range slices.DeleteFunc(w.lines(filepath.Join(dir, "redis.txt")), func(line string) bool { return line == "" }) {
		var kind, key, item, content string
		var expires bool
		expect.NoError(w, expect.ErrorOf(fmt.Sscanf(line, "%s %s %t %q %q", &kind, &key, &expires, &item, &content)))
		switch kind {
		case "string":
			pipe.Set(w.ctx, key, content, 0)
		case "hash":
			pipe.HSet(w.ctx, key, item, content)
		case "set":
			pipe.SAdd(w.ctx, key, item)
		case "zset":
			pipe.ZAdd(w.ctx, key, redis.Z{Member: item, Score: expect.Must(strconv.ParseFloat(content, 64))(w)})
		}
		if expires {
			pipe.Expire(w.ctx, key, day)
		}
	}
	expect.NoError(w, expect.ErrorOf(pipe.Exec(w.ctx)))
}
