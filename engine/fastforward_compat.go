package engine

// FastForwardEmpties is the number of empty cells at which [Game.FastForward] and
// [Game.FastForwardToCorner] stop.
//
// Deprecated: use [ForwardEmpties], which goes with [Game.Forward].
const FastForwardEmpties = 4

// FastForward lists routine moves: left and down in turn, and right only when both are blocked.
//
// Deprecated: use [Game.Forward], which costs a careful player far fewer wins.
func (g Game) FastForward() []Direction {
	return g.forward(func(Board) course { return course{toward: corners[0], escapes: []Direction{Right}} })
}

// FastForwardToCorner is [Game.FastForward] toward the corner nearest the top tile. It stops rather
// than move that tile away from there.
//
// Deprecated: use [Game.Forward].
func (g Game) FastForwardToCorner() []Direction {
	home := corners[0]
	return g.forward(func(board Board) course {
		for _, other := range corners {
			if other.distance(board) < home.distance(board) {
				home = other
			}
		}
		next := course{toward: home}
		for _, away := range [...]Direction{home[0].opposite(), home[1].opposite()} {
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
