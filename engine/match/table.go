package match

import (
	"cmp"
	"time"

	"twenty48/engine"
)

const day = 24 * time.Hour

// Day is a date, counted from 1970-01-01. Its methods go by UTC, and a [Calendar] by a server's zone.
type Day int

// DayOf is the day that a moment falls in.
func DayOf(t time.Time) Day { return Day(t.Unix() / int64(day.Seconds())) }

// Start is the day's first moment.
func (d Day) Start() time.Time { return time.Unix(int64(d)*int64(day.Seconds()), 0).UTC() }

// End is the first moment of the next day.
func (d Day) End() time.Time { return (d + 1).Start() }

func (d Day) String() string { return d.Start().Format(time.DateOnly) }

// Table is the standings of the day's daily game.
func (d Day) Table() Table { return Table{Span: OneDay, Size: DailySize, From: d} }

// Monday is the first day of the day's week.
func (d Day) Monday() Day { return d - (d+3)%7 } // day 0 was a Thursday

// Span is how long a table collects scores. Its number is stored.
type Span uint8

// The spans.
const (
	Forever Span = iota
	OneWeek
	OneDay
	OneEvent
)

// Valid reports whether this release knows the span.
func (s Span) Valid() bool { return s <= OneEvent }

// Table names one ranking within a scope.
type Table struct {
	Span Span
	Size int
	From Day // its first day; 0 for Forever
}

// closedTableDays is how long a table outlives its close: all through the next week in any time zone.
const closedTableDays = 8

// Expires is when the table is deleted. It is zero for a table that has no last day.
func (t Table) Expires() time.Time {
	switch t.Span {
	case OneWeek:
		return (t.From + 7 + closedTableDays).Start()
	case OneDay:
		return (t.From + 1 + closedTableDays).Start()
	default:
		return time.Time{}
	}
}

// Expired reports whether the table is no longer kept.
func (t Table) Expired(now time.Time) bool { return passed(t.Expires(), now) }

func (t Table) ofContest() bool { return t.Span == OneDay || t.Span == OneEvent }

func (t Table) compare(other Table) int {
	return cmp.Or(cmp.Compare(t.From, other.From), cmp.Compare(t.Size, other.Size))
}

// Period picks a table relative to the present. Its number is part of custom ids.
type Period uint8

// The periods. Today and Yesterday are the daily game's standings.
const (
	AllTime Period = iota
	ThisWeek
	Today
	Yesterday
	LastWeek
	Champions // no table, but the winners of those that have closed
)

func (p Period) tableOn(size int, today Day) Table {
	switch p {
	case ThisWeek:
		return Table{Span: OneWeek, Size: size, From: today.Monday()}
	case LastWeek:
		return ThisWeek.tableOn(size, today-7)
	case Today:
		return today.Table()
	case Yesterday:
		return (today - 1).Table()
	default:
		return Table{Size: size}
	}
}

// KeptTables lists every table that may exist at a moment, in any time zone.
func KeptTables(now time.Time) []Table {
	tables, tomorrow := []Table{EventTable()}, DayOf(now)+1
	for d := tomorrow; !d.Table().Expired(now); d-- {
		tables = append(tables, d.Table())
	}
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		tables = append(tables, Table{Size: size})
		for week := ThisWeek.tableOn(size, tomorrow); !week.Expired(now); week.From -= 7 {
			tables = append(tables, week)
		}
	}
	return tables
}

// PageSize is the number of entries on a page of a table.
const PageSize = 10

// Entry is a player's line in a table. Equal scores share a rank, and rank 0 means not listed.
type Entry struct {
	Rank int
	User UserID
	Name string
	Result
}

// Page is one page of a table, as one player sees it.
type Page struct {
	Table   Table
	Number  int // from 0
	Players int // on all pages
	Entries []Entry
	Own     Entry
}

// Pages is the number of pages in the table. An empty table has one.
func (p Page) Pages() int { return max(1, (p.Players+PageSize-1)/PageSize) }
