package engine_test

import (
	"testing"

	"twenty48/engine"
)

func TestEveryGoalCanBeReached(t *testing.T) {
	for position, want := range map[string]int{
		"2 . . / . . . / . . .":                      256,
		"256 . . / . . . / . . .":                    512,
		"512 . . / . . . / . . .":                    1024,
		"1024 . . / . . . / . . .":                   0,
		"2 . . . / . . . . / . . . . / . . . .":      2048,
		"2048 . . . / . . . . / . . . . / . . . .":   4096,
		"131072 . . . / . . . . / . . . . / . . . .": 0,
	} {
		board, err := engine.ParseBoard(position)
		if err != nil {
			t.Fatal(err)
		}
		if goal, open := board.Goal(); open != (want != 0) || open && goal.Value() != want {
			t.Errorf("%s: goal %d, open %v; want %d", position, goal.Value(), open, want)
		}
	}
}
