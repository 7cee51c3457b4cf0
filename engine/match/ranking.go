package match

import "slices"

// TablesToEnter lists the tables that must take the game's counted result, now that it has changed.
// For a new game, before is the zero Match.
func (m *Match) TablesToEnter(before *Match, today Day) []Table {
	if m.Counted.Score <= before.Counted.Score {
		return nil
	}
	// A week that has closed has its winner, though the games that began in it go on.
	return slices.DeleteFunc(m.Tables(), func(t Table) bool { return t.Span == OneWeek && t.From < today.Monday() })
}

// DuelProgress is what the game's duel must learn, if the game belongs to one and has counted a
// move since before.
func (m *Match) DuelProgress(before *Match) (progress Progress, changed bool) {
	if m.CountedActions <= before.CountedActions || m.Mode != Duel {
		return Progress{}, false
	}
	return Progress{Score: m.Counted.Score, Started: true, Finished: m.Finished()}, true
}
