package art

import (
	"image"
	"testing"

	"twenty48/engine"
)

func TestAChoiceShowsEachMoveAtItsWall(t *testing.T) {
	board, err := engine.ParseBoard(". . . / . 2048 . / . . .")
	if err != nil {
		t.Fatal(err)
	}
	const near, far, side = choiceMargin, choiceMargin + choiceBoard, choiceBoard + 2*choiceMargin
	margins := map[engine.Direction]image.Rectangle{
		engine.Left: image.Rect(0, near, near, far), engine.Right: image.Rect(far, near, side, far),
		engine.Up: image.Rect(near, 0, far, near), engine.Down: image.Rect(near, far, far, side),
	}
	for i, played := range engine.Directions() {
		better := engine.Directions()[(i+1)%4]
		file, err := ChoicePNG(board, played, better)
		picture := decodePNG(t, file, err)
		for fill, move := range map[rgb]engine.Direction{chartRed: played, betterGreen: better} {
			if found := patches(picture, picture.Bounds(), fill); len(found) != 1 || !found[0].In(margins[move]) {
				t.Errorf("%v is shown at %v", move, found)
			}
		}
		if tile := patches(picture, picture.Bounds(), gold); len(tile) != 1 || !image.Pt(side/2, side/2).In(tile[0]) {
			t.Errorf("the middle tile is at %v", tile)
		}
	}
}

func TestAChoiceNeedsTwoLegalMoves(t *testing.T) {
	board, err := engine.ParseBoard("2 . . / . . . / . . .")
	if err != nil {
		t.Fatal(err)
	}
	for _, played := range []engine.Direction{engine.Down, engine.Left, 0} {
		if _, err := ChoicePNG(board, played, engine.Down); err == nil {
			t.Errorf("%v against down was drawn", played)
		}
	}
}
