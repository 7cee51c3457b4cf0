package match

import "time"

// Record is [Player.RecordOn] the day on which the game began.
//
// Deprecated: Use [Player.RecordOn].
func (p *Player) Record(before, after *Match) { p.RecordOn(after.Day(), before, after) }

// At is [Streak.Current] in UTC.
//
// Deprecated: Use [Streak.Current].
func (s Streak) At(now time.Time) int { return s.Current(DayOf(now)) }

// Table is [Server.Table] in UTC.
//
// Deprecated: Use [Server.Table].
func (p Period) Table(size int, at time.Time) Table { return p.tableOn(size, DayOf(at)) }
