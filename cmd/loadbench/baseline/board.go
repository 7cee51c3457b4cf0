package main

import (
	"context"

	"twenty48/bot"
	"twenty48/bot/discord"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

// fixedBoards are two of the bot's own messages, so that both sides send and receive the same bytes.
// Clicks are answered with each in turn, so that a player sees the board change.
type fixedBoards [2]*render.Message

// install registers the bot's commands and tiles, and draws the boards. None of this is measured.
func install(ctx context.Context, apiURL, token string) (fixedBoards, error) {
	client := discord.NewClient(discord.Options{APIURL: apiURL, Token: token})
	defer client.Close()
	app, err := client.Application(ctx)
	if err != nil {
		return fixedBoards{}, err
	}
	var uploads []discord.EmojiUpload
	for _, face := range render.Faces() {
		uploads = append(uploads, discord.EmojiUpload{Name: face.Name(), PNG: face.PNG})
	}
	emojis, err := client.EnsureEmojis(ctx, app.ID, uploads)
	if err != nil {
		return fixedBoards{}, err
	}
	id := match.ParseID[uint64](app.ID) // any id of Discord's length will do
	seat := match.PlayerID{Scope: match.Scope{Server: match.ServerID(id)}, User: match.UserID(id)}
	var boards fixedBoards
	for i, tiles := range []string{"2 . . . / 4 2 . . / 16 8 4 . / 64 32 8 2", "4 . . . / 4 2 . . / 16 8 4 . / 64 32 8 2"} {
		board, err := engine.ParseBoard(tiles)
		if err != nil {
			return fixedBoards{}, err
		}
		boards[i] = render.English().Board(&report.Outcome{
			Name: "player1", View: match.View{ID: match.ViewID(id)},
			Match: match.Match{GameRef: match.GameRef{PlayerID: seat, ID: match.GameID(id)}, Mode: match.ModeSolo, Game: engine.Game{Board: board}},
		}, render.NewTiles(emojis))
	}
	return boards, client.RegisterCommands(ctx, app, bot.Commands())
}

func (b fixedBoards) after(moves int) *render.Message { return b[moves%len(b)] }
