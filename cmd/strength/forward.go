package main

import (
	"cmp"
	"context"

	"twenty48/engine"
)

// forwardTrials says, by size, which tile counts as a win and how many games are played. Up to 5×5
// the snake often fails to make that tile. On larger boards it lasts for longer than anybody plays.
var forwardTrials = map[int]struct {
	goal  engine.Tile
	games int
}{3: {8, 4000}, 4: {engine.WinningTile, 1000}, 5: {14, 100}, 6: {14, 10}, 7: {14, 10}, 8: {14, 10}}

// record sums up the games of one player.
type record struct{ games, wins, inputs int }

func (r record) winPercent() float64 { return 100 * float64(r.wins) / float64(r.games) }

// inputsPerWin includes the inputs of the lost games.
func (r record) inputsPerWin() float64 { return float64(r.inputs) / float64(r.wins) }

// measureForward compares a snake that uses only the arrows with one that fast-forwards whenever it can.
func measureForward(ctx context.Context, b bench) error {
	for _, size := range b.sizesOr(3, 4, 5, 6, 7, 8) {
		goal, games := forwardTrials[size].goal, cmp.Or(b.count, forwardTrials[size].games)
		arrows, err := b.newPlayer(size, snake(2), 0).playForGoal(ctx, goal, games, func(engine.Game) []engine.Direction { return nil })
		if err != nil {
			return err
		}
		aided, err := b.newPlayer(size, snake(2), 0).playForGoal(ctx, goal, games, engine.Game.Forward)
		if err != nil {
			return err
		}
		b.printf("forward %d×%d: %d games to %d; wins %.1f%% with arrows, %.1f%% with fast-forward; inputs a win %.0f and %.0f, %.1f%% saved\n",
			size, size, games, goal.Value(), arrows.winPercent(), aided.winPercent(),
			arrows.inputsPerWin(), aided.inputsPerWin(), 100*(1-aided.inputsPerWin()/arrows.inputsPerWin()))
	}
	return nil
}

// playForGoal plays each game until it has the goal tile or is over. One input is all the moves
// that the aid offers or, if it offers none, one move of the player's own.
func (p player) playForGoal(ctx context.Context, goal engine.Tile, games int, aid func(engine.Game) []engine.Direction) (record, error) {
	total := record{games: games}
	for range games {
		game, err := p.newGame()
		if err != nil {
			return total, err
		}
		for ; game.Board.Top() < goal && !game.Over(); total.inputs++ {
			moves := aid(game)
			if len(moves) == 0 {
				move, err := p.choose(ctx, game)
				if err != nil {
					return total, err
				}
				moves = append(moves, move)
			}
			for _, move := range moves {
				if game, err = game.Play(move); err != nil {
					return total, err
				}
			}
		}
		if game.Board.Top() >= goal {
			total.wins++
		}
	}
	return total, nil
}
