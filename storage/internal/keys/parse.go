package keys

import (
	"strings"

	"twenty48/engine/match"
)

// Patterns for SCAN.
const (
	All         = Prefix + "*"
	AllPlayers  = Prefix + "{*}:" + playerKind + ":*"
	AllServers  = Prefix + "{*}:server"
	AllUpgrades = Prefix + "{*}:upgrade"
	AllOfApps   = appPrefix + "*"
)

// split is the inverse of inScope. For a key of no scope it returns zero values.
func split(key string) (scope match.Scope, name string) {
	tag, name, _ := strings.Cut(strings.TrimPrefix(key, Prefix+"{"), "}:")
	if scope, ok := match.ParseScope(tag); ok && inScope(scope, name) == key {
		return scope, name
	}
	return match.Scope{}, ""
}

// ScopeOf returns the scope of a key, if it has one.
func ScopeOf(key string) (scope match.Scope, ok bool) {
	scope, _ = split(key)
	return scope, scope != match.Scope{}
}

// ParsePlayerID returns the player of a user id, as it stands in a key's name, a leaderboard or [Names].
func ParsePlayerID(scope match.Scope, id string) (playerID match.PlayerID, ok bool) {
	user := match.ParseID[match.UserID](id)
	return match.PlayerID{Scope: scope, User: user}, scope != match.Scope{} && user.String() == id
}

// ParsePlayer is the inverse of [Player].
func ParsePlayer(key string) (playerID match.PlayerID, ok bool) {
	scope, name := split(key)
	id, isPlayer := strings.CutPrefix(name, playerKind+":")
	playerID, ok = ParsePlayerID(scope, id)
	return playerID, ok && isPlayer
}

// BelongsToPlayer reports whether a key is one of [OfPlayer], a [Log] or a [Duel].
func BelongsToPlayer(key string) bool {
	_, name := split(key)
	parts := strings.Split(name, ":")
	if parts[0] == "log" {
		return len(parts) == 3
	}
	return len(parts) == 2 && (parts[0] == "duel" || parts[0] == playerKind || parts[0] == duelsKind)
}

// IsSchedule reports whether a key is an application's [Due] or [Claimed].
func IsSchedule(key string) bool {
	app := match.ParseID[match.AppID](key[strings.LastIndex(key, ":")+1:])
	return key == Due(app) || key == Claimed(app)
}

// ScopePrefix is how every key of a scope begins.
func ScopePrefix(scope match.Scope) string { return inScope(scope, "") }
