package render

import (
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// DailyTaken refuses a second try.
func (p *Printer) DailyTaken(next time.Time) Notice {
	return Notice(p.fill("contest.daily_taken", when(next)))
}

// DailyResult shows a player their result in a daily game or an event, the standings, and what comes next.
func (p *Printer) DailyResult(result *match.DailyResult) *Message {
	embed, isEvent := p.dailyCard(result), result.Event.ID != 0
	var next string
	switch open := !result.Next.IsZero(); {
	case isEvent && open:
		next = p.fill("contest.event_closes", when(result.Next))
	case isEvent:
		next = p.say("contest.event_closed")
	case open:
		next = p.fill("contest.next_daily", when(result.Next))
	default:
		next = p.say("contest.day_ended")
	}
	embed.Description = next + "\n\n" + p.entryLines(&result.Standings)
	if result.Match.Game.Moves == 0 {
		embed.Fields, embed.Footer = nil, footer(p.say("contest.not_played"))
		return Private(card(embed))
	}
	return Private(card(embed, row(p.shareButton(&result.Match))))
}

// DailyShare is the public card. It has no board and no move count, so it gives no move away.
func (p *Printer) DailyShare(result *match.DailyResult) *Message {
	embed := p.dailyCard(result)
	switch {
	case result.Next.IsZero(): // it is too late to join in
	case result.Event.ID != 0:
		embed.Description = p.say("contest.try_event")
	default:
		embed.Description = p.say("contest.try_daily")
	}
	return card(embed)
}

func (p *Printer) dailyCard(result *match.DailyResult) *discordgo.MessageEmbed {
	m, rank, shown := &result.Match, p.say("title.unranked"), result.Match.Counted
	if result.Standings.Own.Rank > 0 {
		rank = p.rankAmong(result.Standings.Own.Rank, result.Standings.Players)
	} else {
		shown = match.Result{Score: m.Game.Score, Top: m.Game.Board.Top()}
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
	return embed
}

func (p *Printer) shareButton(m *match.Match) discordgo.Button {
	return styled(discordgo.SuccessButton, controlOf(m.Ref).button(VerbShare, p.say("button.share")))
}
