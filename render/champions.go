package render

import (
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/report"
)

// Champions is a page of a server's past winners, at a size or at [match.AllSizes].
func (p *Printer) Champions(page *report.ChampionsPage, size int, reader match.PlayerID) *Message {
	embed := &discordgo.MessageEmbed{
		Title:       p.say("champions.title"),
		Description: p.say("champions.none"),
		Fields:      []*discordgo.MessageEmbedField{field(p.say("champions.yours"), p.number(page.Own))},
	}
	if size != match.AllSizes {
		embed.Title += dot + dimensions(size)
	}
	lines, everyone := make([]string, len(page.Champions)), entriesOf(page.Champions)
	for i, champion := range page.Champions {
		kind, won := dimensions(champion.Size), p.fill("champions.week_of", places{"Day": p.date(champion.Day)})
		if champion.Event != 0 {
			won = escape(p.eventName(champion.Name)) + dot + p.date(champion.Day)
		}
		if champion.League {
			kind = p.say("league.name")
		}
		lines[i] = fmt.Sprintf("**%s** · %s\n-# %s · %s", p.distinctName(everyone[i], everyone), p.scoreAndTile(champion.Result), kind, won)
	}
	if len(lines) > 0 {
		embed.Description = strings.Join(lines, "\n")
	}
	if page.Pages == 1 {
		return card(embed)
	}
	embed.Footer = footer(p.pageOf(page.Number, page.Pages))
	return card(embed, p.pager(Control{Server: reader.Scope.Server, Owner: reader.User, Size: size, Period: match.Champions}, page.Number, page.Pages))
}

func entriesOf(champions []report.Champion) []match.Entry {
	entries := make([]match.Entry, len(champions))
	for i, champion := range champions {
		entries[i] = match.Entry{User: champion.User, Name: champion.Player, Result: champion.Result}
	}
	return entries
}
