package main

import (
	"context"
	"encoding/binary"
	"math/rand/v2"

	"twenty48/engine"
)

// style picks a legal move in a game that is not over.
type style func(context.Context, engine.Game) (engine.Direction, error)

// player follows a style, but for a share of random moves.
type player struct {
	size        int
	style       style
	randomShare float64
	random      *rand.Rand // also deals the games
}

func (b bench) newPlayer(size int, style style, randomShare float64) player {
	return player{size: size, style: style, randomShare: randomShare, random: rand.New(rand.NewPCG(b.seed, uint64(size)))}
}

func (p player) newGame() (engine.Game, error) {
	var seed engine.Seed
	binary.BigEndian.PutUint64(seed[:], p.random.Uint64())
	return engine.NewGame(seed, p.size)
}

// playGame plays by the engine's own rules and spawns, to the end or to a number of moves.
func (p player) playGame(ctx context.Context, mostMoves int) (engine.Game, []engine.Turn, error) {
	game, err := p.newGame()
	if err != nil {
		return game, nil, err
	}
	var turns []engine.Turn
	for !game.Over() && game.Moves < mostMoves {
		move, err := p.choose(ctx, game)
		if err != nil {
			return game, nil, err
		}
		if game, err = game.Play(move); err != nil {
			return game, nil, err
		}
		turns = append(turns, game.Last)
	}
	return game, turns, nil
}

// playTurns strings games together until they have that many moves.
func (p player) playTurns(ctx context.Context, count int) ([]engine.Turn, error) {
	var all []engine.Turn
	for len(all) < count {
		_, turns, err := p.playGame(ctx, count-len(all))
		if err != nil {
			return nil, err
		}
		all = append(all, turns...)
	}
	return all, nil
}

func (p player) choose(ctx context.Context, game engine.Game) (engine.Direction, error) {
	if p.randomShare == 0 || p.random.Float64() >= p.randomShare {
		return p.style(ctx, game)
	}
	for {
		if move := engine.Directions()[p.random.IntN(4)]; game.Board.CanMove(move) {
			return move, nil
		}
	}
}
