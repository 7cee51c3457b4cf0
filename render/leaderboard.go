package render

import (
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

var periodNames = map[match.Period]string{
	match.AllTime: "all time", match.ThisWeek: "this week", match.Today: "today's daily", match.Yesterday: "yesterday's daily",
	match.LastWeek: "last week",
}

// Leaderboard is a page of a server's table, with the reader's own rank.
func Leaderboard(page *match.Page, period match.Period, reader match.Seat, name string) *Message {
	embed := &discordgo.MessageEmbed{
		Title:       "🏆 Leaderboard · " + dimensions(page.Table.Size) + " · " + periodNames[period],
		Description: entryLines(page),
		Fields:      []*discordgo.MessageEmbedField{field("Your rank", ownRank(page, name))},
	}
	if page.Pages() == 1 {
		return card(embed)
	}
	embed.Footer = footer(fmt.Sprintf("Page %d of %d · %s", page.Number+1, page.Pages(), counted(page.Players, "player")))
	return card(embed, pager(Control{Server: reader.Scope.Server, Owner: reader.User, Size: page.Table.Size, Period: period}, page.Number, page.Pages()))
}

func pager(control Control, page, pages int) discordgo.MessageComponent {
	previous, next := control, control
	previous.Number, next.Number = max(0, page-1), page+1
	return row(
		disabledIf(page == 0, previous.button(VerbPrevious, "Previous")),
		disabledIf(next.Number == pages, next.button(VerbNext, "Next")))
}

func entryLines(page *match.Page) string {
	if len(page.Entries) == 0 {
		return "No scores yet."
	}
	lines := make([]string, len(page.Entries))
	for i, entry := range page.Entries {
		lines[i] = fmt.Sprintf("**#%d** %s · %s", entry.Rank, distinctName(entry, page.Entries), scoreAndTile(entry.Result))
	}
	return strings.Join(lines, "\n")
}

func scoreAndTile(result match.Result) string {
	return fmt.Sprintf("**%s** · tile %d", number(result.Score), result.Top.Value())
}

func ownRank(page *match.Page, name string) string {
	if page.Own.Rank == 0 {
		return escapedName(name) + " is not on this list"
	}
	return fmt.Sprintf("%s is %s with %s", escapedName(name), rankOf(page), number(page.Own.Score))
}

func rankOf(page *match.Page) string { return rankAmong(page.Own.Rank, page.Players) }

func rankAmong(rank, players int) string { return "#" + number(rank) + " of " + number(players) }

// PersonalBests stands in for the leaderboard where there is no server.
func PersonalBests(bests []match.Best, period match.Period, name string) *Message {
	lines := make([]string, len(bests))
	for i, best := range bests {
		lines[i] = dimensions(best.Table.Size) + " · " + scoreAndTile(best.Result)
	}
	if len(bests) == 0 {
		lines = []string{"No scores yet. `/2048 play` starts a game."}
	}
	return card(&discordgo.MessageEmbed{
		Author:      author(name, "Personal bests · "+periodNames[period]),
		Description: strings.Join(lines, "\n"),
		Footer:      footer("From everywhere you play"),
	})
}
