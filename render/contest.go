package render

import (
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/report"
)

// DailyTaken refuses a second try.
func (p *Printer) DailyTaken(next time.Time) Notice {
	return Notice(p.fill("contest.daily_taken", when(next)))
}

// ContestResult shows a player their result in a daily game or an event, the standings, and what comes next.
func (p *Printer) ContestResult(result *report.ContestResult) *Message {
	embed, isEvent := p.standingsCard(result), result.Event.ID != 0
	var next string
	switch open := !result.Next.IsZero(); {
	case isEvent && open:
		next = p.fill("contest.event_closes", when(result.Next))
	case isEvent && result.Event.End == match.Early:
		next = p.say("contest.event_ended_early")
	case isEvent:
		next = p.say("contest.event_closed")
	case open:
		next = p.fill("contest.next_daily", when(result.Next))
	default:
		next = p.say("contest.day_ended")
	}
	standings := p.firstPage(&result.Standings)
	if result.Expired {
		standings = p.say("contest.standings_gone")
	}
	embed.Description = next + "\n\n" + standings
	if result.Match.Game.Moves > 0 {
		control := controlOf(result.Match.GameRef)
		return Private(card(embed, rows(p.lookBackButtons(&result.Match, control), []discordgo.Button{p.shareButton(control)})...))
	}
	if result.Standings.Own.Rank == 0 {
		embed.Fields, embed.Footer = nil, footer(p.say("contest.not_played"))
	}
	return Private(card(embed))
}

// standingsCard has the score that counted, and the places that it earned.
func (p *Printer) standingsCard(result *report.ContestResult) *discordgo.MessageEmbed {
	m, own := &result.Match, result.Standings.Own
	rank, shown := p.say("title.unranked"), match.Result{Score: m.Game.Score, Top: m.Game.Board.Top()}
	switch {
	case own.Rank > 0:
		rank, shown = p.rankAmong(own.Rank, result.Standings.Players), m.Counted
		if m.Game.Moves == 0 { // the game is no longer kept
			shown = own.Result
		}
	case result.Expired && m.Status != match.Delisted:
		rank, shown = "–", m.Counted
	}
	embed := &discordgo.MessageEmbed{
		Author: p.author(result.Name, p.gameTitle(m, result.Event.Name)),
		Color:  accent(shown.Top),
		Fields: []*discordgo.MessageEmbedField{
			inline(p.say("label.score"), p.number(shown.Score)), inline(p.say("label.top_tile"), tileValue(shown.Top)), inline(p.say("label.rank"), rank),
		},
	}
	if result.Streak > 0 {
		embed.Fields = append(embed.Fields, inline(p.say("label.streak"), p.count("count.days", result.Streak, nil)))
	}
	if league := result.League; league.Rank > 0 {
		embed.Fields = append(embed.Fields, inline(p.say("league.name"), p.rankAmong(league.Rank, league.Players)))
	}
	return embed
}
