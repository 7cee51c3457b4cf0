package match

import (
	"cmp"
	"slices"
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
	OneLeague // never stored: it is summed from a week's daily tables
)

// Valid reports whether this release can store the span.
func (s Span) Valid() bool { return s <= OneEvent }

// Table names one ranking within a scope.
type Table struct {
	Span Span
	Size int
	From Day // its first day; 0 for Forever
	Slot int // of a [ClosedEvent]; 0 for the latest event's table, and for any other
}

// closedTableDays is how long a table outlives its week: all through the next week in any time zone.
// A day's table lasts as long, since the week's league is summed from it.
const closedTableDays = 8

// Expires is when the table is deleted. It is zero for a table that has no last day.
func (t Table) Expires() time.Time {
	if t.Span == Forever || t.Span == OneEvent {
		return time.Time{}
	}
	return (t.From.Monday() + 7 + closedTableDays).Start()
}

// Expired reports whether the table is no longer kept.
func (t Table) Expired(now time.Time) bool { return passed(t.Expires(), now) }

func (t Table) ofContest() bool { return t.Span == OneDay || t.Span == OneEvent }

// compare orders tables by their first day, and then by size.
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
	League    // this week's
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
	case League:
		return today.League()
	default:
		return Table{Size: size}
	}
}

// KeptTables lists every table that may exist at a moment, in any time zone.
func KeptTables(now time.Time) []Table {
	tables, tomorrow := []Table{EventTable()}, DayOf(now)+1
	for slot := 1; slot <= KeptEvents; slot++ {
		tables = append(tables, Table{Span: OneEvent, Slot: slot})
	}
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
	Dailies int // how many of them a league's score sums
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

// PageOf ranks all of a table's entries and returns one page of them, or the last if there are fewer.
func PageOf(table Table, entries []Entry, reader UserID, number int) Page {
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Top, a.Top), cmp.Compare(b.User, a.User))
	})
	page := Page{Table: table, Players: len(entries), Own: Entry{User: reader}}
	for i := range entries {
		entries[i].Rank = i + 1
		if i > 0 && entries[i].Score == entries[i-1].Score {
			entries[i].Rank = entries[i-1].Rank
		}
		if entries[i].User == reader {
			page.Own = entries[i]
		}
	}
	page.Number = min(number, page.Pages()-1)
	entries = entries[page.Number*PageSize:]
	page.Entries = entries[:min(len(entries), PageSize)]
	return page
}
