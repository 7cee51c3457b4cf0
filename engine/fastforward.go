package engine

import "slices"

// ForwardStop says why a fast-forward plays no move on a board.
type ForwardStop uint8

// The reasons, in the order in which they are checked.
const (
	ForwardReady    ForwardStop = iota // nothing stops it
	ForwardCrowded                     // too few cells are empty: see [ForwardEmpties]
	ForwardBigMerge                    // a move would make a new top tile of [ForwardBigTile] or more
	ForwardCorner                      // every legal move pulls the top tile from its corner, or the tiles from their wall
)

// FastForwardMoves is the most moves that one fast-forward plays.
const FastForwardMoves = 50

// ForwardBigTile is 256, the smallest new top tile that a fast-forward leaves to the player.
const ForwardBigTile Tile = 8

// forwardEmpties holds, by size, the empty cells that a fast-forward needs to start and to go on.
// The figures come from `cmd/strength forward`. Starting takes more, so that pressing again and
// again cannot keep a board crowded.
var forwardEmpties = [MaxSize + 1]struct{ start, goOn int }{
	3: {5, 4}, 4: {8, 4}, 5: {12, 9}, 6: {18, 13}, 7: {24, 18}, 8: {32, 24},
}

// ForwardEmpties is how many cells must be empty for a fast-forward to start in a game of that size.
func ForwardEmpties(size int) int { return forwardEmpties[size].start }

// ForwardStop says whether [Game.Forward] would play a move on this board, and if not, why.
// It spawns no tile and allocates nothing.
func (b Board) ForwardStop() ForwardStop {
	_, stop := b.forwardMove(forwardEmpties[b.size].start)
	return stop
}

// Forward lists up to [FastForwardMoves] routine moves, which gather the tiles at the wall that
// holds the largest ones. It does no search, so it is no help in a ranked game. The list is empty
// if the game is over or [Board.ForwardStop] gives a reason.
func (g Game) Forward() []Direction {
	var moves []Direction
	limits := forwardEmpties[g.Board.size]
	for empties := limits.start; len(moves) < FastForwardMoves; empties = limits.goOn {
		move, stop := g.Board.forwardMove(empties)
		if stop != ForwardReady {
			break
		}
		var err error
		if g, err = g.Play(move); err != nil { // the log is full
			break
		}
		moves = append(moves, move)
	}
	return moves
}

// forwardMove tries three moves in order: along the wall, toward it, and back along it.
func (b *Board) forwardMove(leastEmpties int) (Direction, ForwardStop) {
	if b.Empties() < leastEmpties {
		return 0, ForwardCrowded
	}
	if b.hasBigMerge() {
		return 0, ForwardBigMerge
	}
	home := slices.MinFunc(corners[:], func(c, d corner) int { return c.distance(*b) - d.distance(*b) })
	along, wall := home[0], home[1]
	if b.sumAt(along) > b.sumAt(wall) {
		along, wall = wall, along
	}
	along = b.heavierEnd(wall, along)
	for _, move := range [...]Direction{along, wall, along.opposite()} {
		if slid, _, _ := b.Move(move); slid != *b && home.distance(slid) <= home.distance(*b) {
			return move, ForwardReady
		}
	}
	return 0, ForwardCorner
}

func (b *Board) hasBigMerge() bool {
	// Opposite moves merge the same pairs of top tiles, so two directions cover all four.
	across, _, _ := b.Move(Left)
	down, _, _ := b.Move(Down)
	top := max(across.Top(), down.Top())
	return top > b.Top() && top >= ForwardBigTile
}

// sumAt adds up the tiles that touch a wall.
func (b *Board) sumAt(wall Direction) int {
	sum := 0
	for i := range b.Size() {
		sum += b.fromWall(wall, 0, i).Value()
	}
	return sum
}

// heavierEnd picks the way to slide along a wall. Full lines without a pair stay where they are, so
// the first line behind them decides: it slides to the end that is nearer its largest tile.
// Without such lines, or on a tie, the answer is toCorner.
func (b *Board) heavierEnd(wall, toCorner Direction) Direction {
	size := b.Size()
	for depth := range size {
		var cells [MaxSize]Tile
		line := cells[:size]
		for i := range line {
			line[i] = b.fromWall(wall, depth, i)
		}
		if locked(line) {
			continue
		}
		largest := slices.Max(line)
		fromStart := slices.Index(line, largest)
		slices.Reverse(line)
		fromEnd := slices.Index(line, largest)
		if depth == 0 || fromStart == fromEnd {
			break
		}
		if toStart := toCorner == Left || toCorner == Up; toStart != (fromStart < fromEnd) {
			return toCorner.opposite()
		}
		break
	}
	return toCorner
}

func locked(line []Tile) bool {
	for i, tile := range line {
		if tile == Empty || i > 0 && tile == line[i-1] {
			return false
		}
	}
	return true
}

// fromWall is tile i, counted from the left or the top, of the line that lies depth cells from a wall.
func (b *Board) fromWall(wall Direction, depth, i int) Tile {
	if wall == Right || wall == Down {
		depth = b.Size() - 1 - depth
	}
	if wall == Left || wall == Right {
		return b.At(Cell{Row: i, Column: depth})
	}
	return b.At(Cell{Row: depth, Column: i})
}

// opposite relies on the order Left, Up, Down, Right.
func (d Direction) opposite() Direction { return Left + Right - d }

// corner is a corner of the board, as the horizontal and the vertical way to it.
type corner [2]Direction

// corners are in order of preference, for a top tile that is equally near several.
var corners = [...]corner{{Left, Down}, {Right, Down}, {Left, Up}, {Right, Up}}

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
