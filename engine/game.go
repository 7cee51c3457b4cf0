package engine

import (
	"errors"
	"fmt"
)

// MaxActions ends a game, which bounds its log. Only large boards last that long.
const MaxActions = 250_000

const openingTiles = 2

// Reasons why an action is not taken. The game stays as it was.
var (
	ErrBlocked       = errors.New("nothing moves that way")
	ErrOver          = errors.New("the game is over")
	ErrNothingToUndo = errors.New("there is no move to undo")
)

// Turn is one move that changed the board.
type Turn struct {
	Before    Board
	Direction Direction
	Points    int
	Spawn     Cell // where the new tile appeared
}

// Game is a game at one moment. Its methods return the next moment and leave this one alone.
// The caller keeps the log: one [Action] for each Play or Undo that succeeded.
type Game struct {
	Seed    Seed
	Opening Board
	Board   Board
	Score   int
	Moves   int  // moves that stand
	Actions int  // length of the log, undone moves and their undos included
	Last    Turn // the newest move that stands; zero while Moves is 0
	// NoSpawns makes moves add no tile, as in a puzzle. A turn's Spawn then means nothing.
	NoSpawns bool
}

// NewGame deals the two opening tiles.
func NewGame(seed Seed, size int) (Game, error) {
	if err := checkGameSize(size); err != nil {
		return Game{}, err
	}
	board, spawner := Board{size: uint8(size)}, newSpawner(seed)
	for n := range openingTiles {
		board, _ = spawner.spawn(board, n)
	}
	return NewGameFrom(seed, board)
}

// NewGameFrom starts a game at a given position, with no points.
func NewGameFrom(seed Seed, opening Board) (Game, error) {
	if err := checkGameSize(opening.Size()); err != nil {
		return Game{}, err
	}
	return Game{Seed: seed, Opening: opening, Board: opening}, nil
}

func checkGameSize(size int) error {
	if size < MinSize || size > MaxSize {
		return fmt.Errorf("games come in sizes %d to %d, not %d", MinSize, MaxSize, size)
	}
	return nil
}

// Won reports whether 2048 is on the board. Play goes on after it.
func (g Game) Won() bool { return g.Board.Top() >= WinningTile }

// JustWon reports whether the last move made the first 2048.
func (g Game) JustWon() bool { return g.Moves > 0 && g.Won() && g.Last.Before.Top() < WinningTile }

// Over reports whether no move is left or the log is full.
func (g Game) Over() bool { return g.Actions >= MaxActions || g.Board.Stuck() }

// Play makes a move and spawns a tile.
func (g Game) Play(direction Direction) (Game, error) {
	if g.Over() {
		return g, ErrOver
	}
	return g.play(direction, newSpawner(g.Seed))
}

func (g Game) play(direction Direction, spawner *spawner) (Game, error) {
	slid, points, err := g.Board.Move(direction)
	if err != nil {
		return g, err
	}
	if slid == g.Board {
		return g, ErrBlocked
	}
	g.Last = Turn{Before: g.Board, Direction: direction, Points: points}
	g.Board = slid
	if !g.NoSpawns {
		g.Board, g.Last.Spawn = spawner.spawn(slid, openingTiles+g.Moves)
	}
	g.Score += points
	g.Moves++
	g.Actions++
	return g, nil
}

// Undo takes back the newest move that stands. It needs the log so far, because a move cannot
// be run backwards. Playing the same move again brings the same spawn.
func (g Game) Undo(log Log) (Game, error) {
	switch {
	case g.Over():
		return g, ErrOver
	case g.Moves == 0:
		return g, ErrNothingToUndo
	case len(log) != g.Actions:
		return g, fmt.Errorf("the log holds %d actions, but the game has had %d", len(log), g.Actions)
	}
	return g.Replay(append(log[:len(log):len(log)], Undo))
}

// Replay returns the game as it stands after the log, starting from its seed and opening.
func (g Game) Replay(log Log) (Game, error) {
	replayed, err := g.walk(log, func(Game) {})
	if err != nil {
		return g, err
	}
	replayed.Actions = len(log)
	return replayed, nil
}

// Turns lists the moves that stand after the log, oldest first.
func (g Game) Turns(log Log) ([]Turn, error) {
	turns := make([]Turn, 0, g.Moves)
	if _, err := g.walk(log, func(moment Game) { turns = append(turns, moment.Last) }); err != nil {
		return nil, err
	}
	return turns, nil
}

func (g Game) walk(log Log, visit func(Game)) (Game, error) {
	moves, err := log.standing()
	if err != nil {
		return Game{}, err
	}
	moment, spawner := Game{Seed: g.Seed, Opening: g.Opening, Board: g.Opening, NoSpawns: g.NoSpawns}, newSpawner(g.Seed)
	for i, direction := range moves {
		if moment, err = moment.play(direction, spawner); err != nil {
			return Game{}, fmt.Errorf("move %d of the log, %v: %w", i+1, direction, err)
		}
		visit(moment)
	}
	return moment, nil
}
