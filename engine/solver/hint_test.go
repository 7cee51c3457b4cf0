package solver

import (
	"context"
	"testing"

	"twenty48/engine"
)

func TestHintAnswersAfterItsContextEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	board, err := engine.ParseBoard("2 4 8 / . . . / . . .")
	if err != nil {
		t.Fatal(err)
	}
	options, err := Hint(ctx, board)
	if err != nil || len(options) != 1 || options[0] != (Option{engine.Down, Best, 1}) {
		t.Errorf("Hint = %v, %v; want only down", options, err)
	}
}
