package engine

// A fast-forward stops once this few cells are empty, or after this many moves.
const (
	FastForwardEmpties = 4
	FastForwardMoves   = 50
)

// FastForward lists the moves of the mindless stretch: left and down in turn, and right only when
// both are blocked. It looks at nothing but the current board, so it is no help in a ranked game.
func (g Game) FastForward() []Direction {
	var moves []Direction
	due, other := Left, Down
	for len(moves) < FastForwardMoves && g.Board.Empties() > FastForwardEmpties {
		next, ok := g.playFirstOf(due, other, Right)
		if !ok {
			break
		}
		g = next
		moves = append(moves, g.Last.Direction)
		if g.Last.Direction == due {
			due, other = other, due
		}
	}
	return moves
}

func (g Game) playFirstOf(directions ...Direction) (Game, bool) {
	for _, direction := range directions {
		if next, err := g.Play(direction); err == nil {
			return next, true
		}
	}
	return g, false
}
