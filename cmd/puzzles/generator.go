package main

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"twenty48/cmd/internal/simplayer"
	"twenty48/engine"
)

const (
	size         = 4
	smallestGoal = engine.Tile(7) // 128
	largestGoal  = engine.WinningTile
	// Puzzles arise in the few moves before a goal is made. That stretch starts once the tiles add
	// up to within approachPoints of the goal, and is played again with up to approachTries seeds.
	approachPoints = 48
	approachTries  = 40
)

// movesByWeekday starts on Monday.
var movesByWeekday = [7]int{3, 4, 4, 5, 5, 6, 7}

// players differ in style, so that their boards do.
var players = [...]simplayer.Player{
	{Style: simplayer.Snake, Lookahead: 2, SlipRate: 0.01},
	{Style: simplayer.Corner, Lookahead: 2, SlipRate: 0.01},
	{Style: simplayer.Orderly, Lookahead: 2, SlipRate: 0.02},
}

// generator plays games, and takes at most one puzzle from each.
type generator struct {
	random *rand.Rand
	games  int
	used   map[engine.Board]bool // in every orientation
	chains [7]int                // the chainLength of each weekday's latest puzzle
}

func newGenerator(seed uint64) *generator {
	return &generator{random: rand.New(rand.NewPCG(seed, 0)), used: map[engine.Board]bool{}}
}

// week makes Monday to Sunday. Every goal and every player comes up in it, and the chain length
// changes from day to day and from week to week.
func (g *generator) week() (boards [7]engine.Board) {
	goalOrder, playerOrder := g.random.Perm(int(largestGoal-smallestGoal)+1), g.random.Perm(len(players))
	for day, moves := range movesByWeekday {
		player, goal := players[playerOrder[day%len(playerOrder)]], smallestGoal+engine.Tile(goalOrder[day%len(goalOrder)])
		found := g.find(player, goal, func(board engine.Board) bool {
			chain := chainLength(board)
			// Monday may be like Sunday, since three moves leave little choice.
			isRepeat := chain == g.chains[day] || day > 0 && chain == g.chains[day-1]
			return !isRepeat && !g.used[board] && isGood(board, moves)
		})
		g.chains[day] = chainLength(found)
		all := orientations(found)
		for _, board := range all {
			g.used[board] = true
		}
		boards[day] = all[g.random.IntN(len(all))]
	}
	return boards
}

// find plays until the player meets an acceptable board whose next tile is the goal.
func (g *generator) find(player simplayer.Player, goal engine.Tile, accept func(engine.Board) bool) engine.Board {
	for {
		g.games++
		approach, _ := engine.NewGame(g.seed(), size)
		for !approach.Over() && sumOfTiles(approach.Board, engine.Empty) < goal.Value()-approachPoints {
			approach, _ = approach.Play(player.Move(approach.Board, g.random))
		}
		for range approachTries {
			game := approach
			game.Seed = g.seed()
			for !game.Over() && game.Board.Top() < goal {
				if game.Board.Top() == goal-1 && accept(game.Board) {
					return game.Board
				}
				game, _ = game.Play(player.Move(game.Board, g.random))
			}
		}
	}
}

func (g *generator) seed() (seed engine.Seed) {
	binary.BigEndian.PutUint64(seed[:], g.random.Uint64())
	return seed
}

// chainLength is how many merges must follow one another to make the next tile: 1 if there are two
// top tiles, and 3 for 64 32 16 16. It is 0 if the tiles are too few.
func chainLength(board engine.Board) int {
	goal := board.Top() + 1
	for merges := 1; merges < int(goal); merges++ {
		if hasTilesFor(board, goal, merges) {
			return merges
		}
	}
	return 0
}

// orientations lists the board's four rotations and their mirror images.
func orientations(board engine.Board) (all [8]engine.Board) {
	tiles := board.Tiles()
	for i := range all {
		all[i], _ = engine.BoardOfTiles(size, tiles)
		for row := range size {
			if i%2 == 0 {
				slices.Reverse(tiles[row*size : (row+1)*size])
				continue
			}
			for column := range row {
				tiles[row*size+column], tiles[column*size+row] = tiles[column*size+row], tiles[row*size+column]
			}
		}
	}
	return all
}
