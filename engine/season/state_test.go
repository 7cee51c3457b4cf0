package season_test

import (
	"math/rand/v2"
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

// mornings follows a server's schedule to its end, and lists when each morning post came. at is called before each run.
func mornings(a *season.ServerState, at func()) (posted []string) {
	for ; !a.Now.IsZero(); a.Now = a.Next() {
		at()
		if today, due := a.MorningToPost(); due {
			a.Season.Posted.Day = today - 1
			posted = append(posted, a.Now.UTC().Format("Jan 2 15:04"))
		}
	}
	return posted
}

func TestTheMorningPostComesThreeTimesWithoutPlay(t *testing.T) {
	a := posting(noon)
	expect.Equal(t, "posts of a server where nobody ever plays", mornings(a, func() {}), []string{"Jan 7 00:00", "Jan 8 00:00", "Jan 9 00:00"})
	a.Now, a.Played, a.Setup.Hour = noon.Add(14*day), []match.Day{wednesday + 14}, 9
	expect.Equal(t, "posts after one move", mornings(a, func() {}), []string{"Jan 21 09:00", "Jan 22 09:00", "Jan 23 09:00", "Jan 24 09:00"})
}

func TestTheMorningPostFollowsSummerTime(t *testing.T) {
	for _, c := range []struct {
		zone, from string
		hour       int
		want       []string
	}{
		{"America/New_York", "2027-03-12", 2, []string{"Mar 13 07:00", "Mar 14 07:00", "Mar 15 06:00"}}, // 02:00 is skipped
		{"America/New_York", "2027-11-05", 1, []string{"Nov 6 05:00", "Nov 7 05:00", "Nov 8 06:00"}},    // 01:00 comes twice
		{"Europe/Berlin", "2027-03-26", 2, []string{"Mar 27 01:00", "Mar 28 01:00", "Mar 29 00:00"}},
		{"America/Santiago", "2027-09-03", 0, []string{"Sep 4 04:00", "Sep 5 04:00", "Sep 6 03:00"}}, // midnight is skipped
		{"America/Nuuk", "2027-03-25", 23, []string{"Mar 27 01:00", "Mar 28 00:00", "Mar 29 00:00"}}, // the day's last hour is skipped
	} {
		a := posting(expect.Must(time.Parse(time.DateOnly, c.from))(t).Add(12 * time.Hour))
		a.Server.Calendar.Zone, a.Setup.Hour, a.Server.Results.Since = c.zone, c.hour, match.DayOf(a.Now)
		expect.Equal(t, c.zone+" from "+c.from, mornings(a, func() {}), c.want)
	}
}

func TestEachMorningIsPostedOnceWhateverTheAdminChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	zones := []string{"UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kolkata", "Europe/Berlin", "America/Los_Angeles"}
	a := posting(noon)
	a.Season.Posted.Day = wednesday - 1
	for range 3000 {
		a.Played = []match.Day{a.Server.Calendar.Day(a.Now) - 1}
		if today, due := a.MorningToPost(); due {
			expect.Equal(t, "the day told of", today-1, a.Season.Posted.Day+1)
			a.Season.Posted.Day = today - 1
		}
		if change := a.Now.Add(time.Duration(1+random.IntN(30*60)) * time.Minute); change.Before(a.Next()) {
			a.Now, a.Setup.Hour = change, random.IntN(24)
			a.Server.Calendar.SetZone(zones[random.IntN(len(zones))], change)
		} else {
			a.Now = a.Next()
		}
	}
}

func TestAfterDowntimeOnlyTodayIsPosted(t *testing.T) {
	a := posting(noon.Add(3*day), (wednesday - 1).Leaderboard(), wednesday.Leaderboard(), (wednesday + 1).Leaderboard())
	today, due := a.MorningToPost()
	expect.Equal(t, "today's post is due", due && today == wednesday+3, true)
	expect.Equal(t, "the streak", a.Streak().Length, 3)
}

func TestEveryAbsentPlayerIsAskedAboutInTurn(t *testing.T) {
	absent, asked := make([]match.UserID, 25), map[match.UserID]bool{}
	for i := range absent {
		absent[i] = match.UserID(i)
	}
	for week := range time.Duration(3) {
		some := posting(noon.Add(week * 7 * day)).MembersToAsk(absent)
		expect.Equal(t, "questions in a week", len(some), 10)
		for _, user := range some {
			asked[user] = true
		}
	}
	expect.Equal(t, "members asked about in three weeks", len(asked), 25)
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

func TestOldTitlesAreArchivedAndTheOldestMakeRoom(t *testing.T) {
	var current season.Season
	page := &match.Page{Entries: []match.Entry{{Rank: 1}}}
	current.AwardTitles(season.Title{Size: 4, Day: 4}, page)
	for id := range match.GameID(2001) {
		current.AwardTitles(season.Title{Event: id + 1, Day: 5}, page)
	}
	expect.Equal(t, "an archive is needed", current.NeedsArchive(wednesday), true)
	current.Archive(wednesday)
	expect.Equal(t, "past titles, and the oldest", []int{len(current.Past), int(current.Past[0].Event)}, []int{2000, 2})
	expect.Equal(t, "recent titles, which the role needs", current.Titles, []season.Title{{Size: 4, Day: 4}})
}

func TestTroubleIsTriedEverMoreRarely(t *testing.T) {
	a := posting(noon)
	a.Server.Results.Since -= 9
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
	a.Server.Results, a.Season.Awarded.Event = match.Results{}, 1
	expect.Equal(t, "the next run", a.Next(), time.Time{})
}

func TestAScoreAsksForARun(t *testing.T) {
	var server match.Server
	leaderboards := []match.Leaderboard{{Size: 4}, week(monday, 4)}
	expect.Equal(t, "a week's first score", season.DueAfterMove(&server, club, &match.Player{}, leaderboards, noon), (monday + 7).Start().Add(grace))
	scored := &match.Player{Bests: []match.Best{{Leaderboard: leaderboards[1], Result: match.Result{Score: 4}}}}
	expect.Equal(t, "a later one", season.DueAfterMove(&server, club, scored, leaderboards, noon), time.Time{})
	expect.Equal(t, "one in a DM", season.DueAfterMove(&server, match.Scope{User: 2}, &match.Player{}, leaderboards, noon), time.Time{})
	server.Results.Channel = 5
	for now := noon; now.Before(noon.Add(2 * time.Minute)); now = now.Add(700 * time.Millisecond) {
		if wait := season.DueAfterMove(&server, match.Scope{Server: 17 << 22}, scored, leaderboards, now).Sub(now); wait < grace || wait > season.LiveInterval {
			t.Errorf("at %s the live leaderboard waits %s", now, wait)
		}
	}
}
