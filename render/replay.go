package render

import (
	"context"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render/art"
)

// Replay animates a recording. That is slow work.
func (p *Printer) Replay(ctx context.Context, recording *report.Recording) (*Message, error) {
	m := &recording.Match
	game, err := m.Game.Replay(recording.Log)
	if err != nil {
		return nil, err
	}
	turns, err := game.Turns(recording.Log)
	if err != nil {
		return nil, err
	}
	animation, err := art.ReplayGIF(ctx, turns, game.Board)
	if err != nil {
		return nil, err
	}
	heading := p.say("title.replay") + dot + p.title(m)
	if len(recording.Log) > m.CountedActions {
		heading += p.statusLabel(m.Status)
	}
	message := card(&discordgo.MessageEmbed{
		Author: p.author(recording.Name, heading),
		Color:  accent(game.Board.Top()),
		Fields: []*discordgo.MessageEmbedField{
			inline(p.say("label.score"), p.number(game.Score)),
			inline(p.say("label.top_tile"), tileValue(game.Board.Top())),
			inline(p.say("label.moves"), p.number(game.Moves)),
		},
	})
	message.Content = p.whyChosen(recording)
	description := p.fill("alt.replay", places{
		"Size": dimensions(m.Size()), "Score": p.number(game.Score), "Number": p.number(game.Moves),
	}) + " " + p.boardDescription(game.Board)
	return PrivateIf(recording.Private, withDescribedPicture(message, "replay.gif", "image/gif", description, animation)), nil
}

// DailiesMenu offers a viewer the replay of each of a player's dailies. An option's value is its day's number.
func (p *Printer) DailiesMenu(viewer match.PlayerID, player match.UserID, dailies []match.Best) discordgo.MessageComponent {
	control := Control{Server: viewer.Scope.Server, Owner: viewer.User, Player: player}
	menu := discordgo.SelectMenu{Placeholder: p.say("chosen.dailies")}
	for _, daily := range dailies {
		day := daily.Leaderboard.From
		menu.Options = append(menu.Options, discordgo.SelectMenuOption{
			Value: strconv.Itoa(int(day)), Label: p.date(day) + dot + p.count("count.points", daily.Score, nil),
		})
	}
	return control.selectRow(VerbWatch, menu)
}
