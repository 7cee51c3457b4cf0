package match

import (
	"cmp"
	"slices"
	"time"

	"twenty48/engine"
)

// Leaderboard is the standings of the day's daily game.
func (d Day) Leaderboard() Leaderboard { return Leaderboard{Span: OneDay, Size: DailySize, From: d} }

// Span is how long a leaderboard collects scores. Its number is stored.
type Span uint8

// The spans.
const (
	Forever Span = iota
	OneWeek
	OneDay
	OneEvent
	OneLeague // the sums of each player's best dailies of a week
)

// Valid reports whether a stored [Best] can have the span. A league has no Best.
func (s Span) Valid() bool { return s <= OneEvent }

// Leaderboard names one ranking within a scope.
type Leaderboard struct {
	Span Span
	Size int
	From Day // its first day; 0 for Forever
	Slot int // where a closed event's standings are kept, from 1; otherwise 0
}

// closedLeaderboardDays is how long a leaderboard outlives its week: all through the next week in any time zone.
// A day's leaderboard lasts as long, since the week's league is made of its games.
const closedLeaderboardDays = 8

// Expires is when the leaderboard is deleted. It is zero for a leaderboard that has no last day.
func (l Leaderboard) Expires() time.Time {
	if l.Span == Forever || l.Span == OneEvent {
		return time.Time{}
	}
	return (l.From.Monday() + 7 + closedLeaderboardDays).Start()
}

// Ends is when a leaderboard of a day or a week closes, by a server's calendar. It is zero for any other.
func (l Leaderboard) Ends(calendar *Calendar) time.Time {
	switch l.Span {
	case OneDay:
		return calendar.Start(l.From + 1)
	case OneWeek, OneLeague:
		return calendar.Start(l.From + 7)
	default:
		return time.Time{}
	}
}

// Expired reports whether the leaderboard is no longer kept.
func (l Leaderboard) Expired(now time.Time) bool { return passed(l.Expires(), now) }

func (l Leaderboard) ofContest() bool { return l.Span != Forever && l.Span != OneWeek }

// Compare orders leaderboards by their first day, and then by size.
func (l Leaderboard) Compare(other Leaderboard) int {
	return cmp.Or(cmp.Compare(l.From, other.From), cmp.Compare(l.Size, other.Size))
}

// OpenLeaderboards is [Match.Leaderboards] without a week that has closed.
func (m *Match) OpenLeaderboards(today Day) []Leaderboard {
	return slices.DeleteFunc(m.Leaderboards(), func(l Leaderboard) bool { return l.Span == OneWeek && l.From < today.Monday() })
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
	LastLeague
)

// HasSizes reports whether the period has a leaderboard for each size of board.
func (p Period) HasSizes() bool { return p == AllTime || p == ThisWeek || p == LastWeek }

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
	case LastLeague:
		return (today - 7).League()
	default:
		return Leaderboard{Size: size}
	}
}

// KeptWeeks lists the Monday of each week whose leaderboards may exist at a moment, in any time zone.
func KeptWeeks(now time.Time) (mondays []Day) {
	for monday := (DayOf(now) + 1).Monday(); !monday.League().Expired(now); monday -= 7 {
		mondays = append(mondays, monday)
	}
	return mondays
}

// KeptLeaderboards lists every leaderboard that may exist at a moment, in any time zone.
func KeptLeaderboards(now time.Time) (leaderboards []Leaderboard) {
	for slot := range KeptEvents + 1 {
		leaderboards = append(leaderboards, Leaderboard{Span: OneEvent, Slot: slot})
	}
	for _, d := range KeptDays(now) {
		leaderboards = append(leaderboards, d.Leaderboard())
	}
	mondays := KeptWeeks(now)
	for _, monday := range mondays {
		leaderboards = append(leaderboards, monday.League())
	}
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		leaderboards = append(leaderboards, Leaderboard{Size: size})
		for _, monday := range mondays {
			leaderboards = append(leaderboards, ThisWeek.leaderboardOn(size, monday))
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
	Dailies int // how many a league's score sums; such an entry has no top tile
}

// Page is one page of a leaderboard, as one player sees it.
type Page struct {
	Leaderboard Leaderboard
	Number      int // from 0
	Players     int // on all pages
	Entries     []Entry
	Own         Entry
	Ends        time.Time // when the leaderboard closes, if the reader is to be told
}

// Pages is the number of pages in the leaderboard. An empty leaderboard has one.
func (p Page) Pages() int { return max(1, (p.Players+PageSize-1)/PageSize) }

// Chase compares a ranked game's score with the other members'.
type Chase struct {
	// Next is the member to pass: the lowest one who is not behind the player. It is zero if there is none.
	Next Entry
	// Leads says that the game is alone in first place on its first leaderboard, and that others are listed there.
	Leads bool
	// RunnerUp is the best score behind a game that leads.
	RunnerUp int
}

// Turnout counts the members who made a move in a week.
type Turnout struct {
	Players int
	ByMode  map[Mode]int // of the modes that were played
}
