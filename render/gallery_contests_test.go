package render_test

import (
	"fmt"
	"strings"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/report"
	"twenty48/engine/season"
)

// leaderboard is a page of a leaderboard with so many players, who have the longest names if there are many.
func leaderboard(of match.Leaderboard, players int) *match.Page {
	page := &match.Page{Leaderboard: of, Players: players}
	for i := range min(players, match.PageSize) {
		entry := match.Entry{Rank: i + 1, User: match.UserID(1e18 + i), Name: fmt.Sprint("☺", i), Result: match.Result{Score: 20_000 - 1000*i, Top: 11}}
		if players > match.PageSize {
			entry.Name = longName
		}
		page.Entries, page.Own = append(page.Entries, entry), entry
	}
	return page
}

func champions(count int) (all []report.Champion) {
	for i := range count {
		title := season.Title{User: match.UserID(1e18 + i), Result: match.Result{Score: 20_000, Top: 11}, Size: 3 + i%6, Day: today + match.Day(31*i)}
		if title.League = i == 6; i%2 == 1 {
			title.Event, title.Name = 9, strings.Repeat("*", i/2*10)
		}
		all = append(all, report.Champion{Title: title, Player: longName})
	}
	return all
}

func (g *gallery) rankings() {
	for period := match.AllTime; period <= match.LastWeek; period++ {
		g.add(fmt.Sprint("period ", period), g.Leaderboard(leaderboard(match.Leaderboard{Size: 4}, []int{0, 1, 3, 21, 1500}[period]), period, reader, name))
	}
	league := leaderboard(today.League(), 2)
	league.Entries[0].Dailies, league.Entries[1].Dailies = 5, 1
	g.add("league", g.Leaderboard(league, match.League, reader, name))
	best := match.Best{Leaderboard: match.Leaderboard{Size: 4}, Game: 3, Result: match.Result{Score: 20_000, Top: 11}}
	g.add("bests", g.PersonalBests([]match.Best{best}, match.AllTime, name))
	g.add("no bests", g.PersonalBests(nil, match.ThisWeek, name))
	g.add("no champions", g.Champions(&report.ChampionsPage{Pages: 1}, 4, reader))
	g.add("champions", g.Champions(&report.ChampionsPage{Pages: 2, Champions: champions(12)[:10], Own: 2}, match.AllSizes, reader))
	g.add("more champions", g.Champions(&report.ChampionsPage{Number: 1, Pages: 2, Champions: champions(12)[10:]}, match.AllSizes, reader))

	practice := gameAt(match.ModeSolo, ending, 5000, engine.Left)
	practice.Status = match.Practice
	g.add("no stats", must(g.Stats(&report.Stats{}, name)))
	g.add("stats", must(g.Stats(&report.Stats{
		Scope: club, Today: today, Titles: 2, Ranks: map[int]int{4: 3}, Duels: match.DuelRecord{Wins: 1, Losses: 2, Draws: 3},
		Player: match.Player{Played: 1200, Wins: 3, Top: 11, Streak: match.Streak{Last: today, Length: 1}, Bests: []match.Best{best}},
		Recent: []match.Match{practice, gameAt(match.ModeSolo, ending, 100, engine.Left)},
	}, name)))
	g.add("daily stats", must(g.Stats(&report.Stats{
		Scope: club, Player: match.Player{Played: 1}, Recent: []match.Match{gameAt(match.ModeDaily, small, 0, engine.Left)},
	}, name)))
}

func (g *gallery) contests() {
	for i, result := range []report.ContestResult{
		{Match: gameAt(match.ModeDaily, small, 0, engine.Left), Streak: 2, League: report.Standing{Rank: 2, Players: 5}, Next: noon, Standings: *leaderboard(today.Leaderboard(), 3)},
		{Match: gameAt(match.ModeDaily, small, 0, engine.Left)},
		{Match: gameAt(match.ModeEvent, open4, 0, engine.Left), Event: cup, Next: noon, Standings: *leaderboard(match.EventLeaderboard(), 1)},
		{Match: gameAt(match.ModeEvent, open4, 0), Event: cup},
		{Match: gameAt(match.ModeDaily, small, 0, engine.Left), Expired: true},
		{Match: gameAt(match.ModeEvent, open4, 0), Event: match.Event{ID: 9, End: match.Early}, Standings: *leaderboard(match.EventLeaderboard(), 12)},
	} {
		result.Name = name
		g.add(fmt.Sprint("result ", i), g.ContestResult(&result))
	}
	duel := match.Duel{Scope: club, ID: 7, Size: 3, Deadline: noon, Challenger: match.Duellist{User: 2, Name: name}, Opponent: match.Duellist{User: 8, Name: "☺2"}}
	g.add("invitation", g.Invitation(&duel))
	g.add("already open", g.DuelAlreadyOpen(&duel))
	duel.Challenger.Finished = true
	for duel.Stage = match.Running; duel.Stage <= match.Decided; duel.Stage++ {
		g.add(fmt.Sprint("stage ", duel.Stage), g.Duel(&duel))
	}
	duel.Stage, duel.Challenger.Started, duel.Opponent.Started, duel.Challenger.Score = match.Decided, true, true, 1000
	for _, duel.Opponent.Score = range []int{4, 1000, 2000} {
		g.add(fmt.Sprint("against ", duel.Opponent.Score), g.Duel(&duel))
	}
	g.add("gone", g.DuelGoneCard())
	g.add("called off", g.DuelCalledOff())

	cancelled := cup
	cancelled.End, cancelled.Name = match.Cancelled, ""
	g.add("event", g.EventCard(club, &cup, noon))
	g.add("closed event", g.EventCard(club, &cup, cup.Closes))
	g.add("ended event", g.EventCard(club, &match.Event{ID: 9, Size: 4, Cap: 300, Closes: noon, End: match.Early}, noon))
	g.add("cancelled event", g.EventCard(club, &cancelled, cup.Closes))
	for _, players := range []int{0, 1, 1500} {
		state := &season.ServerState{Scope: club, Now: noon}
		pages := []match.Page{*leaderboard(today.Leaderboard(), players), *leaderboard(new(match.Server).Leaderboard(match.ThisWeek, 4, noon), players)}
		if players > 1 {
			state.Server.Event, state.Relay = cup, &relay.Relay{}
			for _, size := range []int{3, 5, 6, 7, 8} {
				pages = append(pages, *leaderboard(new(match.Server).Leaderboard(match.ThisWeek, size, noon), players))
			}
			pages = append(pages, *leaderboard(today.League(), players))
		}
		g.add(fmt.Sprint("live with ", players), g.LivePost(state, pages))
		if players > 0 {
			g.add(fmt.Sprint("event with ", players), g.EventPost(club, &cup, leaderboard(match.EventLeaderboard(), players)))
		}
	}
	g.posts()
}

func (g *gallery) posts() {
	state, morning := &season.ServerState{Scope: club, Now: noon}, &report.Morning{Day: today}
	state.Season.Streak, state.Season.Records[4] = match.Streak{Last: today - 2, Length: 12}, 100
	g.add("quiet morning", g.MorningPost(state, morning, nil))
	state.Season.Streak.Last++
	state.Puzzles = map[match.Day]match.PuzzleTally{today - 1: {Tried: 7, Solved: 5}}
	morning.Daily = *leaderboard((today - 1).Leaderboard(), 4)
	morning.Records = []report.Champion{{Title: season.Title{Size: 4, Result: match.Result{Score: 20_000}}, Player: name}}
	g.add("morning", g.MorningPost(state, morning, nil))
	state.Relay, state.Setup.Ping, morning.FirstWin = &relay.Relay{}, 6, name
	g.add("morning with everything", must(g.IllustratedMorningPost(state, morning, nil)))

	week := &report.Week{Monday: today.Monday(), League: *leaderboard(today.League(), 4), Champions: champions(60), Players: 75, Holders: champions(5)}
	state.Server.Results.Role = 6
	g.add("week", g.WeekPost(state, week))
	state.Setup.RoleForLeague, week.Champions, week.Holders = true, champions(2), champions(1)
	week.Holders[0].Day = week.Monday
	g.add("week of the league", g.WeekPost(state, week))
}
