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

// DailyResult shows a player their result, the standings and the time to the next game.
func DailyResult(result *match.DailyResult) *Message {
	embed := dailyCard(result)
	next := "That day has ended. `/2048 daily` opens today's game."
	if !result.Next.IsZero() {
		next = "The next daily game begins " + relative(result.Next) + "."
	}
	embed.Description = next + "\n\n" + entryLines(&result.Standings)
	return Private(card(embed, row(shareButton(&result.Match))))
}

// DailyShare is the public card. It has no board and no move count, so it gives no move away.
func DailyShare(result *match.DailyResult) *Message {
	embed := dailyCard(result)
	embed.Description = "Same tiles, one try: `/2048 daily`"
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
		Author: author(result.Name, title(m)),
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
