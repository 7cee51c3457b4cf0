package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"twenty48/bot/simulator"
)

// hundredMoves is the most that one command plays.
const hundredMoves = "/2048 move moves:ldru*25"

// player is a simulated person. Players read custom ids and never words or the store, so they can
// play any build of the bot.
type player struct {
	simulator.Seat
	message simulator.Message // the last answer
	clicks  int
}

// addChannel makes a new server, and returns its channel.
func (bed *testbed) addChannel() *simulator.Channel {
	return bed.discord.AddServer("Puzzle Club").AddChannel("general")
}

func (bed *testbed) addPlayer(channel *simulator.Channel) *player {
	user := bed.discord.AddUser(fmt.Sprint("player", bed.users.Add(1)))
	channel.Server.Join(user, simulator.Membership{})
	return &player{Seat: user.In(channel)}
}

// await waits for the answer to what the player has just done, and keeps its message.
func (p *player) await(ctx context.Context, interaction *simulator.Interaction, err error) error {
	if err != nil {
		return err
	}
	answer, err := interaction.Answer(ctx)
	if err == nil && answer.Type != simulator.ShowModal {
		p.message, err = interaction.Reply(ctx)
	}
	return err
}

// run types commands, one after another.
func (p *player) run(ctx context.Context, commands ...string) error {
	for _, command := range commands {
		interaction, err := p.Run(command)
		if err := p.await(ctx, interaction, err); err != nil {
			return err
		}
	}
	return nil
}

// finish types moves until the player's game is over.
func (p *player) finish(ctx context.Context) error {
	for {
		if err := p.run(ctx, hundredMoves); err != nil || p.over() {
			return err
		}
	}
}

// click presses a button on the player's board. A notice in place of the board is an error.
func (p *player) click(ctx context.Context, verb string) error {
	board := p.message
	interaction, err := p.ClickID(board, control(board, verb))
	if err = p.await(ctx, interaction, err); err == nil && p.message.ID != board.ID {
		err, p.message = fmt.Errorf("refused: %s", p.message.Text()), board
	}
	return err
}

// playOn clicks the next arrow, or New once the game is over.
func (p *player) playOn(ctx context.Context) error {
	if p.over() {
		return p.click(ctx, "new")
	}
	p.clicks++
	return p.click(ctx, [...]string{"left", "down", "right", "up"}[p.clicks%4])
}

func (p *player) over() bool { return control(p.message, "left") == "" }

// control returns the custom id of the message's enabled button or select with that verb, or "".
func control(m simulator.Message, verb string) string {
	for _, c := range slices.Concat(m.Buttons(), m.Selects()) {
		if !c.Disabled && strings.Contains(c.CustomID+":", "1:"+verb+":") {
			return c.CustomID
		}
	}
	return ""
}
