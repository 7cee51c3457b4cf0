package report

import (
	"slices"
	"time"

	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/season"
)

// UserData is everything stored about one user.
type UserData struct {
	User     match.UserID
	At       time.Time
	Settings match.Settings
	Scopes   []ScopeData
	Damaged  []string // records that could not be read
}

// ScopeData is everything stored about one user in one scope.
type ScopeData struct {
	Scope      match.Scope
	Name       string
	Player     match.Player
	Games      []match.LoggedMatch
	Entries    map[match.Leaderboard]match.Entry
	Duels      []match.Duel
	DuelRecord match.DuelRecord
	Relay      relay.Record
	RelayTurns []relay.KeptTurn // their kept turns in the relay under way and in the last one won

	Server    match.Server         // not the user's, but it decides what of theirs still stands
	Events    []season.ClosedEvent // the server's, which name its kept standings
	Titles    []season.Title
	HoldsRole bool
	FirstWin  match.Day // when they made their first 2048, if they are the last in the server to have done so
}

// Settle applies the resets, expiries and deadlines that have come since the records were written.
func (u *UserData) Settle() {
	for i := range u.Scopes {
		held := &u.Scopes[i]
		held.Player.DropResetBests(&held.Server)
		held.Player.DropExpiredBests(u.At)
		today := held.Server.Calendar.Day(u.At)
		held.Player.Streak.Length = held.Server.Calendar.SkipShortDays(held.Player.Streak, today).Current(today)
		for g := range held.Games {
			held.Server.UpdateStatus(&held.Games[g].Match, &held.Player, u.At)
		}
	}
}

// InOpenDuel reports whether a game's moves must stay secret, since the rival can still play its tiles.
func (s *ScopeData) InOpenDuel(game match.GameID) bool {
	return slices.ContainsFunc(s.Duels, func(duel match.Duel) bool { return duel.ID == game && !duel.Closed() })
}
