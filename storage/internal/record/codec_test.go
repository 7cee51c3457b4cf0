package record

import (
	"encoding/binary"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/season"
)

var (
	someMoment = time.UnixMilli(1893585600123).UTC()
	someResult = match.Result{Score: 20_000, Top: engine.WinningTile}
)

// fuzzLayout checks that a sample survives the store, that every cut and flipped bit of it is
// noticed, and that any fields which decode also encode to something that means the same. Inputs
// get a valid version and checksum, or the fuzzer would never reach the fields. Use, which may be
// nil, does with a record what the bot would, and must not panic.
func fuzzLayout[T any](f *testing.F, kind Format[T], sample T, use func(*T)) {
	text := encoded(f, kind, sample)
	var read T
	if err := kind.Decode(text, &read); err != nil || !reflect.DeepEqual(read, sample) {
		f.Fatalf("stored %+v\nread %+v, with error %v", sample, read, err)
	}
	for bit := range 8 * len(text) {
		flipped := []byte(text)
		flipped[bit/8] ^= 1 << (bit % 8)
		if kind.Decode(string(flipped), new(T)) == nil {
			f.Fatalf("flipping bit %d went unnoticed", bit)
		}
	}
	fields := []byte(text[1 : len(text)-crc32.Size])
	for length := range fields {
		if kind.Decode(text[:length+1], new(T)) == nil || kind.Decode(frame(text[0], fields[:length]), new(T)) == nil {
			f.Fatalf("a cut after %d bytes went unnoticed", length)
		}
	}

	f.Add(fields)
	f.Fuzz(func(t *testing.T, fields []byte) {
		var first, second T
		if kind.Decode(frame(text[0], fields), &first) != nil {
			return
		}
		if err := kind.Decode(encoded(t, kind, first), &second); err != nil || !reflect.DeepEqual(first, second) {
			t.Fatalf("read %+v\nand, once stored again, %+v, with error %v", first, second, err)
		}
		if use != nil {
			use(&first)
		}
	})
}

func encoded[T any](t testing.TB, kind Format[T], record T) string {
	t.Helper()
	text, err := kind.Encode(&record)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func frame(version byte, fields []byte) string {
	body := append([]byte{version}, fields...)
	return string(binary.BigEndian.AppendUint32(body, crc32.ChecksumIEEE(body)))
}

// playedMatch is a short game with an undo in it.
func playedMatch(f *testing.F) (match.Match, engine.Log) {
	game, err := engine.NewGame(engine.Seed{1, 2, 3}, 3)
	if err != nil {
		f.Fatal(err)
	}
	m := match.New(match.GameRef{}, match.ModeDuel, game, someMoment, someMoment.Add(time.Hour))
	log, err := m.Play([]engine.Direction{engine.Left, engine.Down, engine.Right, engine.Up, engine.Left, engine.Down})
	if err != nil {
		f.Fatal(err)
	}
	undone, err := m.Undo(log)
	if err != nil {
		f.Fatal(err)
	}
	return m, append(log, undone...)
}

func FuzzMatchRecord(f *testing.F) {
	m, log := playedMatch(f)
	m.Revision, m.Won, m.Abandoned, m.Next = 1<<41, true, true, 1<<63
	m.Live = match.View{ID: 1 << 60, Controls: match.Reactions, Private: true}
	fuzzLayout(f, Match, m, func(m *match.Match) {
		before := *m
		_, _ = m.Undo(log)
		_, _ = m.Play(append(m.Game.Forward(), engine.Up, engine.Right))
		new(match.Player).RecordOn(m.Day(), &before, m)
		new(match.Server).ResetSince(m)
	})
}

func FuzzPlayerRecord(f *testing.F) {
	fuzzLayout(f, Player, match.Player{
		Name: "Zoë 🎲", Played: 300, Wins: 2, Top: 12, Streak: match.Streak{Last: 21916, Length: 3}, Cleared: someMoment,
		Games: []match.Summary{
			{ID: 1 << 60, Mode: match.ModeDaily, Size: 3, Score: 500, Moves: 70, Finished: true, Started: someMoment, Deadline: someMoment.Add(time.Hour)},
			{ID: 2, Size: 8},
		},
		Bests:          []match.Best{{Leaderboard: new(match.Server).Leaderboard(match.ThisWeek, 4, someMoment), Game: 2, Result: someResult}},
		Puzzles:        match.Puzzles{Solved: 1, Streak: match.Streak{Last: 20_000, Length: 1}, Marks: []byte{0, 5}},
		Inputs:         []match.InputID{1, 1<<64 - 1},
		ReactionBoards: []match.ReactionBoard{{Message: 3, View: 4, Game: 2, Held: 0b10100, Toggled: someMoment}},
	}, func(p *match.Player) {
		p.MarkApplied(5)
		p.Puzzles.Another(1, 400)
		p.Prune(someMoment)
		p.RecentGames(someMoment)
	})
}

func FuzzDuelRecord(f *testing.F) {
	fuzzLayout(f, Duel, match.Duel{
		Size: 4, Seed: engine.Seed{9}, Stage: match.Running, Created: someMoment, Deadline: someMoment.Add(time.Hour),
		Challenger: match.Duellist{User: 1 << 60, Name: "ada", Progress: match.Progress{Score: 300, Started: true}},
		Opponent:   match.Duellist{User: 2, Name: "bob", Progress: match.Progress{Score: 4, Started: true, Finished: true}},
		Card:       match.Card{Channel: 5, Message: 6},
	}, nil)
}

func FuzzProgressRecord(f *testing.F) {
	fuzzLayout(f, Progress, match.Progress{Score: 300, Started: true}, nil)
}

func FuzzSettingsRecord(f *testing.F) {
	fuzzLayout(f, Settings, match.Settings{Controls: match.Reactions, Private: true, Theme: match.Spoken}, nil)
}

func FuzzServerRecord(f *testing.F) {
	server := match.Server{Channels: []match.ChannelID{1, 1 << 62}}
	server.Reset(match.AllSizes, someMoment)
	fuzzLayout(f, Server, server, nil)
}

func FuzzSetupRecord(f *testing.F) {
	fuzzLayout(f, Setup, match.Setup{Language: "pt-BR", RoleForLeague: true, LastChannel: 5}, nil)
}

func FuzzLeagueRecord(f *testing.F) {
	title := season.Title{User: 1 << 60, Result: someResult, Size: 3, Day: 21914, League: true}
	fuzzLayout(f, League, season.Season{League: season.LeagueWinners{Week: 21914, Titles: []season.Title{title}}}, nil)
}

func FuzzEventsRecord(f *testing.F) {
	event := match.Event{ID: 9, Name: "Zoë's cup", Size: 4, Cap: 800, Opens: someMoment, Closes: someMoment, End: match.Early}
	fuzzLayout(f, Events, season.Season{Events: []season.ClosedEvent{{Event: event, Slot: 2, Posted: true, Retry: someMoment}}}, nil)
}

func FuzzRoleWarningsRecord(f *testing.F) {
	fuzzLayout(f, RoleWarnings, season.Season{UnknownHolders: season.UnknownHolders{Role: 7, Count: 2, Reported: true}, RoleFailure: season.Failure{TwoFactor: true}}, nil)
}

func FuzzSeedRecord(f *testing.F) { fuzzLayout(f, Seed, engine.Seed{1, 2, 3}, nil) }

// FuzzLog checks that a log which is accepted replays to the stored game, and is read bit for bit.
func FuzzLog(f *testing.F) {
	m, log := playedMatch(f)
	if read, err := DecodeLog(&m, packLog(log)); err != nil || !slices.Equal(read, log) {
		f.Fatalf("stored %v, read %v, with error %v", log, read, err)
	}
	f.Add(packLog(log), uint16(len(log)))
	f.Add("\x55\x00\xff", uint16(5))
	f.Fuzz(func(t *testing.T, packed string, actions uint16) {
		if log, err := unpackLog(packed, int(actions)); err == nil {
			whole := len(log) / 2
			if len(log) != int(actions) || packLog(log)[:whole] != packed[:whole] || strings.Contains(log.String(), "?") {
				t.Fatalf("%d actions of %x were read as %v", actions, packed, log)
			}
		}
		if log, err := DecodeLog(&m, packed); err == nil {
			if replayed, err := m.Game.Replay(log); err != nil || replayed.Board != m.Game.Board {
				t.Fatalf("%v was accepted, and replays to %v with error %v", log, replayed.Board, err)
			}
		}
	})
}

// packLog follows the comment in log.go, not the store's own packing.
func packLog(log engine.Log) string {
	var packed []byte
	for pair := range slices.Chunk(append(slices.Clone(log), make(engine.Log, len(log)%2)...), 2) {
		packed = append(packed, byte(pair[0]<<4|pair[1]))
	}
	return string(packed)
}
