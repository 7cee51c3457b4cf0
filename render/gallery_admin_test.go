package render_test

import (
	"fmt"
	"slices"

	"twenty48/engine/match"
)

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
