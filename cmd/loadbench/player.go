package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/sync/errgroup"

	"twenty48/bot/simulator"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	crowdSize        = 1000
	playersPerServer = 50
)

// player is a simulated person, who knows only what their message shows. Players read tiles and
// custom ids, never words, so that a change of wording cannot change a figure.
type player struct {
	simulator.Seat
	bed     *testbed
	message simulator.Message
}

func (p *player) storedSeat() match.PlayerID {
	return match.PlayerID{Scope: match.Scope{Server: match.ServerID(p.Channel.Server.ID)}, User: match.UserID(p.User.ID)}
}

// addPlayers seats new people in new servers.
func (bed *testbed) addPlayers(n int) []*player {
	players := make([]*player, n)
	var channel *simulator.Channel
	for i := range players {
		if i%playersPerServer == 0 {
			channel = bed.discord.AddServer("Puzzle Club").AddChannel("general")
		}
		user := bed.discord.AddUser("player" + strconv.FormatInt(bed.users.Add(1), 10))
		channel.Server.Join(user, simulator.Membership{})
		players[i] = &player{Seat: user.In(channel), bed: bed}
	}
	return players
}

// addRegulars seats players with a full history and a board each. Their games are of all lengths,
// so that some end all the time.
func (bed *testbed) addRegulars(ctx context.Context, n int) ([]*player, error) {
	const furthest = 100
	players, history := bed.addPlayers(n), fullHistory()
	return players, bed.seat(ctx, players, func(i int) []record {
		return append(slices.Clip(history), playTo(match.DefaultSize, i%furthest, randomMove).record())
	})
}

// seat stores each player's games, and shows them the latest.
func (bed *testbed) seat(ctx context.Context, players []*player, gamesOf func(index int) []record) error {
	return forEach(players, func(i int, p *player) error {
		if err := bed.give(ctx, p, gamesOf(i)...); err != nil {
			return err
		}
		return p.openBoard(ctx)
	})
}

// forEach handles a few players at a time.
func forEach(players []*player, do func(index int, p *player) error) error {
	var group errgroup.Group
	group.SetLimit(16)
	for i, p := range players {
		group.Go(func() error { return do(i, p) })
	}
	return group.Wait()
}

// openBoard asks again while the board comes as text, as it does until the bot has uploaded its tiles.
func (p *player) openBoard(ctx context.Context) error {
	_, err := backoff.Retry(ctx, func() (result, error) {
		got, err := p.ask(ctx, "/2048 play")
		if err == nil {
			_, err = readBoard(p.message.Content)
		}
		return got, err
	}, backoff.WithBackOff(backoff.NewConstantBackOff(100*time.Millisecond)), backoff.WithMaxElapsedTime(startTimeout))
	return err
}

// run types a command. Its reply becomes the player's message.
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

// The two notices that players must tell apart come from the bot's own texts.
var (
	crowdedNotice = string(render.English().Notice("notice.crowded"))
	busyNotice    = string(render.English().Notice("notice.busy"))
)

// refusal is the error for a reply that is not the one that was asked for.
func refusal(reply simulator.Message) error {
	if reply.Content == crowdedNotice {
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
		latency, err := p.click(ctx, p.button(render.VerbNew))
		return result{latency: latency}, err
	}
	return p.slide(ctx, anyMove(board))
}

var arrowVerbs = map[engine.Direction]render.Verb{
	engine.Left: render.VerbLeft, engine.Up: render.VerbUp, engine.Down: render.VerbDown, engine.Right: render.VerbRight,
}

// slide counts only if the board changes.
func (p *player) slide(ctx context.Context, direction engine.Direction) (result, error) {
	before, err := readBoard(p.message.Content)
	if err != nil {
		return result{}, err
	}
	latency, err := p.click(ctx, p.button(arrowVerbs[direction]))
	moved := showsOtherThan(p.message, before)
	if moved {
		p.bed.movesShown.Add(1)
	}
	return result{latency: latency, counts: moved}, err
}

// button returns the custom id of the message's button with that verb, or "".
func (p *player) button(verb render.Verb) string {
	for _, button := range p.message.Buttons() {
		if control, err := render.ParseControl(button.CustomID); err == nil && control.Verb == verb {
			return button.CustomID
		}
	}
	return ""
}

func showsOtherThan(m simulator.Message, board engine.Board) bool {
	shown, err := readBoard(m.Content)
	return err == nil && shown != board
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
