package keys_test

import (
	"slices"
	"testing"
	"time"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
)

var (
	scope    = match.Scope{Server: 12}
	playerID = match.PlayerID{Scope: scope, User: 34}
	now      = time.Date(2030, time.January, 2, 12, 0, 0, 0, time.UTC)
	today    = match.DayOf(now)
)

func TestReleasedNamesDoNotChange(t *testing.T) {
	for want, got := range map[string]string{
		"t48:{s12}:player:34":             keys.Player(playerID),
		"t48:{s12}:log:34:56":             keys.Log(match.GameRef{PlayerID: playerID, ID: 56}),
		"t48:{s12}:duels:34":              keys.Duels(playerID),
		"t48:{s12}:duel:56":               keys.Duel(scope, 56),
		"t48:{s12}:top:4:week:2029-12-31": keys.Leaderboard(scope, match.Leaderboard{Span: match.OneWeek, Size: 4, From: today.Monday()}),
		"t48:{s12}:top:daily:2030-01-02":  keys.Leaderboard(scope, today.Leaderboard()),
		"t48:{s12}:daily:2030-01-02":      keys.Tries(scope, &match.Contest{Mode: match.ModeDaily, Day: today}),
		"t48:{s12}:event":                 keys.Tries(scope, &match.Contest{Mode: match.ModeEvent, Game: 56}),
		"t48:{u34}:scopes":                keys.Scopes(playerID.User),
		"t48:{servers}:due:78":            keys.Due(78),
		"t48:{restore}:file":              keys.Restore,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEachModeHasItsOwnTriesAndDeletionFindsThem(t *testing.T) {
	var seen []string
	for mode := match.Mode(0); mode.Valid(); mode++ {
		for _, contest := range []match.Contest{{Mode: mode, Day: today - 1}, {Mode: mode, Day: today + 1}, {Mode: mode, Game: 56}} {
			key := keys.Tries(scope, &contest)
			if slices.Contains(seen, key) {
				t.Errorf("two contests share %s", key)
			}
			if !slices.Contains(keys.OfScope(scope, now), key) {
				t.Errorf("a server's deletion would leave %s", key)
			}
			seen = append(seen, key)
		}
	}
}

func TestParsingTellsASeatsKeysFromOthers(t *testing.T) {
	for _, key := range append(keys.OfPlayer(playerID), keys.Log(match.GameRef{PlayerID: playerID, ID: 56}), keys.Duel(scope, 56)) {
		parsed, isPlayer := keys.ParsePlayer(key)
		if !keys.BelongsToPlayer(key) || isPlayer != (key == keys.Player(playerID)) || isPlayer && parsed != playerID {
			t.Errorf("%s: belongs to a seat: %v; is a player: %v, %v", key, keys.BelongsToPlayer(key), isPlayer, parsed)
		}
	}
	for _, key := range []string{keys.Names(scope), keys.Scopes(34), keys.Due(78), keys.Restore, "t48:{x}:player:34", "t48:{s12}:player:34:note", ""} {
		if _, isPlayer := keys.ParsePlayer(key); isPlayer || keys.BelongsToPlayer(key) {
			t.Errorf("%q was taken for a seat's key", key)
		}
	}
}
