package render

import (
	"context"
	"fmt"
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
	message.Content = whyChosen(recording)
	description := fmt.Sprintf("An animation of a %s game, which reaches a score of %s with move %s. The last board follows.",
		dimensions(m.Size()), number(game.Score), number(game.Moves)) + " " + boardDescription(game.Board)
	return PrivateIf(recording.Private, withDescribedPicture(message, "replay.gif", "image/gif", description, animation)), nil
}
