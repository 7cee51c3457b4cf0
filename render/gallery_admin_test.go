package render_test

import (
	"errors"
	"fmt"
	"slices"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
	"twenty48/render"
)

func (g *gallery) admin() {
	const link = "https://example.com/3"
	busy := &season.ServerState{Scope: club, Now: noon, Server: match.Server{Event: cup, Results: match.Results{Channel: 5, Role: 6}}}
	busy.Season.AwardTitles(season.Title{Size: 4, Day: today.Monday()}, leaderboard(match.Leaderboard{Size: 4}, 1))
	g.add("reset", g.ResetQuestion(reader.User, busy, 5))
	g.add("reset all", g.ResetQuestion(reader.User, busy, match.AllSizes))
	g.add("was reset", g.ResetDone(busy, 4).Message())
	g.add("formats", g.OfferFormats(reader, cup.Name, 24))
	g.add("anywhere", g.Channels(reader, nil))
	g.add("channels", g.Channels(reader, slices.Repeat([]match.ChannelID{1e18}, match.MaxChannels)))
	g.add("remove", g.AskRemove(reader, 8, name))
	g.add("block", g.AskBlock(reader, 8, name))
	g.add("close event", g.AskCloseEvent(reader, &cup))
	state := &season.ServerState{Scope: club, Now: noon}
	panel := &report.Panel{RoleLink: link}
	g.add("no results", g.Panel(state, panel))
	state.Setup.LastChannel = 5
	g.add("results turned off", g.Panel(state, panel))
	state.Server.Results = match.Results{Channel: 5, Role: 6, Since: today}
	panel.ThisWeek = match.Turnout{Players: 14, ByMode: map[match.Mode]int{match.ModeSolo: 6, match.ModeDaily: 9, match.ModePuzzle: 12, match.ModeRelay: 4}}
	panel.LastWeek = match.Turnout{Players: 11, ByMode: map[match.Mode]int{match.ModeSolo: 8, match.ModeDaily: 7, match.ModeDuel: 2, match.ModeEvent: 5}}
	g.add("results", g.Panel(state, panel))
	g.add("morning", g.Panel(state, &report.Panel{Page: report.MorningPage}))
	state.Setup.Ping, state.Setup.Hour, state.Server.Results.Since = 6, 9, today-9
	g.add("morning with a ping", g.Panel(state, &report.Panel{
		Page: report.MorningPage, RoleLink: link, PingFailures: []season.Failure{{Cause: season.CannotManageRoles}, {Cause: season.CannotMention}},
	}))
	title, input := g.ZoneForm()
	g.add("zone form", &render.Message{Content: title + "\n" + input.Label})
	for cause := season.ChannelGone; cause.Valid(); cause++ {
		obstacle := g.Obstacle(season.Failure{Cause: cause, Channel: 5, Powers: render.Powers(-1)}, link)
		g.add(fmt.Sprint("refused ", cause), g.RefusedChoice(obstacle, render.Control{Verb: render.VerbResultsRole, Server: club.Server, Choice: 6}, report.ResultsPage))
	}
	state.Season.PostFailure = season.Failure{Cause: season.CannotSend, Channel: 5}
	state.Season.RoleFailure = season.Failure{Cause: season.CannotManageRoles, TwoFactor: true}
	state.Season.UnknownHolders = season.UnknownHolders{Role: 6, Count: 2}
	state.Damage = errors.ErrUnsupported
	g.add("warnings", g.Warnings(&state.Season, link))
	g.add("results with trouble", g.Panel(state, &report.Panel{}))
}
