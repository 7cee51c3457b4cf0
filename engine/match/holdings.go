package match

import (
	"slices"
	"time"
)

// Holdings is everything stored about one user.
type Holdings struct {
	User     UserID
	At       time.Time
	Settings Settings
	Scopes   []ScopeHoldings
	Damaged  []string // records that could not be read
}

// ScopeHoldings is everything stored about one user in one scope.
type ScopeHoldings struct {
	Scope      Scope
	Name       string
	Player     Player
	Games      []LoggedMatch
	Entries    map[Table]Entry
	Duels      []Challenge
	DuelRecord DuelRecord
	Relay      RelayRecord
	RelayLegs  []Leg // their kept turns in the relay under way and in the last one won

	Server    Server        // not the user's, but it decides what of theirs still stands
	Events    []ClosedEvent // the server's, which name its kept standings
	Titles    []Title
	HoldsRole bool
}

// Settle makes the holdings say what the bot would: records are stored as they were last written,
// and may have lapsed since.
func (h *Holdings) Settle() {
	for i := range h.Scopes {
		held := &h.Scopes[i]
		held.Player.DropResetBests(&held.Server)
		held.Player.dropExpiredBests(h.At)
		today := held.Server.Calendar.Day(h.At)
		held.Player.Streak.Length = held.Server.Calendar.Forgive(held.Player.Streak, today).Current(today)
		for g := range held.Games {
			held.Server.Judge(&held.Games[g].Match, &held.Player, h.At)
		}
	}
}

// Sealed reports whether a game's moves must stay secret, since rivals can still play its tiles.
func (h *ScopeHoldings) Sealed(m *Match, now time.Time) bool {
	if m.Mode == Duel {
		return slices.ContainsFunc(h.Duels, func(duel Challenge) bool { return duel.ID == m.ID && !duel.Closed() })
	}
	return m.Mode.Policy().Contest && !m.PastDeadline(now)
}
