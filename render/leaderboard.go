package render

import (
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

var periodNames = map[match.Period]Key{
	match.AllTime: "period.all", match.ThisWeek: "period.week", match.Today: "period.daily", match.Yesterday: "period.yesterday",
	match.LastWeek: "period.lastweek", match.League: "period.league",
}

// Leaderboard is a page of a server's leaderboard, with the reader's own rank.
func (p *Printer) Leaderboard(page *match.Page, period match.Period, reader match.PlayerID, name string) *Message {
	embed := &discordgo.MessageEmbed{
		Title:       p.say("ranking.title") + dot + dimensions(page.Leaderboard.Size) + dot + p.say(periodNames[period]),
		Description: p.entryLines(page),
		Fields:      []*discordgo.MessageEmbedField{field(p.say("ranking.yours"), p.ownRank(page, name))},
	}
	if page.Leaderboard.Span == match.OneLeague {
		embed.Title = p.say("ranking.title") + dot + p.say(periodNames[period])
		embed.Description = "-# " + p.say("league.rule") + "\n" + embed.Description
	}
	if page.Pages() == 1 {
		return card(embed)
	}
	embed.Footer = footer(p.pageOf(page.Number, page.Pages()) + dot + p.count("count.players", page.Players, nil))
	return card(embed, p.pager(Control{Server: reader.Scope.Server, Owner: reader.User, Size: page.Leaderboard.Size, Period: period}, page.Number, page.Pages()))
}

func (p *Printer) pageOf(page, pages int) string {
	return p.fill("ranking.page", places{"Number": p.number(page + 1), "Pages": p.number(pages)})
}

func (p *Printer) pager(control Control, page, pages int) discordgo.MessageComponent {
	previous, next := control, control
	previous.Number, next.Number = max(0, page-1), page+1
	return row(
		disabledIf(page == 0, previous.button(VerbPrevious, p.say("button.previous"))),
		disabledIf(next.Number == pages, next.button(VerbNext, p.say("button.next"))))
}

func (p *Printer) entryLines(page *match.Page) string {
	if len(page.Entries) == 0 {
		return p.say("ranking.empty")
	}
	lines := make([]string, len(page.Entries))
	for i, entry := range page.Entries {
		if page.Leaderboard.Span == match.OneLeague {
			lines[i] = rankLabel(entry) + p.nameAndScore(entry, page.Entries) + dot + p.count("league.dailies", entry.Dailies, nil)
		} else {
			lines[i] = rankLabel(entry) + p.distinctName(entry, page.Entries) + dot + p.scoreAndTile(entry.Result)
		}
	}
	return strings.Join(lines, "\n")
}

// firstPage is entryLines for a message that cannot turn the page, and so says how many it leaves out.
func (p *Printer) firstPage(page *match.Page) string {
	return p.cutList(strings.Split(p.entryLines(page), "\n"), match.PageSize, page.Players)
}

func rankLabel(entry match.Entry) string { return fmt.Sprintf("**#%d** ", entry.Rank) }

func (p *Printer) scoreAndTile(result match.Result) string {
	return p.fill("ranking.result", places{"Score": p.number(result.Score), "Tile": tileValue(result.Top)})
}

func (p *Printer) ownRank(page *match.Page, name string) string {
	own := p.rankPlaces(page.Own.Rank, page.Players)
	own["Name"], own["Score"] = p.escapedName(name), p.number(page.Own.Score)
	if page.Own.Rank == 0 {
		return p.fill("ranking.unlisted", own)
	}
	return p.fill("ranking.listed", own)
}

func (p *Printer) rankAmong(rank, players int) string {
	return p.fill("ranking.rank", p.rankPlaces(rank, players))
}

func (p *Printer) rankPlaces(rank, players int) places {
	return places{"Rank": p.number(rank), "Players": p.number(players)}
}

// PersonalBests stands in for the leaderboard where there is no server.
func (p *Printer) PersonalBests(bests []match.Best, period match.Period, name string) *Message {
	lines := make([]string, len(bests))
	for i, best := range bests {
		lines[i] = dimensions(best.Leaderboard.Size) + dot + p.scoreAndTile(best.Result)
	}
	if len(bests) == 0 {
		lines = []string{p.say("ranking.no_bests")}
	}
	return card(&discordgo.MessageEmbed{
		Author:      p.author(name, p.say("ranking.personal")+dot+p.say(periodNames[period])),
		Description: strings.Join(lines, "\n"),
		Footer:      footer(p.say("ranking.everywhere")),
	})
}
