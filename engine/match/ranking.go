package match

import (
	"slices"
	"time"
)

// TablesToEnter lists the tables that must take the game's counted result, now that it has changed.
// For a new game, before is the zero Match.
func (m *Match) TablesToEnter(before *Match, now time.Time) []Table {
	if m.Counted.Score <= before.Counted.Score {
		return nil
	}
	return slices.DeleteFunc(m.Tables(), func(t Table) bool { return t.Expired(now) })
}

// DuelProgress is what the game's duel must learn, if the game belongs to one and has counted a
// move since before.
func (m *Match) DuelProgress(before *Match) (progress Progress, changed bool) {
	if m.CountedActions <= before.CountedActions || m.Mode.Policy().Ranking != DuelResult {
		return Progress{}, false
	}
	return Progress{Score: m.Counted.Score, Started: true, Finished: m.Finished()}, true
}
