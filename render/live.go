package render

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/season"
)

// maxLiveLines is how many lines fit below the live leaderboard's title and above its two rows of
// buttons, on a screen of 360×640.
const maxLiveLines = 19

// linesARow is how many of those one more row of buttons takes.
const linesARow = 3

// liveLimits are the most lines for each list of the live leaderboard.
type liveLimits struct{ week, podium, otherSizes int }

// liveLayouts are tried in order, until one fits.
var liveLayouts = []liveLimits{{10, 3, 5}, {5, 3, 2}, {3, 3, 1}, {3, 2, 1}, {3, 1, 1}, {3, 1, 0}}

// LivePost is a server's live leaderboard, from the first pages of its [season.ServerState.LiveLeaderboards].
func (p *Printer) LivePost(state *season.ServerState, pages []match.Page) *Message {
	rows := phoneRows(p.liveButtons(state))
	var embed *discordgo.MessageEmbed
	for _, limits := range liveLayouts {
		if embed = p.liveCard(state, pages, limits); lineCount(embed)+linesARow*(len(rows)-2) <= maxLiveLines {
			break
		}
	}
	return card(embed, rows...)
}

func (p *Printer) liveButtons(state *season.ServerState) []discordgo.Button {
	control := Control{Server: state.Scope.Server}
	buttons := []discordgo.Button{
		styled(discordgo.PrimaryButton, weekButton(state.Scope, p.say("button.play"))),
		control.button(VerbDaily, p.say("button.daily")), control.button(VerbPuzzle, p.say("button.todays_puzzle")),
	}
	if event := &state.Server.Event; event.Running(state.Now) {
		buttons = append(buttons, eventControl(state.Scope, event).button(VerbEvent, p.say("button.event")))
	}
	if state.Relay != nil {
		buttons = append(buttons, control.button(VerbTurn, p.say("button.take_turn")))
	}
	league, ranking := control, control
	league.Period = match.League
	ranking.Size, ranking.Period = match.DefaultSize, match.ThisWeek
	return append(buttons, league.button(VerbRanking, p.say("button.league")), ranking.button(VerbRanking, p.say("button.my_rank")))
}

func lineCount(embed *discordgo.MessageEmbed) int {
	lines := 1 + strings.Count(embed.Description, "\n")
	for _, field := range embed.Fields {
		lines += 2 + strings.Count(field.Value, "\n")
	}
	return lines
}

func (p *Printer) liveCard(state *season.ServerState, pages []match.Page, limits liveLimits) *discordgo.MessageEmbed {
	daily, week, calendar := &pages[0], &pages[1], &state.Server.Calendar
	embed := &discordgo.MessageEmbed{
		Title:       p.say("post.this_week") + dot + dimensions(week.Leaderboard.Size),
		Description: p.say("post.no_scores"),
	}
	if week.Players > 0 {
		lines := make([]string, len(week.Entries))
		for i, entry := range week.Entries {
			lines[i] = rankLabel(entry) + p.nameAndScore(entry, week.Entries)
		}
		embed.Description = p.cutList(lines, limits.week, week.Players, p.fill("post.ends", when(calendar.Start(week.Leaderboard.From+7))))
	}
	if leaders := p.otherLeaders(pages[2:]); len(leaders) > 0 && limits.otherSizes > 0 {
		embed.Fields = append(embed.Fields, field(p.say("post.other_sizes"), p.cutList(leaders, limits.otherSizes, len(leaders))))
	}
	if league := &pages[len(pages)-1]; league.Leaderboard.Span == match.OneLeague && league.Players > 0 {
		embed.Fields = append(embed.Fields, field(p.say("league.heading"), p.podium(league, limits.podium)))
	}
	today := p.say("post.daily_unplayed")
	if daily.Players > 0 {
		today = p.podium(daily, limits.podium, p.fill("post.ends", when(calendar.Start(daily.Leaderboard.From+1))))
	}
	embed.Fields = append(embed.Fields, field(p.say("post.daily"), today))
	if event := &state.Server.Event; event.Running(state.Now) {
		embed.Fields = append(embed.Fields, field("🎯 "+escape(p.eventName(event.Name)), "-# "+p.fill("post.ends", when(event.Closes))))
	}
	if state.Relay != nil {
		embed.Fields = append(embed.Fields, p.relayField(state.Relay))
	}
	return embed
}

// otherLeaders has a line for everybody in first place on the weekly leaderboards among these pages.
func (p *Printer) otherLeaders(pages []match.Page) (lines []string) {
	for _, page := range pages {
		for _, entry := range page.Entries {
			if page.Leaderboard.Span == match.OneWeek && entry.Rank == 1 {
				lines = append(lines, dimensions(page.Leaderboard.Size)+dot+p.nameAndScore(entry, page.Entries))
			}
		}
	}
	return lines
}
