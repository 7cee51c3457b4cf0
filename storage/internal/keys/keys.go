// Package keys builds and parses the name of every Redis key and hash field that the bot uses.
//
// Most keys belong to a scope, which is a server or one user's DMs, and look like
//
//	t48:{s123}:player:456
//
// The scope in braces is the key's hash tag. It puts all keys of a scope in one Cluster slot, so that
// one script can write them together. docs/storage.md says what each key holds.
//
// A backup copies every key with the [Prefix], whatever it means. Deletion works from lists: a new
// kind of key goes in [OfPlayer] if it is one player's, and in [OfScope] if the players share it.
package keys

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
)

// Prefix begins every key.
const Prefix = "t48:"

func inScope(scope match.Scope, name string) string {
	return Prefix + "{" + scope.String() + "}:" + name
}

func ofPlayer(playerID match.PlayerID, kind string) string {
	return inScope(playerID.Scope, kind+":"+playerID.User.String())
}

// The kinds of key that have the form KIND:USER.
const (
	playerKind = "player"
	duelsKind  = "duels"
)

// OfPlayer lists the keys that one player has in one scope, apart from the logs and duels that those
// keys name. A backup reads them at one moment, and a forget or a server's deletion deletes them.
func OfPlayer(playerID match.PlayerID) []string { return []string{Player(playerID), Duels(playerID)} }

// OfScope lists the keys that a scope's players share and that may exist at a moment. A server's
// deletion deletes them.
func OfScope(scope match.Scope, now time.Time) []string {
	all := []string{Names(scope), Server(scope), Setup(scope), Deadlines(scope), Season(scope), Relay(scope), Upgrade(scope)}
	for _, leaderboard := range match.KeptLeaderboards(now) {
		all = append(all, Leaderboard(scope, leaderboard))
	}
	for _, monday := range match.KeptWeeks(now) {
		all = append(all, Turnout(scope, monday))
		for mode := match.Mode(0); mode.Valid(); mode++ {
			all = append(all, ModeTurnout(scope, monday, mode))
		}
	}
	for _, day := range match.KeptDays(now) {
		all = append(all, PuzzleTally(scope, day))
	}
	for mode := match.Mode(0); mode.Valid(); mode++ {
		all = append(all, EventTries(scope, mode))
		for day := match.DayOf(now) - 2; day <= match.DayOf(now)+1; day++ { // today, in any time zone
			all = append(all, dayTries(scope, mode, day))
		}
	}
	return all
}

// Player is the hash of a player's record, revision, games and duel counters.
func Player(playerID match.PlayerID) string { return ofPlayer(playerID, playerKind) }

// Log is the string of a game's actions.
func Log(ref match.GameRef) string {
	return inScope(ref.Scope, "log:"+ref.User.String()+":"+ref.ID.String())
}

// Names is the hash from user id to name. It lists everybody who has data in the scope.
func Names(scope match.Scope) string { return inScope(scope, "names") }

// Server is the hash of what a server's admins have set.
func Server(scope match.Scope) string { return inScope(scope, "server") }

// Setup is the hash of the admins' choices that no move needs.
func Setup(scope match.Scope) string { return inScope(scope, "setup") }

// Season is the hash of a server's titles and posted results.
func Season(scope match.Scope) string { return inScope(scope, "season") }

// Relay is the hash of a server's shared game.
func Relay(scope match.Scope) string { return inScope(scope, "relay:board") }

// PuzzleTally is the hash that counts who tried a day's puzzle and who solved it.
func PuzzleTally(scope match.Scope, day match.Day) string {
	return inScope(scope, "tally:"+day.String())
}

// Turnout is the hash with a mark for each member who played in a week.
func Turnout(scope match.Scope, monday match.Day) string {
	return inScope(scope, "turnout:week:"+monday.String())
}

// ModeTurnout is [Turnout] for one mode.
func ModeTurnout(scope match.Scope, monday match.Day, mode match.Mode) string {
	return Turnout(scope, monday) + ":" + mode.Policy().Name
}

// Upgrade is the string that says how far the leagues and turnouts that format 3 lacked have been built.
func Upgrade(scope match.Scope) string { return inScope(scope, "upgrade") }

// Leaderboard is the sorted set of scores.
func Leaderboard(scope match.Scope, leaderboard match.Leaderboard) string {
	switch size := strconv.Itoa(leaderboard.Size); leaderboard.Span {
	case match.OneWeek:
		return inScope(scope, "top:"+size+":week:"+leaderboard.From.String())
	case match.OneDay:
		return inScope(scope, "top:daily:"+leaderboard.From.String())
	case match.OneLeague:
		return inScope(scope, "top:league:week:"+leaderboard.From.String())
	case match.OneEvent:
		if leaderboard.Slot != 0 {
			return inScope(scope, "top:event:"+strconv.Itoa(leaderboard.Slot))
		}
		return inScope(scope, "top:event")
	default:
		return inScope(scope, "top:"+size)
	}
}

// Tries is the hash of the marks of a contest's tries, and of the secret that keys them. It is named after the contest's mode,
// so that a try at one contest does not use up the try at another.
func Tries(scope match.Scope, contest *match.Contest) string {
	if contest.Game == 0 {
		return dayTries(scope, contest.Mode, contest.Day)
	}
	return EventTries(scope, contest.Mode)
}

func dayTries(scope match.Scope, mode match.Mode, day match.Day) string {
	return inScope(scope, mode.Policy().Name+":"+day.String())
}

// EventTries is [Tries] for a contest that does not repeat daily. Each reuses the key of the one before.
func EventTries(scope match.Scope, mode match.Mode) string { return inScope(scope, mode.Policy().Name) }

// Duel is the hash of one duel.
func Duel(scope match.Scope, id match.GameID) string { return inScope(scope, "duel:"+id.String()) }

// Deadlines is the hash from the id of each duel whose card is open to its deadline in Unix milliseconds.
func Deadlines(scope match.Scope) string { return inScope(scope, "deadlines") }

// Duels is the hash from the id of each of a player's duels to their progress in it.
func Duels(playerID match.PlayerID) string { return ofPlayer(playerID, duelsKind) }

// Settings is the hash of a user's settings.
func Settings(user match.UserID) string { return inScope(match.Scope{User: user}, "settings") }

// Scopes is the user's index: the set of scopes that may hold their data.
func Scopes(user match.UserID) string { return inScope(match.Scope{User: user}, "scopes") }

// ofApp names a key by application. Otherwise a test bot on the same Redis would take the real bot's
// servers for ones that it had been removed from.
func ofApp(app match.AppID, name string) string { return appPrefix + name + ":" + app.String() }

const appPrefix = Prefix + "{servers}:"

// Present is the set of servers that the bot is in.
func Present(app match.AppID) string { return ofApp(app, "present") }

// Departed is the sorted set of servers that removed the bot, by when.
func Departed(app match.AppID) string { return ofApp(app, "departed") }

// Due is the sorted set of servers that have work due, by when.
func Due(app match.AppID) string { return ofApp(app, "due") }

// Claimed is the sorted set of servers that a process is working on, by the end of its lease.
func Claimed(app match.AppID) string { return ofApp(app, "claimed") }

// Pace is the string that holds the next free moment for a call to Discord.
func Pace(app match.AppID) string { return ofApp(app, "pace") }

const (
	// Restore holds the SHA-256 of a backup for as long as its restore is unfinished.
	Restore = Prefix + "{restore}:file"
	// Check is written and deleted to test that Redis takes writes.
	Check = Prefix + "{check}:write"
	// CheckEmpty is read in that test, and never written.
	CheckEmpty = Prefix + "{check}:empty"
)

// Fields of the hashes above.
const (
	RecordField     = "record"
	RevisionField   = "revision"
	ExtrasField     = "extras" // of a player who was last stored in format 3
	TriedField      = "tried"
	SolvedField     = "solved"
	RelayTurnsField = "relay:turns"
	RelayWinsField  = "relay:wins"
	SeedField       = "seed"
	// LeagueField, EventsField and RoleField are in a [Season].
	LeagueField   = "league"
	EventsField   = "events"
	RoleField     = "role"
	PastField     = "past"
	FirstWinField = "firstwin"
	// HiddenField is in the hash of a player whose scores are hidden, since they left the server.
	HiddenField = "hidden"
	// RestoringField is in each player's hash that an unfinished restore has written.
	RestoringField = "restoring"

	gameFieldPrefix = "game:"
)

// PlayedField is the field of a [Season] that holds the last date on which anybody played on a day's weekday.
func PlayedField(day match.Day) string { return "played:" + strconv.Itoa(int(day%7)) }

// GameField is the field of a player's hash that holds one game.
func GameField(id match.GameID) string { return gameFieldPrefix + id.String() }

// ParseGameField is the inverse of [GameField].
func ParseGameField(field string) (id match.GameID, ok bool) {
	text, ok := strings.CutPrefix(field, gameFieldPrefix)
	return match.ParseID[match.GameID](text), ok
}

// TryField is the field of [Tries] that marks a user's try. It is a hash keyed by the contest's secret,
// and not their id, so it can stay after their data is deleted.
func TryField(seed engine.Seed, user match.UserID) string {
	const prefix = "played:"
	mac := hmac.New(sha256.New, seed[:])
	mac.Write([]byte(prefix + user.String()))
	return prefix + hex.EncodeToString(mac.Sum(nil)[:16])
}

// VerdictFields are the fields of a player's hash that count their duels.
var VerdictFields = map[match.Verdict]string{match.Win: "duels:won", match.Loss: "duels:lost", match.Draw: "duels:drawn"}
