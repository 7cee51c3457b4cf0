package render_test

import (
	"fmt"
	"strings"

	"twenty48/engine"
	"twenty48/engine/match"
)

// table is a page of a table with so many players, who have the longest names if there are many.
func table(of match.Table, players int) *match.Page {
	page := &match.Page{Table: of, Players: players}
	for i := range min(players, match.PageSize) {
		entry := match.Entry{Rank: i + 1, User: match.UserID(1e18 + i), Name: fmt.Sprint("☺", i), Result: match.Result{Score: 20_000 - 1000*i, Top: 11}}
		if players > match.PageSize {
			entry.Name = longName
		}
		page.Entries, page.Own = append(page.Entries, entry), entry
	}
	return page
}

func champions(count int) (all []match.Champion) {
	for i := range count {
		title := match.Title{User: match.UserID(1e18 + i), Result: match.Result{Score: 20_000, Top: 11}, Size: 3 + i%6, Day: today + match.Day(31*i)}
		if title.League = i == 6; i%2 == 1 {
			title.Event, title.Name = 9, strings.Repeat("*", i/2*10)
		}
		all = append(all, match.Champion{Title: title, Player: longName})
	}
	return all
}

func (g *gallery) rankings() {
	for period := match.AllTime; period <= match.LastWeek; period++ {
		g.add(fmt.Sprint("period ", period), g.Leaderboard(table(match.Table{Size: 4}, []int{0, 1, 3, 21, 1500}[period]), period, reader, name))
	}
	league := table(today.League(), 2)
	league.Entries[0].Dailies, league.Entries[1].Dailies = 5, 1
	g.add("league", g.Leaderboard(league, match.League, reader, name))
	best := match.Best{Table: match.Table{Size: 4}, Game: 3, Result: match.Result{Score: 20_000, Top: 11}}
	g.add("bests", g.PersonalBests([]match.Best{best}, match.AllTime, name))
	g.add("no bests", g.PersonalBests(nil, match.ThisWeek, name))
	g.add("no champions", g.Champions(&match.ChampionsPage{Pages: 1}, 4, reader))
	g.add("champions", g.Champions(&match.ChampionsPage{Pages: 2, Champions: champions(12)[:10], Own: 2}, match.EverySize, reader))
	g.add("more champions", g.Champions(&match.ChampionsPage{Number: 1, Pages: 2, Champions: champions(12)[10:]}, match.EverySize, reader))

	practice := gameAt(match.Solo, ending, 5000, engine.Left)
	practice.Status = match.Practice
	g.add("no stats", must(g.Stats(&match.Stats{At: noon}, name)))
	g.add("stats", must(g.Stats(&match.Stats{
		Scope: club, At: noon, Today: today, Titles: 2, Ranks: map[int]int{4: 3}, Duels: match.DuelRecord{Wins: 1, Losses: 2, Draws: 3},
		Player: match.Player{Played: 1200, Wins: 3, Top: 11, Streak: match.Streak{Last: today, Length: 1}, Bests: []match.Best{best}},
		Recent: []match.Match{practice, gameAt(match.Solo, ending, 100, engine.Left)},
	}, name)))
	g.add("daily stats", must(g.Stats(&match.Stats{
		Scope: club, At: noon, Player: match.Player{Played: 1}, Recent: []match.Match{gameAt(match.Daily, small, 0, engine.Left)},
	}, name)))
}

func (g *gallery) contests() {
	for i, result := range []match.DailyResult{
		{Match: gameAt(match.Daily, small, 0, engine.Left), Streak: 2, League: match.Standing{Rank: 2, Players: 5}, Next: noon, Standings: *table(today.Table(), 3)},
		{Match: gameAt(match.Daily, small, 0, engine.Left)},
		{Match: gameAt(match.ServerEvent, open4, 0, engine.Left), Event: cup, Next: noon, Standings: *table(match.EventTable(), 1)},
		{Match: gameAt(match.ServerEvent, open4, 0), Event: cup},
		{Match: gameAt(match.Daily, small, 0, engine.Left), Expired: true},
		{Match: gameAt(match.ServerEvent, open4, 0), Event: match.Event{ID: 9, End: match.Early}, Standings: *table(match.EventTable(), 12)},
	} {
		result.Name = name
		g.add(fmt.Sprint("result ", i), g.DailyResult(&result))
		g.add(fmt.Sprint("share ", i), g.DailyShare(&result))
	}
	duel := match.Challenge{Scope: club, ID: 7, Size: 3, Deadline: noon, Challenger: match.Duellist{User: 2, Name: name}, Opponent: match.Duellist{User: 8, Name: "☺2"}}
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
		agenda := &match.Agenda{Scope: club, Now: noon}
		pages := []match.Page{*table(today.Table(), players), *table(new(match.Server).Table(match.ThisWeek, 4, noon), players)}
		if players > 1 {
			agenda.Server.Event, agenda.Relay = cup, &match.Relay{}
			for _, size := range []int{3, 5, 6, 7, 8} {
				pages = append(pages, *table(new(match.Server).Table(match.ThisWeek, size, noon), players))
			}
			pages = append(pages, *table(today.League(), players))
		}
		g.add(fmt.Sprint("live with ", players), g.LivePost(agenda, pages))
		if players > 0 {
			g.add(fmt.Sprint("event with ", players), g.EventPost(club, &cup, table(match.EventTable(), players)))
		}
	}
	g.add("day", g.DayPost(club, table(today.Table(), 4), 12))
	g.add("week", g.WeekResults(club, &match.WeekReport{
		Monday: today.Monday(), League: *table(today.League(), 4), Champions: champions(60), Players: 75, Role: 6, Holders: champions(5),
	}))
}
