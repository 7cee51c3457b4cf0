package storage

import (
	"strconv"

	"twenty48/engine/match"
)

// Every key of a scope has the scope as its hash tag, so that one script can write them together
// on a Cluster. docs/storage.md describes what each holds.

func scopeKey(scope match.Scope, name string) string { return "t48:{" + scope.String() + "}:" + name }

func playerKey(seat match.Seat) string { return scopeKey(seat.Scope, "player:"+seat.User.String()) }

func logKey(ref match.Ref) string {
	return scopeKey(ref.Scope, "log:"+ref.User.String()+":"+ref.ID.String())
}

func namesKey(scope match.Scope) string  { return scopeKey(scope, "names") }
func serverKey(scope match.Scope) string { return scopeKey(scope, "server") }

func seasonKey(scope match.Scope) string { return scopeKey(scope, "season") }

func tableKey(scope match.Scope, table match.Table) string {
	switch size := strconv.Itoa(table.Size); table.Span {
	case match.OneWeek:
		return scopeKey(scope, "top:"+size+":week:"+table.From.String())
	case match.OneDay:
		return scopeKey(scope, "top:daily:"+table.From.String())
	case match.OneEvent:
		return scopeKey(scope, "top:event")
	default:
		return scopeKey(scope, "top:"+size)
	}
}

func dailyKey(scope match.Scope, day match.Day) string { return scopeKey(scope, "daily:"+day.String()) }

func triesKey(scope match.Scope, contest *match.Contest) string {
	if contest.Game == 0 {
		return dailyKey(scope, contest.Day)
	}
	return eventKey(scope)
}

func eventKey(scope match.Scope) string { return scopeKey(scope, "event") }

func duelKey(scope match.Scope, id match.GameID) string { return scopeKey(scope, "duel:"+id.String()) }
func duelsKey(seat match.Seat) string                   { return scopeKey(seat.Scope, "duels:"+seat.User.String()) }

func settingsKey(user match.UserID) string { return scopeKey(match.Scope{User: user}, "settings") }
func scopesKey(user match.UserID) string   { return scopeKey(match.Scope{User: user}, "scopes") }

// Presence is kept by application. Otherwise a demo or a test bot on the same Redis would take
// the real bot's servers for ones that it had been removed from.
func presentKey(app match.AppID) string  { return "t48:{servers}:present:" + app.String() }
func departedKey(app match.AppID) string { return "t48:{servers}:departed:" + app.String() }

func dueKey(app match.AppID) string     { return "t48:{servers}:due:" + app.String() }
func claimedKey(app match.AppID) string { return "t48:{servers}:claimed:" + app.String() }
func paceKey(app match.AppID) string    { return "t48:{servers}:pace:" + app.String() }

// The keys of [Store.CheckWrite]. Nothing is ever written to the second.
const (
	checkKey = "t48:{check}:write"
	emptyKey = "t48:{check}:empty"
)

// Fields of the hashes above.
const (
	recordField     = "record"
	revisionField   = "revision"
	gameFieldPrefix = "game:"
	seedField       = "seed"
	playedPrefix    = "played:"
)

func gameField(id match.GameID) string { return gameFieldPrefix + id.String() }

var verdictFields = map[match.Verdict]string{match.Win: "duels:won", match.Loss: "duels:lost", match.Draw: "duels:drawn"}
