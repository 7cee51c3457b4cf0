package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
)

// This file holds what the bot posts unasked. No post pings anybody, and each fits a phone's screen.

// podiumLines leaves room for ties.
const podiumLines = 5

var medals = [...]string{1: "🥇", 2: "🥈", 3: "🥉"}

// PostMark is the custom id by which a post can be found again in its channel: that of its last
// button, which no other post has.
func PostMark(post *Message) string {
	buttons := post.Components[len(post.Components)-1].(discordgo.ActionsRow).Components
	return buttons[len(buttons)-1].(discordgo.Button).CustomID
}

// cutList joins at most limit lines of a list of total items. A last line in small print says how many
// are left out, and has any other notes.
func (p *Printer) cutList(lines []string, limit, total int, notes ...string) string {
	lines = lines[:min(len(lines), limit)]
	if left := total - len(lines); left > 0 {
		notes = slices.Insert(notes, 0, p.count("ranking.more", left, nil))
	}
	if len(notes) > 0 {
		lines = append(slices.Clip(lines), "-# "+strings.Join(notes, dot))
	}
	return strings.Join(lines, "\n")
}

// nameAndScore leaves out the top tile, so that it fits one line of a phone.
func (p *Printer) nameAndScore(entry match.Entry, among []match.Entry) string {
	return p.distinctName(entry, among) + dot + "**" + p.number(entry.Score) + "**"
}

func (p *Printer) podium(page *match.Page, limit int, notes ...string) string {
	var lines []string
	for _, entry := range page.Entries {
		if entry.Rank < len(medals) {
			lines = append(lines, medals[entry.Rank]+" "+p.nameAndScore(entry, page.Entries))
		}
	}
	return p.cutList(lines, limit, page.Players, notes...)
}

// weekButton leads to a game that counts for this week's leaderboard of a size.
func weekButton(scope match.Scope, size int, label string) discordgo.Button {
	return styled(discordgo.PrimaryButton, Control{Server: scope.Server, Size: size}.button(VerbPlayWeek, label))
}

// DayPost tells how a day's daily game went, and the server's streak on that day.
func (p *Printer) DayPost(scope match.Scope, page *match.Page, streak int) *Message {
	control := Control{Server: scope.Server}
	play := styled(discordgo.PrimaryButton, control.button(VerbDaily, p.say("button.play_today")))
	control.Day = page.Leaderboard.From
	return card(&discordgo.MessageEmbed{
		Title:       p.say("post.daily_results") + dot + p.date(page.Leaderboard.From),
		Description: p.podium(page, podiumLines),
		Fields:      []*discordgo.MessageEmbedField{inline(p.say("label.players"), p.number(page.Players)), inline(p.say("post.streak"), "🔥 "+p.count("count.days", streak, nil))},
	}, row(play, control.button(VerbReviewDay, p.say("button.review_mine"))))
}

// DayResults is the day's post: [Printer.DayPost] if the daily game had players, with the day's puzzle
// if that had any, and the relay.
func (p *Printer) DayResults(state *season.ServerState, daily *match.Page) *Message {
	day := daily.Leaderboard.From
	message := p.DayPost(state.Scope, daily, state.Streak().On(day))
	embed, tally := message.Embeds[0], state.Puzzles[day]
	if daily.Players == 0 {
		control, number := Control{Server: state.Scope.Server}, match.PuzzleNumber(day)
		play := styled(discordgo.PrimaryButton, control.button(VerbDaily, p.say("button.play_today")))
		control.Number = number
		embed.Fields = nil
		message.Components[0] = row(play, control.button(VerbPuzzle, p.fill("button.solve_number", places{"Number": strconv.Itoa(number)})))
	}
	if tally.Tried > 0 {
		embed.Fields = append(embed.Fields, p.puzzleField(day, tally))
	}
	if tally.Tried > 0 || state.Relay != nil {
		message.Components = slices.Insert(message.Components, 0, p.puzzleAndRelay(state, embed))
	}
	return message
}

// puzzleAndRelay is the row that leads to today's puzzle and to the relay. If the server has a relay,
// it also adds its progress to the embed.
func (p *Printer) puzzleAndRelay(state *season.ServerState, embed *discordgo.MessageEmbed) discordgo.MessageComponent {
	control := Control{Server: state.Scope.Server}
	buttons := []discordgo.Button{control.button(VerbPuzzle, p.say("button.todays_puzzle"))}
	if state.Relay != nil {
		embed.Fields = append(embed.Fields, p.relayField(state.Relay))
		buttons = append(buttons, control.button(VerbTurn, p.say("button.take_turn")))
	}
	return row(buttons...)
}

// WeekResults is the week's post: the league's podium, each size's winner, who holds the role and how many played.
func (p *Printer) WeekResults(scope match.Scope, result *report.Week) *Message {
	embed := &discordgo.MessageEmbed{Title: p.fill("post.winners", places{"Day": p.date(result.Monday)}), Footer: footer(p.say("post.new_week"))}
	if result.Players > 0 {
		embed.Description = p.count("post.played", result.Players, nil)
	}
	if result.League.Players > 0 {
		embed.Fields = append(embed.Fields, field(p.say("league.heading"), p.podium(&result.League, podiumLines)))
	}
	if len(result.Champions) > 0 {
		embed.Fields = append(embed.Fields, field(p.say("post.best_games"), p.sizeWinners(result.Champions)))
	}
	if len(result.Holders) > 0 {
		holders := entriesOf(result.Holders)
		held := p.fill("post.role_held", places{"Role": roleMention(result.Role), "Name": "**" + p.nameList(holders, holders) + "**"})
		embed.Fields = append(embed.Fields, field(p.say("results.role"), held))
	}
	control := Control{Server: scope.Server}
	daily := control.button(VerbDaily, p.say("button.daily"))
	control.Period, control.Day = match.Champions, result.Monday
	return card(embed, row(weekButton(scope, match.DefaultSize, p.say("button.play")), daily, control.button(VerbRanking, p.say("button.champions"))))
}

// sizeWinners has a line for each size that was played, the default size first.
func (p *Printer) sizeWinners(champions []report.Champion) string {
	var lines []string
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		winners := entriesOf(slices.DeleteFunc(slices.Clone(champions), func(c report.Champion) bool { return c.Size != size }))
		if len(winners) == 0 {
			continue
		}
		line := "👑 **" + dimensions(size) + "** " + p.nameList(winners, entriesOf(champions)) + dot + "**" + p.number(winners[0].Score) + "**"
		if size == match.DefaultSize {
			lines = slices.Insert(lines, 0, line)
		} else {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// nameList names those who share a first place, or the first two of many.
func (p *Printer) nameList(winners, among []match.Entry) string {
	most := 2
	if len(among) > 8 { // the longest names would overflow a field
		most = 1
	}
	var names []string
	for _, winner := range winners[:min(len(winners), most)] {
		names = append(names, p.distinctName(winner, among))
	}
	list := strings.Join(names, ", ")
	if len(winners) > most {
		list += " " + p.count("ranking.more", len(winners)-most, nil)
	}
	return list
}

// EventPost crowns an event's winner, above its standings.
func (p *Printer) EventPost(scope match.Scope, event *match.Event, page *match.Page) *Message {
	embed := &discordgo.MessageEmbed{
		Author: &discordgo.MessageEmbedAuthor{Name: p.eventName(event.Name)}, Title: p.say("post.event_results"), Description: p.firstPage(page),
		Footer: footer(p.count("count.players", page.Players, nil) + dot + dimensions(event.Size) + dot + p.count("post.moves_each", event.Cap, nil)),
	}
	if winners := slices.DeleteFunc(slices.Clone(page.Entries), func(e match.Entry) bool { return e.Rank != 1 }); len(winners) > 0 {
		embed.Description = p.fill("post.event_winner", places{"Name": "**" + p.nameList(winners, page.Entries) + "**"}) + "\n\n" + embed.Description
	}
	control := eventControl(scope, event)
	control.Number = 1 // so that it differs from the card's button
	return card(embed, row(control.button(VerbEvent, p.say("button.my_result"))))
}
