package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
)

// periods are the lines of the period's menu, in order.
var periods = []struct {
	period match.Period
	value  string
	emoji  string
	name   Key
}{
	{match.AllTime, "all", "🏆", "period.all"},
	{match.ThisWeek, "week", "📅", "period.week"},
	{match.LastWeek, "lastweek", "📅", "period.lastweek"},
	{match.League, "league", "🏅", "period.league"},
	{match.LastLeague, "lastleague", "🏅", "period.lastleague"},
	{match.Today, "daily", "☀️", "period.daily"},
	{match.Yesterday, "yesterday", "☀️", "period.yesterday"},
	{match.Champions, "champions", "👑", "period.champions"},
}

func (p *Printer) periodTitle(period match.Period) string {
	for _, line := range periods {
		if line.period == period {
			return line.emoji + " " + p.say(line.name)
		}
	}
	return ""
}

// Leaderboard is a page of a server's leaderboard, with the reader's own rank.
func (p *Printer) Leaderboard(page *match.Page, period match.Period, reader match.PlayerID, name string) *Message {
	control := Control{Server: reader.Scope.Server, Owner: reader.User, Period: period, Number: page.Number}
	embed := &discordgo.MessageEmbed{Title: p.periodTitle(period), Description: p.entryLines(page)}
	if period.HasSizes() {
		control.Size = page.Leaderboard.Size
		embed.Title += dot + dimensions(control.Size)
	}
	if page.Leaderboard.Span == match.OneLeague {
		embed.Description = "-# " + p.say("league.rule") + "\n" + embed.Description
	} else if page.Players > 0 {
		embed.Description = "-# " + p.say("ranking.legend") + "\n" + embed.Description
	}
	if !page.Ends.IsZero() {
		embed.Description += "\n-# " + p.fill("ranking.ends", when(page.Ends))
	}
	if page.Players > 0 {
		embed.Footer = footer(p.ownRank(page, name))
	}
	return card(embed, p.leaderboardControls(control, page.Pages())...)
}

// leaderboardControls are the buttons that turn the page that a control names, and the menus that lead to the others.
func (p *Printer) leaderboardControls(control Control, pages int) (rows []discordgo.MessageComponent) {
	if pages > 1 {
		previous, next := control, control
		previous.Number, next.Number = max(0, control.Number-1), control.Number+1
		rows = append(rows, row(
			disabledIf(control.Number == 0, previous.button(VerbPrevious, p.say("button.previous"))),
			disabledIf(next.Number == pages, next.button(VerbNext, p.say("button.next")))))
	}
	var choices, sizes []discordgo.SelectMenuOption
	for _, line := range periods {
		choices = append(choices, discordgo.SelectMenuOption{
			Value: line.value, Label: p.say(line.name), Emoji: &discordgo.ComponentEmoji{Name: line.emoji}, Default: line.period == control.Period,
		})
	}
	control.Number = 0 // a menu leads to the first page
	rows = append(rows, control.selectRow(VerbPeriod, discordgo.SelectMenu{Options: choices}))
	if control.Period == match.Champions {
		sizes = append(sizes, discordgo.SelectMenuOption{Value: strconv.Itoa(match.AllSizes), Label: p.say("ranking.all_sizes"), Default: control.Size == match.AllSizes})
	} else if !control.Period.HasSizes() {
		return rows
	}
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		sizes = append(sizes, discordgo.SelectMenuOption{Value: strconv.Itoa(size), Label: dimensions(size), Default: size == control.Size})
	}
	return append(rows, control.selectRow(VerbSize, discordgo.SelectMenu{Options: sizes}))
}

// LeaderboardChosen is the control with the period or the size that was picked in a leaderboard's menu.
// A button has no values, and comes back as it is.
func LeaderboardChosen(control Control, values []string) Control {
	for _, line := range periods {
		if slices.Contains(values, line.value) {
			control.Period = line.period
			if line.period == match.Champions {
				control.Size = match.AllSizes
			}
		}
	}
	for size := range engine.MaxSize + 1 {
		if slices.Contains(values, strconv.Itoa(size)) && (size == match.AllSizes || size >= engine.MinSize) {
			control.Size = size
		}
	}
	return control
}

func (p *Printer) entryLines(page *match.Page) string {
	if len(page.Entries) == 0 {
		return p.say("ranking.empty")
	}
	lines := make([]string, len(page.Entries))
	for i, entry := range page.Entries {
		detail := tileValue(entry.Top)
		if page.Leaderboard.Span == match.OneLeague {
			detail = p.count("league.dailies", entry.Dailies, nil)
		}
		lines[i] = rankLabel(entry) + p.nameAndScore(entry, page.Entries) + " `" + detail + "`"
	}
	return strings.Join(lines, "\n")
}

// firstPage is entryLines for a message that cannot turn the page, and so says how many it leaves out.
func (p *Printer) firstPage(page *match.Page) string {
	return p.cutList(strings.Split(p.entryLines(page), "\n"), match.PageSize, page.Players)
}

// rankLabel is a medal or a number, and a space.
func rankLabel(entry match.Entry) string {
	if entry.Rank < len(medals) {
		return medals[entry.Rank] + " "
	}
	return fmt.Sprintf("**#%d** ", entry.Rank)
}

// bestLine is a player's record at one size.
func (p *Printer) bestLine(best match.Best) string {
	return dimensions(best.Leaderboard.Size) + dot + p.fill("ranking.result", places{"Score": p.number(best.Score), "Tile": tileValue(best.Top)})
}

func (p *Printer) ownRank(page *match.Page, name string) string {
	own := p.rankPlaces(page.Own.Rank, page.Players)
	own["Name"], own["Score"] = p.plainName(name), p.number(page.Own.Score)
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
		lines[i] = p.bestLine(best)
	}
	if len(bests) == 0 {
		lines = []string{p.say("ranking.no_bests")}
	}
	return card(&discordgo.MessageEmbed{
		Author:      p.author(name, p.say("ranking.personal")),
		Title:       p.periodTitle(period),
		Description: strings.Join(lines, "\n"),
		Footer:      footer(p.say("ranking.everywhere")),
	})
}
