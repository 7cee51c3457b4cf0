package render

import (
	"strconv"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// DailiesMenu offers a viewer the replay of each of a player's dailies. An option's value is its day's number.
func (p *Printer) DailiesMenu(viewer match.PlayerID, player match.UserID, dailies []match.Best) discordgo.MessageComponent {
	control := Control{Verb: VerbWatch, Server: viewer.Scope.Server, Owner: viewer.User, Player: player}
	menu := discordgo.SelectMenu{MenuType: discordgo.StringSelectMenu, CustomID: control.String(), Placeholder: p.say("chosen.dailies")}
	for _, daily := range dailies {
		day := daily.Leaderboard.From
		menu.Options = append(menu.Options, discordgo.SelectMenuOption{
			Value: strconv.Itoa(int(day)), Label: p.date(day) + dot + p.count("count.points", daily.Score, nil),
		})
	}
	return discordgo.ActionsRow{Components: []discordgo.MessageComponent{menu}}
}
