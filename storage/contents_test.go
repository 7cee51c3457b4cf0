package storage_test

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

// Key names are spelled out again here, since they are part of the format.

func scopeKey(scope match.Scope, name string) string { return fmt.Sprintf("t48:{%v}:%s", scope, name) }

func (p player) key() string    { return scopeKey(p.Scope, "player:"+p.User.String()) }
func (b *board) field() string  { return "game:" + b.ID.String() }
func (b *board) logKey() string { return scopeKey(b.Scope, fmt.Sprintf("log:%v:%v", b.User, b.ID)) }

// value is what a key holds. A string has one item, named ""; a set's items are empty.
type value struct {
	kind    string
	items   map[string]string
	expires bool
}

func (w *world) flush() {
	w.Helper()
	for _, master := range w.masters {
		expect.NoError(w, master.FlushAll(w.ctx).Err())
	}
}

// contents reads every key on every node, without the store's help.
func (w *world) contents() map[string]value {
	w.Helper()
	contents := map[string]value{}
	for _, master := range w.masters {
		keys := expect.Must(master.Keys(w.ctx, "*").Result())(w)
		kinds, lives := make([]*redis.StatusCmd, len(keys)), make([]*redis.DurationCmd, len(keys))
		pipe := master.Pipeline()
		for i, key := range keys {
			kinds[i], lives[i] = pipe.Type(w.ctx, key), pipe.PTTL(w.ctx, key)
		}
		expect.NoError(w, expect.ErrorOf(pipe.Exec(w.ctx)))
		for i, key := range keys {
			w.queueRead(pipe, kinds[i].Val(), key)
		}
		for i, reply := range expect.Must(pipe.Exec(w.ctx))(w) {
			contents[keys[i]] = value{kind: kinds[i].Val(), items: itemsOf(reply), expires: lives[i].Val() > 0}
		}
	}
	return contents
}

func (w *world) queueRead(pipe redis.Pipeliner, kind, key string) {
	switch kind {
	case "string":
		pipe.Get(w.ctx, key)
	case "hash":
		pipe.HGetAll(w.ctx, key)
	case "set":
		pipe.SMembers(w.ctx, key)
	case "zset":
		pipe.ZRangeWithScores(w.ctx, key, 0, -1)
	default:
		w.Fatalf("%s is a %s", key, kind)
	}
}

func itemsOf(reply redis.Cmder) map[string]string {
	items := map[string]string{}
	switch reply := reply.(type) {
	case *redis.StringCmd:
		items[""] = reply.Val()
	case *redis.MapStringStringCmd:
		items = reply.Val()
	case *redis.StringSliceCmd:
		for _, member := range reply.Val() {
			items[member] = ""
		}
	case *redis.ZSliceCmd:
		for _, z := range reply.Val() {
			items[z.Member.(string)] = strconv.FormatFloat(z.Score, 'f', -1, 64)
		}
	}
	return items
}

// wantLife allows for the real time that a scenario may take.
func (w *world) wantLife(key string, want time.Duration) {
	w.Helper()
	if life := expect.Must(w.client.PTTL(w.ctx, key).Result())(w); life > want || life < want-patience {
		w.Errorf("%s expires in %v, want %v", key, life, want)
	}
}

func (w *world) wantContents(what string, want map[string]value) {
	w.Helper()
	contents := w.contents()
	for key := range want {
		if _, ok := contents[key]; !ok {
			w.Errorf("%s: %s is gone", what, key)
		}
	}
	for key, v := range contents {
		if !reflect.DeepEqual(v, want[key]) {
			w.Errorf("%s: %s holds\n%q, want\n%q", what, key, v.items, want[key].items)
		}
	}
}

// mentions lists the keys that have any of the texts in their name or anywhere in their value.
func (w *world) mentions(texts ...string) (keys []string) {
	w.Helper()
	for key, v := range w.contents() {
		all := key + fmt.Sprint(v.items)
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(all, text) }) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

var (
	playerKeys = regexp.MustCompile(`^t48:\{\w+\}:player:(\d+)$`)
	// passingKeys always expire. So does a closed duel, and nothing else may.
	passingKeys = regexp.MustCompile(`:daily:|:puzzle:|:tally:|:week:|}:event$`)
)

// users lists everyone who has a player's hash.
func users(contents map[string]value) []match.UserID {
	found := map[match.UserID]bool{}
	for key := range contents {
		if parts := playerKeys.FindStringSubmatch(key); parts != nil {
			found[match.ParseID[match.UserID](parts[1])] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// audit checks what must hold whatever has happened: every game replays, is listed in its player's
// record and is found through the user's index; no log is an orphan; and no game can expire.
func (w *world) audit() {
	w.Helper()
	contents, reached := w.contents(), map[string]bool{}
	for _, user := range users(contents) {
		data := expect.Must(w.replica.Export(w.ctx, user))(w)
		expect.Equal(w, "damaged records", data.Damaged, nil)
		for _, held := range data.Scopes {
			reached[player{PlayerID: match.PlayerID{Scope: held.Scope, User: user}}.key()] = true
			expect.Equal(w, "stored games, against listed ones", len(held.Games), len(held.Player.Games))
			for _, game := range held.Games {
				reached[(&board{Match: game.Match}).logKey()] = true
				expect.Equal(w, "the game is listed", held.Player.HasGame(game.Match.ID), true)
				w.wantReplay(game)
			}
		}
	}
	for key, v := range contents {
		if (strings.Contains(key, ":log:") || playerKeys.MatchString(key)) && !reached[key] {
			w.Errorf("%s is an orphan", key)
		}
		if !strings.Contains(key, ":duel:") {
			expect.Equal(w, key+" expires", v.expires, passingKeys.MatchString(key))
		}
	}
}

func (w *world) wantReplay(game match.LoggedMatch) {
	w.Helper()
	m := game.Match
	opening := expect.Must(engine.NewGameFrom(m.Game.Seed, m.Game.Opening))(w)
	opening.NoSpawns = m.Mode.Policy().NoSpawns
	expect.Equal(w, "the replayed game", expect.Must(opening.Replay(game.Log))(w), m.Game)
	if m.CountedActions > 0 {
		counted := expect.Must(opening.Replay(game.Log[:m.CountedActions]))(w)
		expect.Equal(w, "the counted result", m.Counted, resultOf(counted))
	}
}

func resultOf(game engine.Game) match.Result {
	return match.Result{Score: game.Score, Top: game.Board.Top()}
}
