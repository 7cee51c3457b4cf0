package engine

// smallGoal is the first goal on 3×3, where 2048 does not fit: the tile 256.
const smallGoal Tile = 8

// Goal is the tile to play for: 2048, or 256 where that cannot be made, and after it always the
// next. There is none once the board holds the largest tile that it can.
func (b Board) Goal() (goal Tile, ok bool) {
	// Each cell holds one step of the chain that ends in the largest tile, and the chain starts at a 4.
	largest := Tile(min(b.Size()*b.Size()+1, int(LargestTile)))
	if goal = WinningTile; goal > largest {
		goal = smallGoal
	}
	goal = max(goal, b.Top()+1)
	return goal, goal <= largest
}
