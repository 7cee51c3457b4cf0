package render_test

import (
	"fmt"
	"slices"

	"twenty48/engine/match"
	"twenty48/render"
)

func (g *gallery) admin() {
	const link = "https://example.com/3"
	busy := &match.Agenda{Scope: club, Now: noon, Server: match.Server{Event: cup, Results: match.Results{Channel: 5, Role: 6}}}
	busy.Season.Crown(match.Title{Size: 4, Day: today.Monday()}, table(match.Table{Size: 4}, 1))
	g.add("reset", g.ResetQuestion(reader.User, busy, 5))
	g.add("reset all", g.ResetQuestion(reader.User, busy, match.EverySize))
	g.add("was reset", g.ResetDone(busy, 4).Message())
	g.add("formats", g.AskEventFormat(reader, 24))
	g.add("anywhere", g.Channels(reader, nil))
	g.add("channels", g.Channels(reader, slices.Repeat([]match.ChannelID{1e18}, match.MaxChannels)))
	g.add("remove", g.AskRemove(reader, 8, name))
	g.add("block", g.AskBlock(reader, 8, name))
	g.add("close event", g.AskCloseEvent(reader, &cup))
	agenda := &match.Agenda{Scope: club, Now: noon}
	g.add("no results", g.Results(agenda, link))
	agenda.Setup.LastChannel = 5
	g.add("results turned off", g.Results(agenda, link))
	agenda.Server.Results = match.Results{Channel: 5, Role: 6}
	title, input := g.ZoneForm()
	g.add("zone form", &render.Message{Content: title + "\n" + input.Label})
	for cause := match.ChannelGone; cause.Valid(); cause++ {
		agenda.Season.RoleTrouble = match.Trouble{Cause: cause, Channel: 5}
		g.add(fmt.Sprint("results with trouble ", cause), g.Results(agenda, link))
	}
	agenda.Season.RoleTrouble = match.Trouble{Cause: match.CannotManageRoles, TwoFactor: true}
	agenda.Season.Strays = match.Strays{Role: 6, Count: 2}
	for i, warning := range g.Warnings(&agenda.Season, link) {
		g.add(fmt.Sprint("warning ", i), warning)
	}
	g.add("refused", g.ResultsRefused(match.Trouble{Cause: match.CannotManageRoles}, link))
	g.add("posts paused", g.Paused(match.Trouble{Cause: match.CannotSend, Channel: 5}, link))
	g.add("role paused", g.Paused(match.Trouble{Cause: match.RoleGone}, link))
}
