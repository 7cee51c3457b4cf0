package render

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
)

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

// weekButton leads to a game that counts for this week's leaderboard of the default size.
func weekButton(scope match.Scope, label string) discordgo.Button {
	return Control{Server: scope.Server, Size: match.DefaultSize}.button(VerbPlayWeek, label)
}

// WeekPost tells who holds the winner's role, and who won the league and each size. The race for the role comes first.
func (p *Printer) WeekPost(state *season.ServerState, week *report.Week) *Message {
	embed := &discordgo.MessageEmbed{Title: p.fill("post.winners", places{"Day": p.date(week.Monday)}), Footer: footer(p.say("post.new_week"))}
	if week.Players > 0 {
		embed.Footer.Text = p.count("post.played", week.Players, nil) + " " + embed.Footer.Text
	}
	if holders := entriesOf(week.Holders); len(holders) > 0 {
		key := Key("post.role_won")
		if week.Holders[0].Day != week.Monday {
			key = "post.role_kept"
		}
		embed.Description = p.fill(key, places{"Role": roleMention(state.Server.Results.Role), "Name": "**" + p.nameList(holders, holders) + "**"})
	}
	if week.League.Players > 0 {
		embed.Fields = append(embed.Fields, field(p.say("league.heading"), p.podium(&week.League, podiumLines)))
	}
	if len(week.Champions) > 0 {
		embed.Fields = append(embed.Fields, field(p.say("post.best_games"), p.sizeWinners(week.Champions)))
	}
	control := Control{Server: state.Scope.Server}
	buttons := []discordgo.Button{control.button(VerbDaily, p.say("button.daily")), weekButton(state.Scope, p.say("button.play_week"))}
	if state.Server.Results.Role != 0 && !state.Setup.RoleForLeague {
		slices.Reverse(embed.Fields)
		slices.Reverse(buttons)
	}
	buttons[0].Style = discordgo.PrimaryButton
	control.Period, control.Day = match.Champions, week.Monday
	return card(embed, row(append(buttons, control.button(VerbRanking, p.say("button.champions")))...))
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
		Footer: footer(p.count("count.players", page.Players, nil) + dot + p.eventFormat(event)),
	}
	if winners := slices.DeleteFunc(slices.Clone(page.Entries), func(e match.Entry) bool { return e.Rank != 1 }); len(winners) > 0 {
		embed.Description = p.fill("post.event_winner", places{"Name": "**" + p.nameList(winners, page.Entries) + "**"}) + "\n\n" + embed.Description
	}
	control := eventControl(scope, event)
	control.Number = 1 // so that it differs from the card's button
	return card(embed, row(control.button(VerbEvent, p.say("button.my_result"))))
}
