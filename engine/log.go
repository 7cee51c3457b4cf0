package engine

import "fmt"

// Action is one entry of a log: Action(direction) for a move, or Undo.
type Action uint8

// Undo takes back the newest move that stands. Its number is part of stored logs.
const Undo = Action(Right) + 1

// Log is everything that was done in a game, oldest first. It only grows.
type Log []Action

// String writes one letter an action: L, U, D, R, and Z for an undo.
func (l Log) String() string {
	const alphabet = "?LUDRZ"
	letters := make([]byte, len(l))
	for i, action := range l {
		if action > Undo {
			action = 0
		}
		letters[i] = alphabet[action]
	}
	return string(letters)
}

// standing drops the undone moves. They leave no trace, since a spawn depends only on moves that stand.
func (l Log) standing() ([]Direction, error) {
	if len(l) > MaxActions {
		return nil, fmt.Errorf("the log holds %d actions, and a game ends at %d", len(l), MaxActions)
	}
	moves := make([]Direction, 0, len(l))
	for i, action := range l {
		switch {
		case Direction(action).known():
			moves = append(moves, Direction(action))
		case action != Undo:
			return nil, fmt.Errorf("action %d of the log: %w: %d", i+1, ErrUnknownDirection, action)
		case len(moves) == 0:
			return nil, fmt.Errorf("action %d of the log: %w", i+1, ErrNothingToUndo)
		default:
			moves = moves[:len(moves)-1]
		}
	}
	return moves, nil
}
