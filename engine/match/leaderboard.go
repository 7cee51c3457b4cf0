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

// Leaderboard is the standings of the day's daily game.
func (d Day) Leaderboard() Leaderboard { return Leaderboard{Span: OneDay, Size: DailySize, From: d} }

// Monday is the first day of the day's week.
func (d Day) Monday() Day { return d - (d+3)%7 } // day 0 was a Thursday

// Span is how long a leaderboard collects scores. Its number is stored.
type Span uint8

// The spans.
const (
	Forever Span = iota
	OneWeek
	OneDay
	OneEvent
	OneLeague // never stored: it is summed from a week's daily leaderboards
)

// Valid reports whether this release can store the span.
func (s Span) Valid() bool { return s <= OneEvent }

// Leaderboard names one ranking within a scope.
type Leaderboard struct {
	Span Span
	Size int
	From Day // its first day; 0 for Forever
	Slot int // of a [season.ClosedEvent]; 0 for the latest event's leaderboard, and for any other
}

// closedLeaderboardDays is how long a leaderboard outlives its week: all through the next week in any time zone.
// A day's leaderboard lasts as long, since the week's league is summed from it.
const closedLeaderboardDays = 8

// Expires is when the leaderboard is deleted. It is zero for a leaderboard that has no last day.
func (t Leaderboard) Expires() time.Time {
	if t.Span == Forever || t.Span == OneEvent {
		return time.Time{}
	}
	return (t.From.Monday() + 7 + closedLeaderboardDays).Start()
}

// Expired reports whether the leaderboard is no longer kept.
func (t Leaderboard) Expired(now time.Time) bool { return passed(t.Expires(), now) }

func (t Leaderboard) ofContest() bool { return t.Span == OneDay || t.Span == OneEvent }

// Compare orders leaderboards by their first day, and then by size.
func (t Leaderboard) Compare(other Leaderboard) int {
	return cmp.Or(cmp.Compare(t.From, other.From), cmp.Compare(t.Size, other.Size))
}

// Period picks a leaderboard relative to the present. Its number is part of custom ids.
type Period uint8

// The periods. Today and Yesterday are the daily game's standings.
const (
	AllTime Period = iota
	ThisWeek
	Today
	Yesterday
	LastWeek
	Champions // no leaderboard, but the winners of those that have closed
	League    // this week's
)

func (p Period) leaderboardOn(size int, today Day) Leaderboard {
	switch p {
	case ThisWeek:
		return Leaderboard{Span: OneWeek, Size: size, From: today.Monday()}
	case LastWeek:
		return ThisWeek.leaderboardOn(size, today-7)
	case Today:
		return today.Leaderboard()
	case Yesterday:
		return (today - 1).Leaderboard()
	case League:
		return today.League()
	default:
		return Leaderboard{Size: size}
	}
}

// KeptLeaderboards lists every leaderboard that may exist at a moment, in any time zone.
func KeptLeaderboards(now time.Time) []Leaderboard {
	leaderboards, tomorrow := []Leaderboard{EventLeaderboard()}, DayOf(now)+1
	for slot := 1; slot <= KeptEvents; slot++ {
		leaderboards = append(leaderboards, Leaderboard{Span: OneEvent, Slot: slot})
	}
	for d := tomorrow; !d.Leaderboard().Expired(now); d-- {
		leaderboards = append(leaderboards, d.Leaderboard())
	}
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		leaderboards = append(leaderboards, Leaderboard{Size: size})
		for week := ThisWeek.leaderboardOn(size, tomorrow); !week.Expired(now); week.From -= 7 {
			leaderboards = append(leaderboards, week)
		}
	}
	return leaderboards
}

// PageSize is the number of entries on a page of a leaderboard.
const PageSize = 10

// Entry is a player's line in a leaderboard. Equal scores share a rank, and rank 0 means not listed.
type Entry struct {
	Rank int
	User UserID
	Name string
	Result
	Dailies int // how many of them a league's score sums
}

// Page is one page of a leaderboard, as one player sees it.
type Page struct {
	Leaderboard Leaderboard
	Number      int // from 0
	Players     int // on all pages
	Entries     []Entry
	Own         Entry
}

// Pages is the number of pages in the leaderboard. An empty leaderboard has one.
func (p Page) Pages() int { return max(1, (p.Players+PageSize-1)/PageSize) }

// PageOf ranks all of a leaderboard's entries and returns one page of them, or the last if there are fewer.
func PageOf(leaderboard Leaderboard, entries []Entry, reader UserID, number int) Page {
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Top, a.Top), cmp.Compare(b.User, a.User))
	})
	page := Page{Leaderboard: leaderboard, Players: len(entries), Own: Entry{User: reader}}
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
