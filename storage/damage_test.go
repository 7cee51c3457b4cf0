package storage_test

import (
	"encoding/binary"
	"hash/crc32"
	"strings"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

// damages are ways to spoil a record.
var damages = map[string]func(record string) string{
	"a flipped bit":  func(r string) string { return r[:2] + string([]byte{r[2] ^ 1}) + r[3:] },
	"cut short":      func(r string) string { return r[:len(r)-1] },
	"foreign text":   func(string) string { return "{}" },
	"a later format": func(r string) string { return sealed("\x7f" + r[1:len(r)-crc32.Size]) },
	"an extra field": func(r string) string { return sealed(r[:len(r)-crc32.Size] + "\x00") },
}

func sealed(body string) string {
	return string(binary.BigEndian.AppendUint32([]byte(body), crc32.ChecksumIEEE([]byte(body))))
}

// wantRefused checks that each attempt reports damage at the key, and that together they write nothing.
func (w *world) wantRefused(what, key string, attempts ...func() error) {
	w.Helper()
	before := w.contents()
	for _, attempt := range attempts {
		err := attempt()
		if expect.ErrorIs(w, what, err, play.ErrDamaged); err != nil && !strings.Contains(err.Error(), key) {
			w.Errorf("%s: the error does not name %s: %v", what, key, err)
		}
	}
	w.wantContents(what, before)
}

func keyOfTheWrongTypeStopsTheWholeCommit(w *world) {
	ada := w.player(1)
	b := ada.open(5).score()
	for _, key := range []string{b.logKey(), scopeKey(club, "top:5"), scopeKey(club, "top:5:week:2029-12-31"), scopeKey(club, "names")} {
		b.moveToBrinkOfScoring()
		b.owner.name += "!" // so that the move also writes the names
		aside := scopeKey(club, "aside")
		expect.NoError(w, w.client.Rename(w.ctx, key, aside).Err())
		expect.NoError(w, w.client.SAdd(w.ctx, key, "intruder").Err())
		w.wantRefused("a set at "+key, key, func() error { return b.tryMove(w.service) })
		expect.NoError(w, w.client.Rename(w.ctx, aside, key).Err())
		b.move(1).wantStored()
	}
}

func damagedRecordIsReportedAndLeftAlone(w *world) {
	ada, bob, cy := w.player(1), w.player(2), w.player(3)
	duel, _ := ada.duel(bob)
	daily, solo := ada.daily(), ada.open(4).score()
	changeSettings := func() error {
		return expect.ErrorOf(w.service.ChangeSettings(w.ctx, ada.User, func(s *match.Settings) { s.Private = true }))
	}
	reset := func() error { return w.service.Reset(w.ctx, club, 8) }
	expect.NoError(w, changeSettings())
	expect.NoError(w, reset())

	playSolo := []func() error{
		func() error { return solo.tryMove(w.service) },
		func() error { return expect.ErrorOf(w.service.Open(w.ctx, ada.input(), play.OpenOptions{Size: 4})) },
		func() error { return expect.ErrorOf(w.service.Restart(w.ctx, ada.input(), solo.message(), true)) },
		func() error {
			return expect.ErrorOf(w.service.TypeMoves(w.ctx, ada.input(), []engine.Direction{engine.Left}))
		},
	}
	running := expect.Must(w.service.Duel(w.ctx, club, duel.ID))(w)
	playDuel := func() error { return expect.ErrorOf(w.service.PlayDuel(w.ctx, ada.input(), running)) }
	readDuel := func() error { return expect.ErrorOf(w.service.Duel(w.ctx, club, duel.ID)) }
	playDaily := func(p player) func() error {
		return func() error { return expect.ErrorOf(w.service.EnterContest(w.ctx, p.input(), match.ModeDaily, 0)) }
	}
	spoil := func(key, field, how string, damage func(string) string, attempts ...func() error) {
		w.Helper()
		intact := expect.Must(w.client.HGet(w.ctx, key, field).Result())(w)
		expect.NoError(w, w.client.HSet(w.ctx, key, field, damage(intact)).Err())
		w.wantRefused(how+" in "+field+" of "+key, key, attempts...)
		expect.NoError(w, w.client.HSet(w.ctx, key, field, intact).Err())
	}
	for how, damage := range damages {
		spoil(ada.key(), "record", how, damage, playSolo...)
		spoil(ada.key(), solo.field(), how, damage, playSolo...)
		spoil(ada.key(), daily.field(), how, damage, playDaily(ada))
		spoil(ada.key(), duel.field(), how, damage, playDuel)
		spoil(scopeKey(ada.inDM().Scope, "settings"), "record", how, damage, changeSettings, playSolo[0])
		spoil(scopeKey(club, "server"), "record", how, damage, reset, playSolo[0])
		spoil(scopeKey(club, "daily:2030-01-02"), "seed", how, damage, playDaily(cy))
		spoil(scopeKey(club, "duel:"+duel.ID.String()), "record", how, damage, readDuel)
		spoil(scopeKey(club, "duels:"+bob.User.String()), duel.ID.String(), how, damage, readDuel)
	}
	spoil(ada.key(), "revision", "foreign text", damages["foreign text"], playSolo...)
	spoil(ada.key(), "record", "nothing", func(string) string { return "" }, playSolo...)
	solo.move(1).wantStored()
}

func damagedLogIsReportedAndLeftAlone(w *world) {
	ada := w.player(1)
	b := ada.openFixed(5).move(12)
	intact := expect.Must(w.client.Get(w.ctx, b.logKey()).Result())(w)
	for how, log := range map[string]string{
		"a short log":          intact[:5],
		"an unknown action":    "\xf1" + intact[1:],
		"another game's moves": intact[:4] + string([]byte{intact[4]<<4 | intact[4]>>4}) + intact[5:],
	} {
		expect.NoError(w, w.client.Set(w.ctx, b.logKey(), log, 0).Err())
		w.wantRefused(how, b.logKey(),
			func() error { return expect.ErrorOf(w.service.Undo(w.ctx, ada.input(), b.message(), true)) },
			func() error { return expect.ErrorOf(w.service.RankedGame(w.ctx, ada.input(), match.AllTime, 5)) })
	}
	expect.NoError(w, w.client.Set(w.ctx, b.logKey(), intact, 0).Err())
	b.undo().wantStored()
}

func damagedRecordsCanBeExportedAndForgotten(w *world) {
	ada, bob := w.player(1), w.player(2)
	spoilt, sound := ada.open(4).score(), ada.open(5).score()
	duelKey := scopeKey(club, "duel:"+ada.invite(bob).ID.String())
	expect.NoError(w, w.client.HSet(w.ctx, ada.key(), spoilt.field(), "?").Err())
	sound.move(1) // one bad game does not stop another
	expect.NoError(w, w.client.HSet(w.ctx, ada.key(), "record", "?").Err())
	expect.NoError(w, w.client.HSet(w.ctx, duelKey, "record", ada.name).Err())

	before := w.contents()
	data := ada.export()
	w.wantContents("after the export", before)
	expect.Equal(w, "records named as damaged", len(data.Damaged), 3)
	expect.Equal(w, "the readable game", data.Scopes[0].Games[0].Match, sound.Match)

	expect.NoError(w, w.service.Forget(w.ctx, ada.User))
	expect.Equal(w, "keys with a trace of her", w.mentions(ada.traces()...), nil)
}
