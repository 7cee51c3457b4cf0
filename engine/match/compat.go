package match

import "time"

// Record is [Player.RecordOn] the day on which the game began.
func (p *Player) Record(before, after *Match) { p.RecordOn(after.Day(), before, after) }

// At is [Streak.Current] in UTC.
func (s Streak) At(now time.Time) int { return s.Current(DayOf(now)) }

// Table is [Server.Table] in UTC.
func (p Period) Table(size int, at time.Time) Table { return p.tableOn(size, DayOf(at)) }
