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
	cells := image.Rect(choiceLeft, choiceMargin, choiceLeft+choiceBoard, choiceMargin+choiceBoard)
	margins := map[engine.Direction]image.Rectangle{
		engine.Left: cells.Sub(image.Pt(choiceBoard, 0)), engine.Right: cells.Add(image.Pt(choiceBoard, 0)),
		engine.Up: cells.Sub(image.Pt(0, choiceBoard)), engine.Down: cells.Add(image.Pt(0, choiceBoard)),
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
		if tile := patches(picture, picture.Bounds(), gold); len(tile) != 1 || !cells.Min.Add(cells.Max).Div(2).In(tile[0]) {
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
