package storage_test

import (
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

const theApp match.AppID = 100

// populate leaves data of two players in every kind of key, in two servers and a DM, over two days
// that lie in two weeks. It leaves the clock on a Monday.
func (w *world) populate() (ada, bob player) {
	w.Helper()
	ada, bob = w.player(1), w.player(2)
	w.wait(3 * day)
	hers, his := ada.duel(bob)
	hers.score()
	w.wait(day)
	his.move(1)
	for size := 4; size <= 5; size++ {
		for _, p := range []player{ada, bob, ada.in(guild), bob.in(guild)} {
			p.open(size).score()
			p.daily().score()
		}
		if size == 4 {
			w.wait(day)
		}
	}
	ada.inDM().open(4).score()
	bob.inDM().open(4).score()
	bob.invite(ada)
	w.player(3).in(match.Scope{Server: 900000000000000003}).invite(ada) // a server where she never played
	expect.NoError(w, expect.ErrorOf(w.service.ChangeSettings(w.ctx, ada.User, func(s *match.Settings) { s.Theme = match.Spoken })))
	expect.NoError(w, expect.ErrorOf(w.service.ChangeServer(w.ctx, guild, func(s *match.Server) { s.Channels = []match.ChannelID{0, 5} })))
	expect.NoError(w, w.service.RecordPresence(w.ctx, theApp, play.Presence{club.Server: true, guild.Server: true}, nil))
	return ada, bob
}

// traces are the forms in which a user could be left in Redis.
func (p player) traces() []string {
	id := uint64(p.User)
	return []string{
		p.name, p.User.String(), string(binary.AppendUvarint(nil, id)),
		string(binary.BigEndian.AppendUint64(nil, id)), string(binary.LittleEndian.AppendUint64(nil, id)),
	}
}

func exportHoldsEveryScope(w *world) {
	ada, _ := w.populate()
	data := ada.export()
	expect.Equal(w, "the settings", data.Settings, match.Settings{Theme: match.Spoken})
	type counts struct{ games, entries, duels, wins int }
	found := map[string]counts{}
	for _, held := range data.Scopes {
		expect.Equal(w, "the name", held.Name, ada.name)
		found[held.Scope.String()] = counts{len(held.Games), len(held.Entries), len(held.Duels), held.DuelRecord.Wins}
	}
	expect.Equal(w, "the holdings", found, map[string]counts{
		club.String():             {games: 5, entries: 8, duels: 2, wins: 1},
		guild.String():            {games: 4, entries: 8},
		"s900000000000000003":     {duels: 1},
		ada.inDM().Scope.String(): {games: 1, entries: 2},
	})
	expect.Equal(w, "a stranger's holdings", w.player(99).export().Scopes, nil)
}

func forgetLeavesNoTrace(w *world) {
	ada, bob := w.populate()
	for _, trace := range ada.traces()[:3] {
		if len(w.mentions(trace)) == 0 {
			w.Fatalf("the search does not find %q even before the deletion", trace)
		}
	}
	before := bob.export()
	expect.NoError(w, w.service.Forget(w.ctx, ada.User))
	expect.Equal(w, "keys with a trace of her", w.mentions(ada.traces()...), nil)

	for i, held := range bob.export().Scopes {
		expect.Equal(w, "the rival's games", held.Games, before.Scopes[i].Games)
		expect.Equal(w, "the rival's entries", len(held.Entries), len(before.Scopes[i].Entries))
		expect.Equal(w, "the rival's duel record", held.DuelRecord, before.Scopes[i].DuelRecord)
	}
	expect.Equal(w, "moves in her next game", ada.open(4).Game.Moves, 0)
}

func forgetGivesNoSecondDaily(w *world) {
	ada := w.player(1)
	ada.daily().score()
	expect.NoError(w, w.service.Forget(w.ctx, ada.User))
	err := expect.ErrorOf(w.service.EnterContest(w.ctx, ada.input(), match.ModeDaily, 0))
	if _, ok := errors.AsType[*play.DailyTakenError](err); !ok {
		w.Errorf("a second try: got error %v", err)
	}
	expect.Equal(w, "keys with a trace of her", w.mentions(ada.traces()...), nil)
	w.wait(day)
	ada.daily().score()
}

func departedServerIsDeletedAfterThirtyDays(w *world) {
	everywhere := func(match.ServerID) bool { return true }
	wantSwept := func(when string, watched func(match.ServerID) bool, want int) {
		w.Helper()
		expect.Equal(w, "servers deleted "+when, expect.Must(w.service.DeleteDepartedServers(w.ctx, theApp, watched))(w), want)
	}
	w.populate()
	expect.NoError(w, w.service.Reset(w.ctx, club, 8))
	w.wait(time.Second)
	expect.NoError(w, w.service.RecordPresence(w.ctx, theApp, play.Presence{}, everywhere)) // both removed the bot while it was down
	w.wait(10 * day)
	expect.NoError(w, w.service.RecordPresence(w.ctx, theApp, play.Presence{club.Server: false, guild.Server: true}, nil))
	w.wait(20*day - time.Second)
	wantSwept("a second early", everywhere, 0)

	// Redis's own clock has stood still. By ours, these have long expired.
	for key := range w.contents() {
		if passingKeys.MatchString(key) {
			expect.NoError(w, w.client.Del(w.ctx, key).Err())
		}
	}
	w.wait(time.Second)
	w.player(1).inDM().open(4).score() // play elsewhere does not keep the server
	w.player(1).in(guild).open(4).score()
	want := w.contents()
	maps.DeleteFunc(want, func(key string, v value) bool {
		maps.DeleteFunc(v.items, func(item, _ string) bool { return strings.HasSuffix(item, club.Server.String()) })
		return len(v.items) == 0 || strings.Contains(key, club.String())
	})

	wantSwept("by another shard", func(match.ServerID) bool { return false }, 0)
	wantSwept("on time", everywhere, 1)
	expect.Equal(w, "keys with a trace of the server", w.mentions(club.Server.String()), nil)
	w.wantContents("after the deletion", want)
	wantSwept("again", everywhere, 0)
}

func playInADepartedServerEndsTheCount(w *world) {
	everywhere := func(match.ServerID) bool { return true }
	leave := func() {
		w.wait(time.Second)
		expect.NoError(w, w.service.RecordPresence(w.ctx, theApp, play.Presence{club.Server: false}, nil))
	}
	for n := range 120 { // more than one scan's worth
		w.player(n).open(4)
	}
	leave()
	w.wait(time.Second)
	b := w.player(77).open(4).score()
	for range 2 {
		w.wait(30 * day)
		expect.Equal(w, "servers deleted", expect.Must(w.service.DeleteDepartedServers(w.ctx, theApp, everywhere))(w), 0)
	}
	b.wantStored()

	leave()
	w.wait(30 * day)
	expect.Equal(w, "servers deleted after another removal", expect.Must(w.service.DeleteDepartedServers(w.ctx, theApp, everywhere))(w), 1)
	expect.Equal(w, "players left", users(w.contents()), nil)
}

func forgetSucceedsOnlyIfItLeavesNoTrace(w *world) {
	if testing.Short() {
		w.Skip("it spoils every key, one at a time")
	}
	ada, _ := w.populate()
	intact := w.contents()
	for key := range intact {
		if !strings.Contains(key, club.String()) && !strings.Contains(key, ada.inDM().Scope.String()) {
			continue
		}
		w.flush()
		w.plant(intact)
		w.spoilType(key)
		ada.export()
		if err := w.service.Forget(w.ctx, ada.User); err != nil {
			w.wantUnfinished(err, key)
		} else {
			expect.Equal(w, "traces of her, with the wrong type at "+key, w.mentions(ada.traces()...), nil)
		}
	}
	w.flush()
}

// spoilType puts a key of another type in a key's place.
func (w *world) spoilType(key string) {
	wasSet := expect.Must(w.client.Type(w.ctx, key).Result())(w) == "set"
	expect.NoError(w, w.client.Del(w.ctx, key).Err())
	if wasSet {
		expect.NoError(w, w.client.Set(w.ctx, key, "intruder", 0).Err())
	} else {
		expect.NoError(w, w.client.SAdd(w.ctx, key, "intruder").Err())
	}
}

// While a key hides what it listed, no attempt may report success.
func aDeletionThatMeetsAKeyOfTheWrongTypeIsUnfinished(w *world) {
	ada, bob := w.populate()
	bob.invite(w.player(4))
	intact := w.contents()
	expect.NoError(w, w.service.Forget(w.ctx, ada.User))
	want := slices.Sorted(maps.Keys(w.contents()))
	index, duels := scopeKey(ada.inDM().Scope, "scopes"), scopeKey(club, "duels:"+ada.User.String())
	for _, key := range []string{index, ada.key(), duels, scopeKey(club, "names")} {
		w.flush()
		w.plant(intact)
		w.spoilType(key)
		for range 2 {
			w.wantUnfinished(w.service.Forget(w.ctx, ada.User), key)
		}
		for _, gone := range []string{ada.inDM().key(), scopeKey(ada.inDM().Scope, "settings")} {
			expect.Equal(w, gone+", with the wrong type at "+key, expect.Must(w.client.Exists(w.ctx, gone).Result())(w), 0)
		}

		expect.NoError(w, w.client.Del(w.ctx, key).Err())
		w.plant(map[string]value{key: intact[key]})
		expect.NoError(w, w.service.Forget(w.ctx, ada.User))
		expect.Equal(w, "keys left after the repair of "+key, slices.Sorted(maps.Keys(w.contents())), want)
	}

	w.spoilType(bob.key())
	for range 2 {
		w.wantUnfinished(w.store.DeleteServer(w.ctx, theApp, club.Server, w.now()), bob.key())
	}
	w.flush()
}

func (w *world) wantUnfinished(err error, key string) {
	w.Helper()
	if !errors.Is(err, play.ErrDamaged) || !strings.Contains(err.Error(), "unfinished") || !strings.Contains(err.Error(), key) {
		w.Errorf("with the wrong type at %s: got error %v, want one that names the key and says unfinished", key, err)
	}
}

// plant writes keys back, without their expiries.
func (w *world) plant(contents map[string]value) {
	pipe := w.client.Pipeline()
	for key, v := range contents {
		for item, text := range v.items {
			pipe.Do(w.ctx, map[string][]any{
				"string": {"SET", key, text}, "hash": {"HSET", key, item, text}, "set": {"SADD", key, item}, "zset": {"ZADD", key, text, item},
			}[v.kind]...)
		}
	}
	expect.NoError(w, expect.ErrorOf(pipe.Exec(w.ctx)))
}

func invitationThatRacesForgetCanBeForgotten(w *world) {
	ada := w.player(1)
	forget := func(service *play.Service) func() {
		return func() { expect.NoError(w, service.Forget(w.ctx, ada.User)) }
	}
	invite := func(n int, service *play.Service) func() {
		return func() {
			expect.NoError(w, expect.ErrorOf(service.Invite(w.ctx, w.player(n).input(), match.Duellist{User: ada.User, Name: ada.name}, 3)))
		}
	}
	for when, race := range map[string]func(){
		"a forget just before the commit":        func() { w.mishaps.during(w, mishap{before: sync.OnceFunc(forget(w.replica))}, invite(2, w.service)) },
		"an invitation just before the deletion": func() { w.mishaps.during(w, mishap{before: sync.OnceFunc(invite(3, w.replica))}, forget(w.service)) },
		"an invitation just after the deletion":  func() { w.mishaps.during(w, mishap{after: invite(4, w.replica)}, forget(w.service)) },
	} {
		ada.open(4)
		race()
		expect.Equal(w, when+": the export finds what is stored", len(ada.export().Scopes) > 0, len(w.mentions(ada.name)) > 0)
		forget(w.service)()
		expect.Equal(w, when+": keys with a trace of her", w.mentions(ada.traces()...), nil)
	}
}

func crossedInvitationsOpenOneDuel(w *world) {
	ada, bob := w.player(1), w.player(2)
	var hers, his match.Duel
	cross := func() {
		his = expect.Must(w.replica.Invite(w.ctx, bob.input(), match.Duellist{User: ada.User, Name: ada.name}, 3))(w)
	}
	w.mishaps.during(w, mishap{before: sync.OnceFunc(cross)}, func() { hers = ada.invite(bob) })
	expect.Equal(w, "the duel that she is shown", hers.ID, his.ID)
	expect.Equal(w, "her duels", len(ada.export().Scopes[0].Duels), 1)
}
