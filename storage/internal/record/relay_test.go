package record

import (
	"testing"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/relay"
)

func FuzzRelay(f *testing.F) {
	game, _ := engine.NewGame(engine.Seed{1}, 4)
	run := relay.Run{Opening: game.Board, Turns: 2, Kept: []relay.KeptTurn{{User: 5, Seed: game.Seed, Log: engine.Log{1, 3}, End: game.Board}}}
	fuzzLayout(f, Relay, relay.Relay{
		Run: run, Since: someMoment, Dropped: 1, FirstDrop: someMoment, Droppers: []uint64{15},
		Holder: relay.Holder{User: 6, Game: 7, Since: someMoment},
		Today:  relay.TurnsToday{Day: 20_000, Key: [16]byte{8}, Marks: []uint64{9}, Last: 9},
		Card:   relay.Card{Place: match.Place{Channel: 10, Parent: 11}, Message: 12, Locale: "de", Digest: 13},
		Record: 54, Won: run, WonBy: 14, Announced: true,
	}, func(r *relay.Relay) { _, _ = r.Won.Moves() })
}
