package match

import (
	"time"

	"twenty48/engine"
)

const day = 24 * time.Hour

// Day is a UTC day, counted from 1970-01-01.
type Day int

// DayOf is the day that a moment falls in.
func DayOf(t time.Time) Day { return Day(t.Unix() / int64(day.Seconds())) }

// Start is the day's first moment.
func (d Day) Start() time.Time { return time.Unix(int64(d)*int64(day.Seconds()), 0).UTC() }

// End is the first moment of the next day.
func (d Day) End() time.Time { return (d + 1).Start() }

func (d Day) String() string { return d.Start().Format(time.DateOnly) }

func (d Day) monday() Day { return d - (d+3)%7 } // day 0 was a Thursday

// Span is how long a table collects scores. Its number is stored.
type Span uint8

// The spans.
const (
	Forever Span = iota
	OneWeek
	OneDay
)

// Valid reports whether this release knows the span.
func (s Span) Valid() bool { return s <= OneDay }

// Table names one ranking within a scope.
type Table struct {
	Span Span
	Size int
	From Day // its first day; 0 for Forever
}

// Expires is when the table is deleted: a day after it closes. It is zero for a table that never closes.
func (t Table) Expires() time.Time {
	switch t.Span {
	case OneWeek:
		return (t.From + 7).End()
	case OneDay:
		return (t.From + 1).End()
	default:
		return time.Time{}
	}
}

// Expired reports whether the table is no longer kept.
func (t Table) Expired(now time.Time) bool { return passed(t.Expires(), now) }

// Period picks a table relative to the present. Its number is part of custom ids.
type Period uint8

// The periods. Today and Yesterday are the daily game's standings.
const (
	AllTime Period = iota
	ThisWeek
	Today
	Yesterday
)

// Table is the period's table at a moment. The daily standings ignore size.
func (p Period) Table(size int, at time.Time) Table {
	switch today := DayOf(at); p {
	case ThisWeek:
		return Table{Span: OneWeek, Size: size, From: today.monday()}
	case Today:
		return Table{Span: OneDay, Size: DailySize, From: today}
	case Yesterday:
		return Table{Span: OneDay, Size: DailySize, From: today - 1}
	default:
		return Table{Size: size}
	}
}

// KeptTables lists every table that may exist at a moment.
func KeptTables(now time.Time) []Table {
	tables := []Table{Today.Table(DailySize, now), Yesterday.Table(DailySize, now)}
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		tables = append(tables, AllTime.Table(size, now), ThisWeek.Table(size, now), ThisWeek.Table(size, now.Add(-7*day)))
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
