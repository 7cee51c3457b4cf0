package render

import (
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// DailyTaken refuses a second try.
func DailyTaken(next time.Time) Notice {
	return Notice("You have had your try at today's daily game. The next one begins " + relative(next) + ".")
}

// NotThatDay answers somebody who has no daily game of a day to review.
const NotThatDay Notice = "You have no ranked game in that day's daily, or it is no longer kept. `/2048 daily` opens today's."

// DailyResult shows a player their result in a daily game or an event, the standings, and what comes next.
func DailyResult(result *match.DailyResult) *Message {
	embed, isEvent := dailyCard(result), result.Event.ID != 0
	var next string
	switch open := !result.Next.IsZero(); {
	case isEvent && open:
		next = "The event closes " + relative(result.Next) + "."
	case isEvent:
		next = "The event has closed."
	case open:
		next = "The next daily game begins " + relative(result.Next) + "."
	default:
		next = "That day has ended. `/2048 daily` opens today's game."
	}
	embed.Description = next + "\n\n" + entryLines(&result.Standings)
	if result.Match.Game.Moves == 0 {
		embed.Fields, embed.Footer = nil, footer("You did not play.")
		return Private(card(embed))
	}
	return Private(card(embed, row(shareButton(&result.Match))))
}

// DailyShare is the public card. It has no board and no move count, so it gives no move away.
func DailyShare(result *match.DailyResult) *Message {
	embed := dailyCard(result)
	if embed.Description = "Same tiles, one try: `/2048 daily`"; result.Event.ID != 0 {
		embed.Description = "Same tiles, one try: `/2048 event`"
	}
	return card(embed)
}

func dailyCard(result *match.DailyResult) *discordgo.MessageEmbed {
	m, rank, shown := &result.Match, "unranked", result.Match.Counted
	if result.Standings.Own.Rank > 0 {
		rank = rankOf(&result.Standings)
	} else {
		shown = match.Result{Score: m.Game.Score, Top: m.Game.Board.Top()}
	}
	embed := &discordgo.MessageEmbed{
		Author: author(result.Name, gameTitle(m, result.Event.Name)),
		Color:  accent(shown.Top),
		Fields: []*discordgo.MessageEmbedField{
			inline("Score", number(shown.Score)), inline("Top tile", strconv.Itoa(shown.Top.Value())), inline("Rank", rank),
		},
	}
	if result.Streak > 0 {
		embed.Fields = append(embed.Fields, inline("Streak", counted(result.Streak, "day")))
	}
	return embed
}

func shareButton(m *match.Match) discordgo.Button {
	return styled(discordgo.SuccessButton, controlOf(m.Ref).button(VerbShare, "Share"))
}
