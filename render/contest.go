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
	embed, isEvent := p.dailyCard(result), result.Event.ID != 0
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
		return Private(card(embed, row(p.shareButton(&result.Match))))
	}
	if result.Standings.Own.Rank == 0 {
		embed.Fields, embed.Footer = nil, footer(p.say("contest.not_played"))
	}
	return Private(card(embed))
}

// DailyShare is the public card. It has no board and no move count, so it gives no move away.
func (p *Printer) DailyShare(result *report.ContestResult) *Message {
	embed, scope := p.dailyCard(result), result.Match.Scope
	var play discordgo.Button
	switch isEvent, open := result.Event.ID != 0, !result.Next.IsZero(); {
	case isEvent && !open:
		return card(embed)
	case isEvent:
		embed.Description, play = p.say("contest.try_event"), eventControl(scope, &result.Event).button(VerbEvent, p.say("button.play"))
	case open:
		embed.Description, play = p.say("contest.try_daily"), Control{Server: scope.Server}.button(VerbDaily, p.say("button.play"))
	default:
		play = Control{Server: scope.Server}.button(VerbDaily, p.say("button.play_today"))
	}
	return card(embed, row(styled(discordgo.PrimaryButton, play)))
}

func (p *Printer) dailyCard(result *report.ContestResult) *discordgo.MessageEmbed {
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

// closedContest is a board's line for a game that its contest has left behind, or else empty.
func (p *Printer) closedContest(o *report.Outcome) string {
	key := Key("board.overtime")
	switch {
	case o.EventEnd == match.Cancelled:
		return p.say("board.event_cancelled")
	case o.Match.Status != match.Overtime:
		return ""
	case o.EventEnd == match.Early:
		key = "board.ended_early"
	case o.PastEvent: // it may be too old for its end to be known
		key = "board.event_closed"
	}
	return p.fill(key, places{"Score": p.number(o.Match.Counted.Score)})
}

// contestEnding is the lines that a contest adds to a finished game's card, each after a line break.
func (p *Printer) contestEnding(o *report.Outcome) (lines string) {
	if closed := p.closedContest(o); closed != "" && o.Match.Finished() {
		lines = "\n" + closed
	}
	if o.League.Rank > 0 {
		lines += "\n" + p.fill("league.place", p.rankPlaces(o.League.Rank, o.League.Players))
	}
	return lines
}

func (p *Printer) shareButton(m *match.Match) discordgo.Button {
	return styled(discordgo.SuccessButton, controlOf(m.GameRef).button(VerbShare, p.say("button.share")))
}
