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

func (p *Printer) podium(page *match.Page) string {
	var lines []string
	for _, entry := range page.Entries {
		if entry.Rank < len(medals) && len(lines) < podiumLines {
			lines = append(lines, medals[entry.Rank]+" "+p.distinctName(entry, page.Entries)+dot+p.scoreAndTile(entry.Result))
		}
	}
	return strings.Join(lines, "\n")
}

// LivePost is a server's live leaderboard, from the first pages of its [match.Agenda.LiveTables].
func (p *Printer) LivePost(agenda *match.Agenda, pages []match.Page) *Message {
	daily, week, others := &pages[0], &pages[1], pages[2:]
	embed := &discordgo.MessageEmbed{
		Title:       p.say("post.this_week") + dot + dimensions(week.Table.Size),
		Description: p.say("post.no_scores"),
	}
	if week.Players > 0 {
		closes := agenda.Server.Calendar.Start(week.Table.From + 7)
		embed.Description = p.entryLines(week) + "\n-# " + p.count("post.week_ends", week.Players, when(closes))
	}
	var leaders []string
	for _, page := range others {
		if len(page.Entries) > 0 {
			leaders = append(leaders, dimensions(page.Table.Size)+dot+p.escapedName(page.Entries[0].Name)+dot+p.scoreAndTile(page.Entries[0].Result))
		}
	}
	if len(leaders) > 0 {
		embed.Fields = append(embed.Fields, field(p.say("post.other_sizes"), strings.Join(leaders, "\n")))
	}
	today := p.say("post.daily_unplayed")
	if daily.Players > 0 {
		closes := agenda.Server.Calendar.Start(daily.Table.From + 1)
		today = p.podium(daily) + "\n-# " + p.count("post.daily_closes", daily.Players, when(closes))
	}
	embed.Fields = append(embed.Fields, field(p.say("post.daily"), today))

	control := Control{Server: agenda.Scope.Server}
	buttons := []discordgo.Button{playButton(p.say("button.play")), control.button(VerbDaily, p.say("button.daily"))}
	if event := &agenda.Server.Event; event.Running(agenda.Now) {
		embed.Fields = append(embed.Fields, field(p.say("label.event"), p.fill("post.event_closes", p.eventPlaces(event))))
		buttons = append(buttons, eventControl(agenda.Scope, event).button(VerbEvent, p.say("button.event")))
	}
	control.Size, control.Period = week.Table.Size, match.ThisWeek
	return card(embed, row(append(buttons, control.button(VerbRanking, p.say("button.my_rank")))...))
}

// DayPost tells how a day's daily game went, and the server's streak on that day.
func (p *Printer) DayPost(scope match.Scope, page *match.Page, streak int) *Message {
	control := Control{Server: scope.Server}
	play := styled(discordgo.PrimaryButton, control.button(VerbDaily, p.say("button.play_today")))
	control.Day = page.Table.From
	return card(&discordgo.MessageEmbed{
		Title:       p.say("post.daily_results") + dot + p.date(page.Table.From),
		Description: p.podium(page),
		Fields:      []*discordgo.MessageEmbedField{inline(p.say("label.players"), p.number(page.Players)), inline(p.say("post.streak"), "🔥 "+p.count("count.days", streak, nil))},
	}, row(play, control.button(VerbReviewDay, p.say("button.review_mine"))))
}

// WeekPost names a week's winners, those of the default size first.
func (p *Printer) WeekPost(scope match.Scope, monday match.Day, champions []match.Champion) *Message {
	slices.SortStableFunc(champions, func(a, b match.Champion) int { return prominence(a.Size) - prominence(b.Size) })
	lines, everyone := make([]string, len(champions)), entriesOf(champions)
	for i, champion := range champions {
		lines[i] = fmt.Sprintf("👑 **%s** %s · %s", dimensions(champion.Size), p.distinctName(everyone[i], everyone), p.scoreAndTile(champion.Result))
	}
	control := Control{Server: scope.Server, Period: match.Champions, Day: monday}
	return card(&discordgo.MessageEmbed{
		Title:       p.fill("post.winners", places{"Day": p.date(monday)}),
		Description: strings.Join(lines[:min(len(lines), maxWinnerLines)], "\n") + "\n\n" + p.say("post.new_week"),
	}, row(playButton(p.say("button.play")), control.button(VerbRanking, p.say("button.champions"))))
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
func (p *Printer) EventPost(scope match.Scope, event *match.Event, page *match.Page) *Message {
	embed := &discordgo.MessageEmbed{
		Author: &discordgo.MessageEmbedAuthor{Name: p.eventName(event.Name)}, Title: p.say("post.event_results"), Description: p.say("post.nobody_scored"),
	}
	if page.Players > 0 {
		embed.Description = p.entryLines(page)
		embed.Footer = footer(p.count("count.players", page.Players, nil) + dot + dimensions(event.Size) + dot + p.count("post.moves_each", event.Cap, nil))
	}
	control := eventControl(scope, event)
	control.Number = 1 // not the card's button
	return card(embed, row(control.button(VerbEvent, p.say("button.my_result"))))
}
