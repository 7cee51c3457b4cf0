package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"time"

	"twenty48/bot/simulator"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	crowdSize        = 1000
	playersPerServer = 50
)

// player is a simulated person, who knows only what their message shows.
type player struct {
	simulator.Seat
	message simulator.Message
}

func (p *player) storedSeat() match.Seat {
	return match.Seat{Scope: match.Scope{Server: match.ServerID(p.Channel.Server.ID)}, User: match.UserID(p.User.ID)}
}

// addPlayers seats new people in new servers.
func (bed *testbed) addPlayers(n int) []*player {
	players := make([]*player, n)
	var channel *simulator.Channel
	for i := range players {
		if i%playersPerServer == 0 {
			channel = bed.discord.AddServer("Puzzle Club").AddChannel("general")
		}
		bed.users++
		user := bed.discord.AddUser("player" + strconv.Itoa(bed.users))
		channel.Server.Join(user, simulator.Membership{})
		players[i] = &player{Seat: user.In(channel)}
	}
	return players
}

// addRegulars seats players with a full history and a board each. Their games are of all lengths,
// so that some end all the time.
func (bed *testbed) addRegulars(ctx context.Context, n int) ([]*player, error) {
	const furthest = 100
	players, history := bed.addPlayers(n), fullHistory()
	for i, p := range players {
		current := playTo(match.DefaultSize, i%furthest, careless).record()
		if err := bed.give(ctx, p, append(history, current)...); err != nil {
			return nil, err
		}
	}
	return players, openBoards(ctx, players)
}

// openBoards shows each player their latest game. Until the bot has taken in its last tile, a
// board comes as text, and is asked for again.
func openBoards(ctx context.Context, players []*player) error {
	for _, p := range players {
		for !strings.HasPrefix(p.message.Content, "<:") {
			if _, err := p.ask(ctx, "/2048 play"); err != nil {
				return err
			}
		}
	}
	return nil
}

// run types a command, and turns to its reply.
func (p *player) run(ctx context.Context, command string) error {
	interaction, err := p.Run(command)
	if err == nil {
		p.message, err = interaction.Reply(ctx)
	}
	return err
}

var (
	errRefused  = errors.New("the input was not served")
	errCrowded  = errors.New("the bot had no room for the input")
	errDeferred = errors.New("an answer took so long that the bot deferred it")
)

// refusal is the error for a reply that is not the one that was asked for.
func refusal(reply simulator.Message) error {
	if reply.Content == string(render.Crowded) {
		return errCrowded
	}
	return fmt.Errorf("%w: %s", errRefused, reply.Text())
}

// ask types a command whose reply has a card. A notice in its place leaves the player's message as it was.
func (p *player) ask(ctx context.Context, command string) (result, error) {
	asker, began := *p, time.Now()
	if err := asker.run(ctx, command); err != nil {
		return result{}, err
	}
	if len(asker.message.Embeds) == 0 {
		return result{}, refusal(asker.message)
	}
	p.message = asker.message
	return result{latency: time.Since(began), counts: true}, nil
}

// click presses a button, and returns how long the edit took to come.
func (p *player) click(ctx context.Context, customID string) (time.Duration, error) {
	interaction, err := p.ForceClick(p.message, customID)
	if err != nil {
		return 0, err
	}
	answer, err := interaction.Answer(ctx)
	if err != nil {
		return 0, err
	}
	// No player has two clicks in flight, so this one was not overtaken.
	if answer.Type == simulator.DeferredUpdate {
		return 0, errDeferred
	}
	reply, err := interaction.Reply(ctx)
	if err != nil {
		return 0, err
	}
	if answer.Type != simulator.UpdateMessage {
		return 0, refusal(reply)
	}
	p.message = reply
	return answer.Latency, nil
}

// playOn clicks an arrow that moves, or New once the game is over.
func playOn(ctx context.Context, p *player) (result, error) {
	board, err := readBoard(p.message.Content)
	switch {
	case err != nil:
		return result{}, err
	case board.Stuck():
		button, _ := p.message.Button("New")
		latency, err := p.click(ctx, button.CustomID)
		return result{latency: latency}, err
	}
	return p.slide(ctx, anyMove(board))
}

// slide counts only if the card's number of moves changes.
func (p *player) slide(ctx context.Context, direction engine.Direction) (result, error) {
	before := p.message.Field("Moves")
	button, _ := p.message.Button(render.Arrow(direction))
	latency, err := p.click(ctx, button.CustomID)
	return result{latency: latency, counts: p.message.Field("Moves") != before}, err
}

// readBoard reads a grid of emojis such as <:t16:id> and <:t2_new:id>.
func readBoard(content string) (engine.Board, error) {
	var tiles []engine.Tile
	for _, emoji := range strings.Split(content, "<:t")[1:] {
		value, err := strconv.ParseUint(emoji[:max(0, strings.IndexAny(emoji, "_:"))], 10, 32)
		if err != nil {
			return engine.Board{}, fmt.Errorf("%q is no board: %w", content, err)
		}
		tiles = append(tiles, engine.Tile(bits.Len64(value>>1)))
	}
	return engine.BoardOfTiles(int(math.Sqrt(float64(len(tiles)))), tiles)
}
