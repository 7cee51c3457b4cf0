package render

import (
	"context"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/render/art"
)

// Replay animates a recording. That is slow work.
func Replay(ctx context.Context, recording *match.Recording) (*Message, error) {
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
	heading := "Replay · " + title(m)
	if len(recording.Log) > m.CountedActions {
		heading += statusLabels[m.Status]
	}
	message := card(&discordgo.MessageEmbed{
		Author: author(recording.Name, heading),
		Color:  accent(game.Board.Top()),
		Fields: []*discordgo.MessageEmbedField{
			inline("Score", number(game.Score)),
			inline("Top tile", strconv.Itoa(game.Board.Top().Value())),
			inline("Moves", number(game.Moves)),
		},
	})
	return PrivateIf(recording.Private, withPicture(message, "replay.gif", "image/gif", animation)), nil
}
