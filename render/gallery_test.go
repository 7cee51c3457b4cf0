package render_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/solver"
	"twenty48/render"
)

// The gallery is every message that the bot can send, in every wording, from fixed data.

var (
	noon   = time.Date(2027, time.January, 6, 12, 0, 0, 0, time.UTC)
	today  = match.DayOf(noon)
	club   = match.Scope{Server: 1}
	reader = match.Seat{Scope: club, User: 2}
	// Names have no letters, so that any English word in a message is the message's own.
	name     = "☺1"
	longName = strings.Repeat("*", 40)
	cup      = match.Event{ID: 9, Name: "★2", Size: 4, Cap: 300, Opens: noon, Closes: noon.Add(time.Hour)}
)

type exhibit struct {
	group, name string
	message     *render.Message
}

type gallery struct {
	*render.Printer
	exhibits []exhibit
	group    string
}

func (g *gallery) add(name string, message *render.Message) {
	g.exhibits = append(g.exhibits, exhibit{g.group, name, message})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exhibits(p *render.Printer) []exhibit {
	g := &gallery{Printer: p}
	for _, group := range []struct {
		name string
		fill func()
	}{{"boards", g.boards}, {"notices", g.notices}, {"rankings", g.rankings}, {"contests", g.contests}, {"coach", g.coach}, {"admin", g.admin}} {
		g.group = group.name
		group.fill()
	}
	return g.exhibits
}

func gameAt(mode match.Mode, position string, score int, moves ...engine.Direction) match.Match {
	game := must(engine.NewGameFrom(engine.Seed{1}, must(engine.ParseBoard(position))))
	game.Score = score
	m := match.New(match.Ref{Seat: reader, ID: 3}, mode, game, noon, time.Time{})
	if mode.Policy().Contest {
		m.Deadline = noon.Add(time.Hour)
	}
	must(m.Play(moves))
	return m
}

const (
	open4  = "2 2 4 4 / 8 8 . . / 2 2 . . / . . . ."
	middle = ". . . . / . 2 4 . / . . . . / . . . ."
	small  = "2 2 . / . . . / . . ."
	ending = "8 8 32 64 / 32 64 128 256 / 64 128 256 512 / 128 256 512 1024"
)

func (g *gallery) board(title string, m match.Match, change func(*match.Outcome)) {
	for _, theme := range []match.Theme{match.Text, match.Spoken} {
		o := match.Outcome{Match: m, Name: name, Best: 20_000, Theme: theme, View: match.View{ID: 4}}
		if m.Game.Moves > 0 {
			o.Effect, o.Tried, o.Moved, o.Gained = match.Moved, 1, 1, m.Game.Last.Points
		}
		if change != nil {
			change(&o)
		}
		g.add(fmt.Sprint(title, ", theme ", theme), g.Board(&o, nil))
	}
}

func (g *gallery) boards() {
	moved, ended := gameAt(match.Solo, open4, 12_000, engine.Left), gameAt(match.Solo, ending, 12_000, engine.Left)
	g.board("dealt", gameAt(match.Solo, small, 0), nil)
	for _, direction := range engine.Directions() {
		g.board("moved "+direction.String(), gameAt(match.Solo, ". . . / . 2 . / . . .", 0, direction), nil)
	}
	g.board("merged", moved, nil)
	for effect := match.Shown; effect <= match.AsksHint; effect++ {
		g.board(fmt.Sprint("effect ", effect), moved, func(o *match.Outcome) { o.Effect, o.Tried, o.Moved = effect, 0, 0 })
	}
	g.board("resumed unmoved", gameAt(match.Solo, small, 0), func(o *match.Outcome) { o.Effect = match.Resumed })
	g.board("resumed without points", gameAt(match.Solo, small, 0, engine.Down), func(o *match.Outcome) { o.Effect = match.Resumed })
	for _, effect := range []match.Effect{match.Typed, match.Forwarded} {
		for _, played := range [][2]int{{1, 0}, {2, 0}, {1, 4}, {50, 1200}} {
			g.board(fmt.Sprint("effect ", effect, played), moved, func(o *match.Outcome) { o.Effect, o.Tried, o.Moved, o.Gained = effect, 100, played[0], played[1] })
		}
	}
	for status := match.Practice; status <= match.Delisted; status++ {
		g.board(fmt.Sprint("status ", status), moved, func(o *match.Outcome) { o.Match.Status = status })
	}
	g.board("blocked", moved, func(o *match.Outcome) { o.Match.Status, o.Blocked = match.Practice, true })
	g.board("just won", moved, func(o *match.Outcome) { o.JustWon = true })
	g.board("won", gameAt(match.Solo, "65536 . . . / . . . . / . . . . / . . . .", 0), nil)
	g.board("no goal", gameAt(match.Solo, "1024 . . / . . . / . . .", 0), nil)
	g.board("over", ended, func(o *match.Outcome) { o.Name = "" })
	g.board("won and over", ended, func(o *match.Outcome) { o.JustWon, o.Record = true, true })
	g.board("over after a win", ended, func(o *match.Outcome) { o.Match.Won, o.Record, o.Rank, o.Players = true, true, 2, 1500 })
	g.board("abandoned", moved, func(o *match.Outcome) { o.Match.Abandoned, o.Rank, o.Players = true, 2, 1500 })
	g.board("too long", moved, func(o *match.Outcome) { o.Match.Game.Actions = engine.MaxActions })
	for _, mode := range []match.Mode{match.Daily, match.Duel, match.Sandbox, match.ServerEvent} {
		g.board(mode.Policy().Name, gameAt(mode, small, 0), nil)
		g.board(mode.Policy().Name+" over", gameAt(mode, ending, 0, engine.Left), func(o *match.Outcome) { o.Rank, o.Players = 1, 3 })
	}
	g.board("struck off", gameAt(match.Daily, small, 0), func(o *match.Outcome) { o.Match.Status = match.Delisted })
	g.board("of a past week", moved, func(o *match.Outcome) { o.Effect, o.PastWeek = match.Resumed, true })
	g.board("called off", gameAt(match.Duel, small, 0), func(o *match.Outcome) { o.Match.Status = match.Delisted })
	for _, limit := range []int{1, 2, 5000} {
		g.board(fmt.Sprint("cap ", limit), gameAt(match.ServerEvent, open4, 0, engine.Left), func(o *match.Outcome) { o.Match.Cap, o.EventName = limit, cup.Name })
	}
	g.add("ended", g.Ended(&match.Outcome{Match: ended, Name: name}))
}

func (g *gallery) notices() {
	for _, key := range slices.Sorted(maps.Keys(english)) {
		if strings.HasPrefix(key, "notice.") && !strings.Contains(english[key].Other, "{{") {
			g.add(key, g.Notice(render.Key(key)).Message())
		}
	}
	channels := []match.ChannelID{5, 6}
	notices := []render.Notice{
		g.BadOption("size"), g.Sealed(noon), g.PrivateHere(channels), g.NotInThisChannel(channels), g.DailyTaken(noon),
		g.ReactionsLack(66624), g.UnknownZone("?"), g.BlocklistFull(),
		g.ScoresRemoved(name), g.NeverPlayed(name), g.WasBlocked(name), g.Unblocked(name, true), g.Unblocked(name, false),
		g.WasReset(4), g.WasReset(match.EverySize),
	}
	waits := []time.Duration{time.Second, 15 * time.Second, time.Hour}
	for i, chore := range []render.Chore{
		render.HintChore, render.ReviewChore, render.ReplayChore, render.ShareChore, render.ExportChore, render.StatsChore, render.InviteChore,
	} {
		notices = append(notices, g.CooldownFor(chore, waits[i%len(waits)]))
	}
	for fault := engine.NoMoves; fault <= engine.TooManyMoves; fault++ {
		notices = append(notices, g.BadMoves(&engine.NotationError{Fault: fault, Word: "?"}))
	}
	for i, notice := range notices {
		g.add(fmt.Sprint("notice ", i), notice.Message())
	}
	g.add("not yours", g.NotYours())
	g.add("help", g.Help(render.Links{Privacy: "https://example.com/1", Support: "https://example.com/2"}))
	g.add("forget", g.AskForget(reader.User))
	g.add("export", must(g.Export(&match.Holdings{})))
	for theme := range match.Spoken + 1 {
		g.add(fmt.Sprint("settings ", theme), g.Settings(match.Settings{Theme: theme, Controls: match.Controls(theme % 2), Private: theme == match.Text}))
	}
}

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
		if i%2 == 1 {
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
		{Match: gameAt(match.Daily, small, 0, engine.Left), Streak: 2, Next: noon, Standings: *table(today.Table(), 3)},
		{Match: gameAt(match.Daily, small, 0, engine.Left)},
		{Match: gameAt(match.ServerEvent, open4, 0, engine.Left), Event: cup, Next: noon, Standings: *table(match.EventTable(), 1)},
		{Match: gameAt(match.ServerEvent, open4, 0), Event: cup},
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
	g.add("cancelled event", g.EventCard(club, &cancelled, cup.Closes))
	for _, players := range []int{0, 1, 1500} {
		agenda := &match.Agenda{Scope: club, Now: noon}
		pages := []match.Page{*table(today.Table(), players), *table(match.ThisWeek.Table(4, noon), players)}
		if players > 1 {
			agenda.Server.Event = cup
			for _, size := range []int{3, 5, 6, 7, 8} {
				pages = append(pages, *table(match.ThisWeek.Table(size, noon), players))
			}
		}
		g.add(fmt.Sprint("live with ", players), g.LivePost(agenda, pages))
		g.add(fmt.Sprint("event with ", players), g.EventPost(club, &cup, table(match.EventTable(), players)))
	}
	g.add("day", g.DayPost(club, table(today.Table(), 4), 12))
	g.add("week", g.WeekPost(club, today.Monday(), champions(60)))
}

func (g *gallery) coach() {
	for i, m := range []match.Match{gameAt(match.Solo, small, 1000), gameAt(match.Sandbox, open4, 0), gameAt(match.Solo, strings.Repeat("2 . . . . / ", 4)+"2 . . . .", 0)} {
		options := []solver.Option{{Direction: engine.Directions()[i], Exact: i == 0}}
		g.add(fmt.Sprint("only move ", i), g.Hint(&m, options))
		for grade := solver.Best; grade <= solver.Mistake; grade++ {
			options = append(options, solver.Option{Direction: engine.Directions()[grade], Grade: grade, Exact: i == 0, Points: float64(grade * grade), Share: 0.9})
		}
		g.add(fmt.Sprint("hint ", i), g.Hint(&m, options))
	}
	sealed := gameAt(match.Daily, small, 0)
	for i, choice := range []match.Choice{
		{}, {By: match.ByRecord}, {By: match.ByRecency},
		{By: match.ByRecency, PassedOver: match.PassedOver{Sealed: &sealed, Trivial: true, Scratch: true, OtherSize: true, Unreviewable: true}},
		{},
	} {
		m := gameAt(match.Solo, []string{small, "2 4 2 / 8 16 4 / . 2 2", middle, middle, "4 . . / 4 . . / . . 2"}[i], 0)
		recording := match.Recording{Name: name, Choice: choice, LoggedMatch: match.LoggedMatch{Log: must(m.Play([]engine.Direction{engine.Right}))}}
		recording.Match = m
		report := solver.Report{Accuracy: 61.5, Values: []float64{5000}, Exact: m.Size() == 3}
		if m.Size() == 3 {
			report = must(solver.Review(context.Background(), must(m.Game.Turns(recording.Log))))
		}
		for n := range i % 4 {
			report.Costliest = append(report.Costliest[:n], solver.Costly{
				Move: 1, Board: m.Game.Opening, Played: engine.Directions()[n], Better: engine.Right,
				Grade: solver.Weaker + solver.Grade(n%2), Points: 1234, Worth: 56_789, Hopeless: n == 2,
			})
		}
		g.add(fmt.Sprint("review ", i), must(g.Review(&recording, &report, nil)))
		if i == 1 {
			recording.Match.Status, recording.Match.CountedActions = match.Practice, 0
		}
		g.add(fmt.Sprint("replay ", i), must(g.Replay(context.Background(), &recording)))
	}
}

func (g *gallery) admin() {
	const link = "https://example.com/3"
	g.add("reset", g.AskReset(reader, 4))
	g.add("reset all", g.AskReset(reader, match.EverySize))
	g.add("anywhere", g.Channels(reader, nil))
	g.add("channels", g.Channels(reader, slices.Repeat([]match.ChannelID{1e18}, match.MaxChannels)))
	g.add("remove", g.AskRemove(reader, 8, name))
	g.add("block", g.AskBlock(reader, 8, name))
	g.add("close event", g.AskCloseEvent(reader, &cup))
	agenda := &match.Agenda{Scope: club, Now: noon}
	g.add("no results", g.Results(agenda, link))
	agenda.Server.Results = match.Results{Channel: 5, Role: 6}
	for cause := match.ChannelGone; cause.Valid(); cause++ {
		agenda.Season.RoleTrouble = match.Trouble{Cause: cause, Channel: 5}
		g.add(fmt.Sprint("results with trouble ", cause), g.Results(agenda, link))
	}
	g.add("refused", g.ResultsRefused(match.Trouble{Cause: match.CannotManageRoles}, link))
	g.add("posts paused", g.Paused(match.Trouble{Cause: match.CannotSend, Channel: 5}, link))
	g.add("role paused", g.Paused(match.Trouble{Cause: match.RoleGone}, link))
}

var galleries = map[*render.Printer][]exhibit{}

// galleryOf draws each language's pictures only once.
func galleryOf(p *render.Printer) []exhibit {
	if galleries[p] == nil {
		galleries[p] = exhibits(p)
	}
	return galleries[p]
}
