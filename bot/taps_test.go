package bot

import (
	"testing"

	"twenty48/engine"
	"twenty48/engine/match"
)

// The late process takes the refused tap for its twin, which was stored after the others.
func TestATapThatOneProcessRefusedMakesNoOtherCountTwice(t *testing.T) {
	early, late, who := newTaps(), newTaps(), tapper{message: 1 << 30, user: 1}
	late.hearer, late.started = early.hearer^hearerMask, late.started.Add(-echoWindow)
	made := []struct {
		direction engine.Direction
		added     bool
	}{{engine.Left, true}, {engine.Down, true}, {engine.Left, false}, {engine.Left, true}}

	var stored []match.InputID
	for _, event := range made {
		heard, _ := early.hear(who, event.direction, event.added)
		stored = append(stored, heard.id)
	}
	stored = stored[1:]
	for _, event := range made {
		if heard, _ := late.hear(who, event.direction, event.added); !late.echoes(heard, stored) {
			stored = append(stored, heard.id)
		}
	}
	if len(stored) != len(made) {
		t.Errorf("%d taps were stored %d times", len(made), len(stored))
	}
}
