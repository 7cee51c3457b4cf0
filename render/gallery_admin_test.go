package render_test

import (
	"fmt"
	"slices"

	"twenty48/engine/match"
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
	g.add("formats", g.AskEventFormat(reader, 24))
	g.add("anywhere", g.Channels(reader, nil))
	g.add("channels", g.Channels(reader, slices.Repeat([]match.ChannelID{1e18}, match.MaxChannels)))
	g.add("remove", g.AskRemove(reader, 8, name))
	g.add("block", g.AskBlock(reader, 8, name))
	g.add("close event", g.AskCloseEvent(reader, &cup))
	state := &season.ServerState{Scope: club, Now: noon}
	g.add("no results", g.Results(state, link))
	state.Setup.LastChannel = 5
	g.add("results turned off", g.Results(state, link))
	state.Server.Results = match.Results{Channel: 5, Role: 6}
	title, input := g.ZoneForm()
	g.add("zone form", &render.Message{Content: title + "\n" + input.Label})
	for cause := season.ChannelGone; cause.Valid(); cause++ {
		state.Season.RoleFailure = season.Failure{Cause: cause, Channel: 5}
		g.add(fmt.Sprint("results with trouble ", cause), g.Results(state, link))
	}
	state.Season.RoleFailure = season.Failure{Cause: season.CannotManageRoles, TwoFactor: true}
	state.Season.UnknownHolders = season.UnknownHolders{Role: 6, Count: 2}
	for i, warning := range g.Warnings(&state.Season, link) {
		g.add(fmt.Sprint("warning ", i), warning)
	}
	g.add("refused", g.ResultsRefused(season.Failure{Cause: season.CannotManageRoles}, link))
	g.add("posts paused", g.Paused(season.Failure{Cause: season.CannotSend, Channel: 5}, link))
	g.add("role paused", g.Paused(season.Failure{Cause: season.RoleGone}, link))
}
