package render

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
)

// Links are the addresses that help offers. Either may be empty.
type Links struct{ Privacy, Support string }

// Help is [HelpWith] no links.
func Help() *Message { return HelpWith(Links{}) }

// HelpWith explains the game and lists the commands.
func HelpWith(links Links) *Message {
	buttons := []discordgo.Button{playButton("Play")}
	if links.Privacy != "" {
		buttons = append(buttons, linkButton("Privacy", links.Privacy))
	}
	if links.Support != "" {
		buttons = append(buttons, linkButton("Report a problem", links.Support))
	}
	return Private(card(&discordgo.MessageEmbed{
		Title: "How to play 2048",
		Description: "An arrow slides every tile. Two equal tiles that meet become one, and you score its value. " +
			"After each move a 2 or a 4 appears. Make **2048** to win (on 3×3, aim for 256), and play on until no move is left.\n" +
			"Every move is saved, and games never time out.",
		Fields: []*discordgo.MessageEmbedField{
			field("Play", "`/2048 play` starts or resumes a game, from 3×3 to 8×8\n"+
				"`/2048 move` plays typed moves, such as `left down` or `ld*10`\n"+
				"⏩ plays toward the corner nearest your top tile, stops rather than pull it out, and stays ranked\n"+
				"**Undo** and **Hint** make the rest of a game practice"),
			field("Compete", "`/2048 daily` is one 3×3 game a day, the same for the whole server\n"+
				"`/2048 event` plays the event that an admin has opened\n"+
				"`/2048 duel` challenges a member to the same tiles\n"+
				"`/2048 leaderboard` ranks all time, the week and the daily, and lists champions\n"+
				"`/2048 stats` sums up a player"),
			field("Improve", "`/2048 hint` names the best move, and freezes your ranked score\n"+
				"`/2048 review` grades your last finished game\n"+
				"`/2048 replay` posts a game as a GIF"),
			field("You", "`/2048 settings` sets controls, privacy and theme, with one for screen readers\n"+
				"`/2048 export` sends you your data, and `/2048 forget` deletes it"),
			field("Admins", "`/2048-admin` posts results, opens events, limits channels and moderates"),
		},
		Footer: footer(fmt.Sprintf("A game ends after %s moves and undos at the most.", number(engine.MaxActions))),
	}, row(buttons...)))
}
