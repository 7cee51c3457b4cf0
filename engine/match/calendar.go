package match

import (
	"cmp"
	"time"

	"twenty48/engine/zone"
)

// shortestDay is the least that a day lasts while a server moves to another time zone.
const shortestDay = 12 * time.Hour

// Calendar says when a server's days begin. The zero value is UTC.
type Calendar struct {
	Zone string
	// Starts are the first moments of the days from First on that the last change of zone fixed.
	// Each day thus begins where the one before ends, and none is skipped or comes twice.
	First  Day
	Starts []time.Time
}

// ZoneName is the IANA name of the calendar's zone.
func (c *Calendar) ZoneName() string { return cmp.Or(c.Zone, "UTC") }

// Start is a day's first moment.
func (c *Calendar) Start(d Day) time.Time {
	switch i := int(d - c.First); {
	case i >= len(c.Starts) || len(c.Starts) == 0:
		return midnight(d, zone.Location(c.Zone))
	case i < 0:
		return c.Starts[0].Add(time.Duration(i) * day)
	default:
		return c.Starts[i]
	}
}

func midnight(d Day, location *time.Location) time.Time {
	year, month, date := d.Start().Date()
	start := time.Date(year, month, date, 0, 0, 0, 0, location)
	if start.Day() != date { // the clocks jump over midnight, and the day begins as they do
		_, start = start.ZoneBounds()
	}
	return start.UTC()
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

// Move changes the zone. Today still ends when it was to, and tomorrow ends at the new midnight.
func (c *Calendar) Move(name string, now time.Time) {
	if name == c.ZoneName() {
		return
	}
	today := c.Day(now)
	moved := Calendar{Zone: name, First: today, Starts: []time.Time{c.Start(today), c.Start(today + 1)}}
	for d := today + 2; moved.Start(d).Sub(moved.Start(d-1)) < shortestDay; d++ {
		moved.Starts = append(moved.Starts, moved.Start(d-1).Add(shortestDay))
	}
	*c = moved
}
