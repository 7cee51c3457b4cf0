package render

import (
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// Champions is a page of a server's past winners, at a size or at [match.EverySize].
func Champions(page *match.ChampionsPage, size int, reader match.Seat) *Message {
	embed := &discordgo.MessageEmbed{
		Title:       "👑 Champions",
		Description: "No champions yet. Whoever leads a week's leaderboard when it ends, or wins an event, is listed here.",
		Fields:      []*discordgo.MessageEmbedField{field("Your titles", number(page.Own))},
	}
	if size != match.EverySize {
		embed.Title += " · " + dimensions(size)
	}
	lines, everyone := make([]string, len(page.Champions)), entriesOf(page.Champions)
	for i, champion := range page.Champions {
		won := "Week of " + date(champion.Day)
		if champion.Event != 0 {
			won = escape(plainOr(champion.Name, "Event")) + " · " + date(champion.Day)
		}
		lines[i] = fmt.Sprintf("**%s** · %s\n-# %s · %s", distinctName(everyone[i], everyone), scoreAndTile(champion.Result), dimensions(champion.Size), won)
	}
	if len(lines) > 0 {
		embed.Description = strings.Join(lines, "\n")
	}
	if page.Pages == 1 {
		return card(embed)
	}
	embed.Footer = footer(fmt.Sprintf("Page %d of %d", page.Number+1, page.Pages))
	return card(embed, pager(Control{Server: reader.Scope.Server, Owner: reader.User, Size: size, Period: match.Champions}, page.Number, page.Pages))
}

func entriesOf(champions []match.Champion) []match.Entry {
	entries := make([]match.Entry, len(champions))
	for i, champion := range champions {
		entries[i] = match.Entry{User: champion.User, Name: champion.Player}
	}
	return entries
}
