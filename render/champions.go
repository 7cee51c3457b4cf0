package render

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/report"
)

// Champions is a page of a server's past winners, at a size or at [match.AllSizes].
func (p *Printer) Champions(page *report.ChampionsPage, size int, reader match.PlayerID) *Message {
	embed := &discordgo.MessageEmbed{Title: p.periodTitle(match.Champions), Description: p.say("champions.none")}
	if size != match.AllSizes {
		embed.Title += dot + dimensions(size)
	}
	lines, everyone := make([]string, len(page.Champions)), entriesOf(page.Champions)
	for i, champion := range page.Champions {
		emoji, won := "📅 ", dimensions(champion.Size)+dot+p.fill("champions.week_of", places{"Day": p.date(champion.Day)})
		if champion.League {
			emoji, won = "🏅 ", p.say("league.name")+dot+p.fill("champions.week_of", places{"Day": p.date(champion.Day)})
		} else if champion.Event != 0 {
			emoji, won = "🎯 ", dimensions(champion.Size)+dot+p.eventAndDate(champion.Name, champion.Day)
		}
		lines[i] = emoji + p.nameAndScore(everyone[i], everyone) + "\n-# " + won
	}
	if len(lines) > 0 {
		embed.Description = strings.Join(lines, "\n")
	}
	if page.Own > 0 {
		embed.Footer = footer(p.count("champions.own", page.Own, places{"Name": p.plainName(page.Reader)}))
	}
	control := Control{Server: reader.Scope.Server, Owner: reader.User, Size: size, Period: match.Champions, Number: page.Number}
	return card(embed, p.leaderboardControls(control, page.Pages)...)
}

func entriesOf(champions []report.Champion) []match.Entry {
	entries := make([]match.Entry, len(champions))
	for i, champion := range champions {
		entries[i] = match.Entry{User: champion.User, Name: champion.Player, Result: champion.Result}
	}
	return entries
}
