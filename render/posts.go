package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// What the bot posts unasked. None of it pings, and each ends in a button that no other post has.

// podiumLines leaves room for ties.
const podiumLines = 5

var medals = [...]string{1: "🥇", 2: "🥈", 3: "🥉"}

// PostMark is the custom id by which a post can be found again in its channel.
func PostMark(post *Message) string {
	buttons := post.Components[0].(discordgo.ActionsRow).Components
	return buttons[len(buttons)-1].(discordgo.Button).CustomID
}

func podium(page *match.Page) string {
	var lines []string
	for _, entry := range page.Entries {
		if entry.Rank < len(medals) && len(lines) < podiumLines {
			lines = append(lines, medals[entry.Rank]+" "+distinctName(entry, page.Entries)+" · "+scoreAndTile(entry.Result))
		}
	}
	return strings.Join(lines, "\n")
}

// LivePost is a server's live leaderboard, from the first pages of its [match.Agenda.LiveTables].
func LivePost(agenda *match.Agenda, pages []match.Page) *Message {
	daily, week, others := &pages[0], &pages[1], pages[2:]
	embed := &discordgo.MessageEmbed{
		Title:       "🏆 This week · " + dimensions(week.Table.Size),
		Description: "No scores yet. The first game takes the lead.",
	}
	if week.Players > 0 {
		closes := agenda.Server.Calendar.Start(week.Table.From + 7)
		embed.Description = entryLines(week) + fmt.Sprintf("\n-# %s · the week ends %s", counted(week.Players, "player"), relative(closes))
	}
	var leaders []string
	for _, page := range others {
		if len(page.Entries) > 0 {
			leaders = append(leaders, dimensions(page.Table.Size)+" · "+escapedName(page.Entries[0].Name)+" · "+scoreAndTile(page.Entries[0].Result))
		}
	}
	if len(leaders) > 0 {
		embed.Fields = append(embed.Fields, field("Leading at other sizes", strings.Join(leaders, "\n")))
	}
	today := "Nobody has played it yet."
	if daily.Players > 0 {
		closes := agenda.Server.Calendar.Start(daily.Table.From + 1)
		today = podium(daily) + fmt.Sprintf("\n-# %s · closes %s", counted(daily.Players, "player"), relative(closes))
	}
	embed.Fields = append(embed.Fields, field("Today's daily", today))

	control := Control{Server: agenda.Scope.Server}
	buttons := []discordgo.Button{playButton("Play"), control.button(VerbDaily, "Daily")}
	if event := &agenda.Server.Event; event.Running(agenda.Now) {
		embed.Fields = append(embed.Fields, field("Event", fmt.Sprintf("**%s** closes %s.", escape(eventName(event)), relative(event.Closes))))
		buttons = append(buttons, eventControl(agenda.Scope, event).button(VerbEvent, "Event"))
	}
	control.Size, control.Period = week.Table.Size, match.ThisWeek
	return card(embed, row(append(buttons, control.button(VerbRanking, "My rank"))...))
}

// DayPost tells how a day's daily game went, and the server's streak on that day.
func DayPost(scope match.Scope, page *match.Page, streak int) *Message {
	control := Control{Server: scope.Server}
	play := styled(discordgo.PrimaryButton, control.button(VerbDaily, "Play today's"))
	control.Number = int(page.Table.From)
	return card(&discordgo.MessageEmbed{
		Title:       "Daily results · " + date(page.Table.From),
		Description: podium(page),
		Fields:      []*discordgo.MessageEmbedField{inline("Players", number(page.Players)), inline("Server streak", "🔥 "+counted(streak, "day"))},
	}, row(play, control.button(VerbReviewDay, "Review mine")))
}

// WeekPost names a week's winners, those of the default size first.
func WeekPost(scope match.Scope, monday match.Day, champions []match.Champion) *Message {
	slices.SortStableFunc(champions, func(a, b match.Champion) int { return prominence(a.Size) - prominence(b.Size) })
	lines, everyone := make([]string, len(champions)), entriesOf(champions)
	for i, champion := range champions {
		lines[i] = fmt.Sprintf("👑 **%s** %s · %s", dimensions(champion.Size), distinctName(everyone[i], everyone), scoreAndTile(champion.Result))
	}
	control := Control{Server: scope.Server, Period: match.Champions, Game: match.GameID(monday)}
	return card(&discordgo.MessageEmbed{
		Title:       "🏆 Winners of the week of " + date(monday),
		Description: strings.Join(lines[:min(len(lines), maxWinnerLines)], "\n") + "\n\nA new week has begun, and every place is open.",
	}, row(playButton("Play"), control.button(VerbRanking, "Champions")))
}

// maxWinnerLines keeps a week of many ties within an embed.
const maxWinnerLines = 25

func prominence(size int) int {
	if size == match.DefaultSize {
		return 0
	}
	return size
}

// EventPost tells how an event went.
func EventPost(scope match.Scope, event *match.Event, page *match.Page) *Message {
	embed := &discordgo.MessageEmbed{
		Author: &discordgo.MessageEmbedAuthor{Name: eventName(event)}, Title: "🏁 Results", Description: "Nobody scored.",
	}
	if page.Players > 0 {
		embed.Description = entryLines(page)
		embed.Footer = footer(fmt.Sprintf("%s · %s · %s each", counted(page.Players, "player"), dimensions(event.Size), counted(event.Cap, "move")))
	}
	control := eventControl(scope, event)
	control.Number = 1 // not the card's button
	return card(embed, row(control.button(VerbEvent, "My result")))
}
