package season_test

import (
	"testing"
	"time"

	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/season"
)

const grace, day = 3 * time.Second, 24 * time.Hour

var (
	club      = match.Scope{Server: 1}
	noon      = time.Date(2027, time.January, 6, 12, 0, 0, 0, time.UTC)
	wednesday = match.DayOf(noon)
	monday    = wednesday - 2
)

func week(from match.Day, size int) match.Leaderboard {
	return match.Leaderboard{Span: match.OneWeek, Size: size, From: from}
}

// posting is the state of a server that chose a results channel on Wednesday, and has players on these leaderboards.
func posting(now time.Time, leaderboards ...match.Leaderboard) *season.ServerState {
	a := &season.ServerState{Scope: club, Now: now, Players: map[match.Leaderboard]int{}}
	a.Server.Results = match.Results{Channel: 5, Since: wednesday, Role: 7}
	for _, leaderboard := range leaderboards {
		a.Players[leaderboard] = 1
	}
	return a
}

func crown(a *season.ServerState, winners ...match.UserID) {
	page := match.Page{Entries: []match.Entry{{Rank: len(winners) + 1, User: 99}}}
	for _, user := range winners {
		page.Entries = append(page.Entries, match.Entry{Rank: 1, User: user})
	}
	_, titles := a.PendingTitles()
	for _, title := range titles {
		a.Season.AwardTitles(title, &page)
	}
}

func second[T any](_ T, due bool) bool { return due }

func TestADayIsPostedOnceItHasClosed(t *testing.T) {
	closes := wednesday.End().Add(grace)
	a := posting(closes.Add(-time.Millisecond), (wednesday - 1).Leaderboard(), wednesday.Leaderboard())
	expect.Equal(t, "due early, or from before the channel was chosen", second(a.DayToPost()), false)
	expect.Equal(t, "the next visit", a.Next(), closes)

	a.Now = closes.Add(3 * day)
	a.Players[(wednesday + 1).Leaderboard()] = 1
	latest, due := a.DayToPost()
	expect.Equal(t, "after downtime", due && latest == wednesday+1, true)
	expect.Equal(t, "the streak", a.Streak().Length, 3)
	a.Season.Posted.Day = latest
	expect.Equal(t, "due again", second(a.DayToPost()), false)
	expect.Equal(t, "the visit that crowns the league", a.Next(), (monday + 7).Start().Add(grace))
	a.Now = a.Next()
	expect.Equal(t, "the next visit of an idle server", a.Next(), time.Time{})
}

func TestEveryWeekIsCrownedAndOnlyTheLatestPosted(t *testing.T) {
	a := posting((monday + 14).Start().Add(grace), week(monday, 4), week(monday+7, 5), week(monday+14, 4))
	crown(a, 1, 2)
	crown(a, 3)
	expect.Equal(t, "titles of each who tied, and of a later leader", []int{len(a.Season.TitlesOf(1)), len(a.Season.TitlesOf(2)), len(a.Season.Titles)}, []int{2, 2, 4})
	latest, due := a.WeekToPost()
	expect.Equal(t, "the later week is due", due && latest == monday+7, true)
	a.Server.Results.Since = monday + 14
	expect.Equal(t, "due in a channel chosen since", second(a.WeekToPost()), false)
}

func TestTheRoleFollowsTheLastWinnersAtTheDefaultSize(t *testing.T) {
	a := posting((monday + 14).Start().Add(grace), week(monday, 4), week(monday+7, 5))
	crown(a, 1, 2)
	expect.Equal(t, "the winners, after a week without one", a.RoleWinners(), []match.UserID{1, 2})
	a.Setup.RoleForLeague = true
	expect.Equal(t, "the league's winners, and the former ones", [][]match.UserID{a.RoleWinners(), a.FormerWinners()}, [][]match.UserID{nil, {2, 1}})
	a.Setup.RoleForLeague = false
	a.Season.Reset(4)
	expect.Equal(t, "the winners after a reset", a.RoleWinners(), nil)
	expect.Equal(t, "titles at other sizes", len(a.Season.Titles), 2)
}

func TestTheOldestTitlesMakeRoom(t *testing.T) {
	var current season.Season
	for id := range match.GameID(1001) {
		current.AwardTitles(season.Title{Event: id + 1}, &match.Page{Entries: []match.Entry{{Rank: 1}}})
	}
	expect.Equal(t, "titles, and the oldest", []int{len(current.Titles), int(current.Titles[0].Event)}, []int{1000, 2})
}

func TestTroubleIsTriedEverMoreRarely(t *testing.T) {
	a := posting(noon)
	var pauses []time.Duration
	for {
		a.Season.PostFailure.Record(season.CannotSend, 5, a.Now)
		next := a.Next()
		if next.IsZero() || len(pauses) > 99 {
			break
		}
		pauses, a.Now = append(pauses, next.Sub(a.Now)), next
	}
	expect.Equal(t, "the first and the last pause", []time.Duration{pauses[0], pauses[len(pauses)-1]}, []time.Duration{10 * time.Minute, day})
	expect.Equal(t, "tries without play", len(pauses), 16)
}

// A host may delete a damaged server record, and leave the season.
func TestNothingIsDueForAnEventThatIsNoLongerStored(t *testing.T) {
	a := posting(noon)
	a.Season.Awarded.Event = 1
	expect.Equal(t, "the next visit", a.Next(), time.Time{})
}

func TestAScoreAsksForAVisit(t *testing.T) {
	var server match.Server
	leaderboards := []match.Leaderboard{{Size: 4}, week(monday, 4)}
	expect.Equal(t, "a week's first score", season.DueAfterScore(&server, club, &match.Player{}, leaderboards, noon), (monday + 7).Start().Add(grace))
	scored := &match.Player{Bests: []match.Best{{Leaderboard: leaderboards[1], Result: match.Result{Score: 4}}}}
	expect.Equal(t, "a later one", season.DueAfterScore(&server, club, scored, leaderboards, noon), time.Time{})
	expect.Equal(t, "one in a DM", season.DueAfterScore(&server, match.Scope{User: 2}, &match.Player{}, leaderboards, noon), time.Time{})
	server.Results.Channel = 5
	for now := noon; now.Before(noon.Add(2 * time.Minute)); now = now.Add(700 * time.Millisecond) {
		if wait := season.DueAfterScore(&server, match.Scope{Server: 17 << 22}, scored, leaderboards, now).Sub(now); wait < grace || wait > season.LiveInterval {
			t.Errorf("at %s the live leaderboard waits %s", now, wait)
		}
	}
}
