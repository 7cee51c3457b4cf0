package main

import (
	"context"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot"
	"twenty48/bot/discord"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

// fixedBoard is one of the bot's own messages, so that both sides send and receive the same bytes.
type fixedBoard struct{ message *render.Message }

// install registers the bot's commands and tiles, and draws the board. None of this is measured.
func install(ctx context.Context, apiURL, token string) (fixedBoard, error) {
	client := discord.NewClient(discord.Options{APIURL: apiURL, Token: token})
	defer client.Close()
	app, err := client.Application(ctx)
	if err != nil {
		return fixedBoard{}, err
	}
	var uploads []discord.EmojiUpload
	for _, face := range render.Faces() {
		uploads = append(uploads, discord.EmojiUpload{Name: face.Name(), PNG: face.PNG})
	}
	emojis, err := client.EnsureEmojis(ctx, app.ID, uploads)
	if err != nil {
		return fixedBoard{}, err
	}
	board, err := engine.ParseBoard("2 . . . / 4 2 . . / 16 8 4 . / 64 32 8 2")
	if err != nil {
		return fixedBoard{}, err
	}
	id := match.ParseID[uint64](app.ID) // any id of Discord's length will do
	seat := match.Seat{Scope: match.Scope{Server: match.ServerID(id)}, User: match.UserID(id)}
	outcome := match.Outcome{
		Name: "player1", View: match.View{ID: match.ViewID(id)},
		Match: match.Match{Ref: match.Ref{Seat: seat, ID: match.GameID(id)}, Mode: match.Solo, Game: engine.Game{Board: board}},
	}
	return fixedBoard{render.Board(&outcome, render.NewTiles(emojis))}, client.RegisterCommands(ctx, app, bot.Commands())
}

// after changes only the count of moves, which is the card's last field.
func (b fixedBoard) after(moves int) *discordgo.InteractionResponseData {
	message, card := *b.message, *b.message.Embeds[0]
	card.Fields = slices.Clone(card.Fields)
	card.Fields[len(card.Fields)-1] = &discordgo.MessageEmbedField{Name: "Moves", Value: strconv.Itoa(moves), Inline: true}
	message.Embeds = []*discordgo.MessageEmbed{&card}
	return &message
}
