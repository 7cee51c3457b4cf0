package match

import (
	"cmp"
	"time"

	"twenty48/engine/zone"
)

const day = 24 * time.Hour

// Day is a date, counted from 1970-01-01. Its methods go by UTC, and a [Calendar] by a server's zone.
type Day int

// DayOf is the day that a moment falls in.
func DayOf(t time.Time) Day { return Day(t.Unix() / int64(day.Seconds())) }

// Start is the day's first moment.
func (d Day) Start() time.Time { return time.Unix(int64(d)*int64(day.Seconds()), 0).UTC() }

func (d Day) String() string { return d.Start().Format(time.DateOnly) }

// Monday is the first day of the day's week.
func (d Day) Monday() Day { return d - (d+3)%7 } // day 0 was a Thursday

const (
	// shortestDay is the least that a day lasts while a server moves to another time zone.
	shortestDay = 12 * time.Hour
	// shortDays is the most days in a row that one change of zone shortens. The next change keeps as
	// many past days as they were, for [Calendar.SkipShortDays].
	shortDays = 3
)

// Calendar says when a server's days begin. The zero value is UTC.
type Calendar struct {
	Zone string
	// Starts holds the first moments of the days around the last change of zone, from the day First on.
	// They override the zone, so that no day is skipped or comes twice.
	First  Day
	Starts []time.Time
}

// ZoneName is the IANA name of the calendar's zone.
func (c *Calendar) ZoneName() string { return cmp.Or(c.Zone, "UTC") }

// Start is a day's first moment.
func (c *Calendar) Start(d Day) time.Time {
	switch i := int(d - c.First); {
	case i >= len(c.Starts) || len(c.Starts) == 0:
		return c.onTheClock(d, 0)
	case i < 0:
		return c.Starts[0].AddDate(0, 0, i)
	default:
		return c.Starts[i]
	}
}

// At is when the clocks show an hour on a day. Hour 0 is the day's first moment, and the result
// stays within a day that a change of zone has shifted.
func (c *Calendar) At(d Day, hour int) time.Time {
	start, at := c.Start(d), Earliest(c.onTheClock(d, hour), c.Start(d+1).Add(-time.Hour))
	if hour == 0 || at.Before(start) {
		return start
	}
	return at
}

// onTheClock is when the zone's clocks show an hour on a date, or jump over it.
func (c *Calendar) onTheClock(d Day, hour int) time.Time {
	year, month, date := d.Start().Date()
	at := time.Date(year, month, date, hour, 0, 0, 0, zone.Location(c.Zone))
	if at.Day() != date || at.Hour() < hour {
		_, at = at.ZoneBounds()
	}
	return at.UTC()
}

// Day is the day that a moment falls in.
func (c *Calendar) Day(t time.Time) Day {
	d := DayOf(t)
	if c.Zone == "" && len(c.Starts) == 0 {
		return d
	}
	for d++; c.Start(d).After(t); {
		d--
	}
	return d
}

// SetZone changes the zone. Today still ends when it was to, and tomorrow ends at the new midnight.
func (c *Calendar) SetZone(name string, now time.Time) {
	if name == c.ZoneName() {
		return
	}
	today := c.Day(now)
	moved := Calendar{Zone: name, First: today - shortDays}
	for d := moved.First; d <= today+1; d++ {
		moved.Starts = append(moved.Starts, c.Start(d))
	}
	for d := today + 2; moved.Start(d).Sub(moved.Start(d-1)) < shortestDay; d++ {
		moved.Starts = append(moved.Starts, moved.Start(d-1).Add(shortestDay))
	}
	*c = moved
}

// short reports whether a day lasts under 24 hours, after a change of zone or to summer time.
func (c *Calendar) short(d Day) bool { return c.Start(d+1).Sub(c.Start(d)) < day }

// SkipShortDays carries a streak over the short days that it has missed before today, since somebody who
// plays at the same hour daily may never meet them. They add nothing to its length.
func (c *Calendar) SkipShortDays(streak Streak, today Day) Streak {
	for streak.Length > 0 && streak.Last+1 < today && c.short(streak.Last+1) {
		streak.Last++
	}
	return streak
}

// StreakOn is [Streak.On]. It returns 0 if a later day was short, since the streak may have skipped
// that day and its earlier length is then unknown.
func (c *Calendar) StreakOn(streak Streak, on Day) int {
	for d := on + 1; d < streak.Last; d++ {
		if c.short(d) {
			return 0
		}
	}
	return streak.On(on)
}

// Earliest is the earlier of two moments, where zero is never.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
