package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
)

// game is a real game, played in advance to be put in the store.
type game struct {
	opening engine.Game
	moves   []engine.Direction
}

// strategy picks a move that is possible.
type strategy func(engine.Game) engine.Direction

// randomMove ends a 4×4 game in about 120 moves, and keeps an 8×8 one going.
func randomMove(g engine.Game) engine.Direction { return anyMove(g.Board) }

func anyMove(board engine.Board) engine.Direction {
	directions := engine.Directions()
	possible := slices.DeleteFunc(directions[:], func(d engine.Direction) bool { return !board.CanMove(d) })
	if len(possible) == 0 {
		return engine.Left
	}
	return possible[rand.N(len(possible))]
}

// lookAhead looks at the spawns to come, which is the cheapest way to a long 4×4 game.
func lookAhead(g engine.Game) engine.Direction {
	const depth = 4
	direction, _ := roomiest(g, depth)
	return direction
}

func roomiest(g engine.Game, depth int) (best engine.Direction, room int) {
	if depth == 0 {
		return 0, g.Board.Empties()
	}
	for _, direction := range engine.Directions() {
		if next, err := g.Play(direction); err == nil {
			if _, later := roomiest(next, depth-1); later+1 > room {
				best, room = direction, later+1
			}
		}
	}
	return best, room
}

// playUpTo plays a new game for that many moves, or to its end.
func playUpTo(size, moves int, pick strategy) game {
	now, _ := engine.NewGame(engine.NewSeed(), size) // fails only for a size that the rules lack
	played := game{opening: now}
	for len(played.moves) < moves && !now.Over() {
		direction := pick(now)
		now, _ = now.Play(direction) // a strategy's move is possible
		played.moves = append(played.moves, direction)
	}
	return played
}

// playTo deals games until one is still going after that many moves.
func playTo(size, moves int, pick strategy) game {
	for {
		if played := playUpTo(size, moves+1, pick); len(played.moves) > moves {
			return game{played.opening, played.moves[:moves]}
		}
	}
}

// record is a game as the store takes it. Any number of players can be given the same one.
type record struct {
	match match.Match
	log   engine.Log
}

func (g game) record() record {
	m := match.New(match.GameRef{}, match.ModeSolo, g.opening, time.Now(), time.Time{})
	log, _ := m.Play(g.moves) // fails only for an unknown direction
	return record{m, log}
}

// finished makes the game history, even if it had moves left.
func (r record) finished() record {
	r.match.Abandoned = !r.match.Game.Over()
	return r
}

// fullHistory is as many finished games as a player keeps. Their summaries travel with every move.
func fullHistory() []record {
	history := make([]record, match.KeptGames)
	for i := range history {
		history[i] = playUpTo(match.DefaultSize, engine.MaxActions, randomMove).record()
	}
	return history
}

// give stores games for a player, as the bot would have, oldest first.
func (bed *testbed) give(ctx context.Context, p *player, records ...record) error {
	store, seat := storage.New(bed.store.UniversalClient), p.storedSeat()
	snapshot, err := store.Load(ctx, seat, storage.Prefetch{}, time.Now())
	if err != nil {
		return err
	}
	snapshot.Player.Name = p.User.Name
	for i, r := range records {
		// Ids of Discord's length, from before any that the simulator will make.
		r.match.GameRef = match.GameRef{PlayerID: seat, ID: match.GameID(seat.User) - match.GameID(len(records)-i)}
		snapshot.Put(&r.match, r.log)
	}
	return store.Commit(ctx, snapshot)
}
