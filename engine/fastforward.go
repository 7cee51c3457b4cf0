package engine

import "slices"

// A fast-forward stops once this few cells are empty, or after this many moves.
const (
	FastForwardEmpties = 4
	FastForwardMoves   = 50
)

// FastForward lists the moves of the mindless stretch: left and down in turn, and right only when
// both are blocked. It looks at nothing but the current board, so it is no help in a ranked game.
func (g Game) FastForward() []Direction {
	return g.forward(func(Board) course { return course{toward: corners[0], escapes: []Direction{Right}} })
}

// FastForwardToCorner is [Game.FastForward] toward the corner nearest the top tile. It stops rather
// than move that tile away from there.
func (g Game) FastForwardToCorner() []Direction {
	home := corners[0]
	return g.forward(func(board Board) course {
		for _, other := range corners {
			if other.distance(board) < home.distance(board) {
				home = other
			}
		}
		next := course{toward: home}
		for _, away := range home.opposite() {
			if slid, _, _ := board.Move(away); home.distance(slid) <= home.distance(board) {
				next.escapes = append(next.escapes, away)
			}
		}
		return next
	})
}

// course is what a fast-forward may play on one board.
type course struct {
	toward  corner
	escapes []Direction // for when both ways toward the corner are blocked
}

func (g Game) forward(plan func(Board) course) []Direction {
	var moves []Direction
	due := 0
	for len(moves) < FastForwardMoves && g.Board.Empties() > FastForwardEmpties {
		course := plan(g.Board)
		next, ok := g.playFirstOf(append([]Direction{course.toward[due], course.toward[1-due]}, course.escapes...))
		if !ok {
			break
		}
		g = next
		moves = append(moves, g.Last.Direction)
		if g.Last.Direction == course.toward[due] {
			due = 1 - due
		}
	}
	return moves
}

func (g Game) playFirstOf(directions []Direction) (Game, bool) {
	for _, direction := range directions {
		if next, err := g.Play(direction); err == nil {
			return next, true
		}
	}
	return g, false
}

// corner is a corner of the board, as the horizontal and the vertical way to it.
type corner [2]Direction

// corners has each one's opposite at the same distance from the other end.
var corners = [...]corner{{Left, Down}, {Right, Down}, {Left, Up}, {Right, Up}}

func (c corner) opposite() corner { return corners[len(corners)-1-slices.Index(corners[:], c)] }

// distance is the steps from the corner to the nearest of the board's top tiles.
func (c corner) distance(board Board) int {
	size, top := board.Size(), board.Top()
	nearest := 2 * size
	for i, tile := range board.Tiles() {
		across, down := i%size, i/size
		if c[0] == Right {
			across = size - 1 - across
		}
		if c[1] == Down {
			down = size - 1 - down
		}
		if tile == top {
			nearest = min(nearest, across+down)
		}
	}
	return nearest
}
