package main

import (
	"slices"

	"twenty48/cmd/internal/simplayer"
	"twenty48/engine"
)

// fewestTiles keeps out boards that look like the start of a game.
const fewestTiles = 9

// isGood reports whether the next tile takes exactly that many moves, by one line that no habit finds.
func isGood(board engine.Board, moves int) bool {
	goal := board.Top() + 1
	if size*size-board.Empties() < fewestTiles || !hasTilesFor(board, goal, moves) {
		return false
	}
	for shorter := 1; shorter < moves; shorter++ {
		if countLines(board, goal, shorter) > 0 {
			return false
		}
	}
	if countLines(board, goal, moves) != 1 || habitSolves(mostPoints, board, goal, moves) {
		return false
	}
	for _, turned := range orientations(board) {
		if habitSolves(bestSnake, turned, goal, moves) {
			return false
		}
	}
	return true
}

// countLines counts the ways to make the goal within that many moves. Lines that differ only in
// their last move count once.
func countLines(board engine.Board, goal engine.Tile, moves int) (lines int) {
	if !hasTilesFor(board, goal, moves) {
		return 0
	}
	for _, direction := range engine.Directions() {
		after, _, _ := board.Move(direction)
		if after.Top() == goal {
			return 1
		}
		if after != board {
			lines += countLines(after, goal, moves-1)
		}
	}
	return lines
}

// hasTilesFor reports whether the tiles add up to the goal. A tile doubles at most once a move, so
// those that are too small do not count.
func hasTilesFor(board engine.Board, goal engine.Tile, moves int) bool {
	return sumOfTiles(board, goal-engine.Tile(moves)) >= goal.Value()
}

func sumOfTiles(board engine.Board, smallest engine.Tile) (sum int) {
	for _, tile := range board.Tiles() {
		if tile >= smallest {
			sum += tile.Value()
		}
	}
	return sum
}

// habit rates a move by its result alone.
type habit func(after engine.Board, points int) float64

func mostPoints(_ engine.Board, points int) float64 { return float64(points) }
func bestSnake(after engine.Board, _ int) float64   { return simplayer.Snake(after) }

// habitSolves reports whether always taking a best-rated move can make the goal, however ties are
// broken. A move that makes the goal is never overlooked.
func habitSolves(rate habit, board engine.Board, goal engine.Tile, moves int) bool {
	if moves == 0 {
		return false
	}
	var best []engine.Board
	bestRating := 0.0
	for _, direction := range engine.Directions() {
		after, points, _ := board.Move(direction)
		switch rating := rate(after, points); {
		case after == board:
		case after.Top() == goal:
			return true
		case rating > bestRating:
			best, bestRating = []engine.Board{after}, rating
		case rating == bestRating:
			best = append(best, after)
		}
	}
	return slices.ContainsFunc(best, func(after engine.Board) bool { return habitSolves(rate, after, goal, moves-1) })
}
