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

// Settle makes the data say what the bot would: records are stored as they were last written,
// and may have lapsed since.
func (h *UserData) Settle() {
	for i := range h.Scopes {
		held := &h.Scopes[i]
		held.Player.DropResetBests(&held.Server)
		held.Player.DropExpiredBests(h.At)
		today := held.Server.Calendar.Day(h.At)
		held.Player.Streak.Length = held.Server.Calendar.SkipShortDays(held.Player.Streak, today).Current(today)
		for g := range held.Games {
			held.Server.UpdateStatus(&held.Games[g].Match, &held.Player, h.At)
		}
	}
}

// InOpenDuel reports whether a game's moves must stay secret, since the rival can still play its tiles.
func (h *ScopeData) InOpenDuel(game match.GameID) bool {
	return slices.ContainsFunc(h.Duels, func(duel match.Duel) bool { return duel.ID == game && !duel.Closed() })
}
