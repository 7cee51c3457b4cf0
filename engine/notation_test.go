package engine_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"twenty48/engine"
)

func lettersOf(moves []engine.Direction) string {
	log := make(engine.Log, len(moves))
	for i, direction := range moves {
		log[i] = engine.Action(direction)
	}
	return log.String()
}

var typedMoves = []struct{ text, want string }{
	{"left up down right", "LUDR"},
	{"LEFT Up dOwN", "LUD"},
	{"leftupdownright", "LUDR"},
	{"ludr", "LUDR"},
	{"L,U, D ,R,", "LUDR"},
	{"  l\tu\nd\u00a0r\u3000l，u", "LUDRLU"},
	{"ddown dup", "DDDU"},
	{"d", "D"},
	{"Left right.", "LR"},
	{"ｌｒ", "LR"},
	{"lr＊３", "LRLRLR"},
	{"l、r。", "LR"},
	{"lr x3", "LRLRLR"},
	{"lX 2…", "LL"},
	{"\u200flr", "LR"},
	{"←↑↓→", "LUDR"},
	{"⬅⬆⬇➡", "LUDR"},
	{"⬅️⬆️ ⬇️,➡️", "LUDR"},
	{"◀️🔼🔽▶️", "LUDR"},
	{"⇦⇧⇩⇨ ⇐⇑⇓⇒ ▲▼⮕", "LUDRLUDRUDR"},
	{"👈🏻👆🏽👇🏿👉☝️", "LUDRU"},
	{":arrow_left::arrow_up: :arrow_down::arrow_right:", "LUDR"},
	{"left↑d➡️", "LUDR"},
	{"l*1", "L"},
	{"ld*10", strings.Repeat("LD", 10)},
	{"u ld*2 r", "ULDLDR"},
	{"u,ld*2", "ULDLD"},
	{"left down*2", "LDD"},
	{"ld * 2", "LDLD"},
	{"ld* 2 u *2", "LDLDUU"},
	{"l*2d*3u", "LLDDDU"},
	{"⬅️⬇️×2", "LDLD"},
	{"l*03", "LLL"},
	{"l*100", strings.Repeat("L", 100)},
	{"ld*49 u r", strings.Repeat("LD", 49) + "UR"},
	{strings.Repeat("right ", 100), strings.Repeat("R", 100)},
}

var refusedMoves = []struct {
	text  string
	fault engine.NotationFault
	word  string
}{
	{"", engine.NoMoves, ""},
	{" , \t", engine.NoMoves, ""},
	{"\ufe0f", engine.NoMoves, ""},
	{"left Sideways", engine.UnknownMove, "Sideways"},
	{"lef", engine.UnknownMove, "lef"},
	{"l;d", engine.UnknownMove, "l;d"},
	{"l3", engine.UnknownMove, "l3"},
	{"l 3", engine.UnknownMove, "3"},
	{"l*2.5", engine.UnknownMove, "l*2.5"},
	{"↖️", engine.UnknownMove, "↖"},
	{"l\xff", engine.UnknownMove, "l\ufffd"},
	{"wasd", engine.WASD, "wasd"},
	{"d d W", engine.WASD, "W"},
	{"dda", engine.WASD, "dda"},
	{"sd*3", engine.WASD, "sd*3"},
	{"*3", engine.BadRepeat, "*3"},
	{"l*", engine.BadRepeat, "l*"},
	{"l*0", engine.BadRepeat, "l*0"},
	{"l*-1", engine.BadRepeat, "l*-1"},
	{"l**2", engine.BadRepeat, "l**2"},
	{"l*2*2", engine.BadRepeat, "l*2*2"},
	{"l * d", engine.BadRepeat, "l*d"},
	{"l*101", engine.TooManyMoves, ""},
	{"ld*50 u", engine.TooManyMoves, ""},
	{"u ld*50", engine.TooManyMoves, ""},
	{strings.Repeat("l", 101), engine.TooManyMoves, ""},
	{"ld*9223372036854775807", engine.TooManyMoves, ""},
	{"l*" + strings.Repeat("9", 50), engine.TooManyMoves, ""},
}

func TestParseMovesReads(t *testing.T) {
	for _, test := range typedMoves {
		if moves, err := engine.ParseMoves(test.text); err != nil || lettersOf(moves) != test.want {
			t.Errorf("%q gives %s, %v; want %s", test.text, lettersOf(moves), err, test.want)
		}
	}
}

func TestParseMovesNamesTheCauseAndPlaysNothing(t *testing.T) {
	for _, test := range refusedMoves {
		moves, err := engine.ParseMoves(test.text)
		got, ok := errors.AsType[*engine.NotationError](err)
		if want := (engine.NotationError{Fault: test.fault, Word: test.word}); !ok || *got != want || moves != nil {
			t.Errorf("%q gives %v, %#v; want %#v", test.text, moves, err, want)
		} else if !strings.Contains(got.Error(), test.word) {
			t.Errorf("%q is refused with %q, which does not name %q", test.text, got, test.word)
		}
	}
}

func FuzzParseMoves(f *testing.F) {
	for _, test := range typedMoves {
		f.Add(test.text)
	}
	for _, test := range refusedMoves {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		moves, err := engine.ParseMoves(text)
		if err != nil {
			if refusal, ok := errors.AsType[*engine.NotationError](err); !ok || refusal.Fault == 0 || moves != nil {
				t.Fatalf("it gives %v, %#v", moves, err)
			}
			return
		}
		if len(moves) == 0 || len(moves) > engine.MaxTypedMoves {
			t.Fatalf("it gives %d moves", len(moves))
		}
		for _, rewritten := range []string{lettersOf(moves), " " + text + ","} {
			if again, err := engine.ParseMoves(rewritten); err != nil || !slices.Equal(again, moves) {
				t.Fatalf("%q gives %v, %v; want %v", rewritten, again, err, moves)
			}
		}
	})
}

func TestAShorterWordIsTriedWhenTheLongestLeavesNoMove(t *testing.T) {
	vocabulary := engine.NewVocabulary(map[string]engine.Direction{"a": engine.Up, "aa": engine.Down, "ab": engine.Right})
	for text, want := range map[string]string{"aa": "D", "aaa": "DU", "aab": "UR", "aaab": "DR", "aab*2aa": "URURD"} {
		if moves, err := vocabulary.ParseMoves(text); lettersOf(moves) != want {
			t.Errorf("%q gives %s, %v; want %s", text, lettersOf(moves), err, want)
		}
	}
	// A parser that tried each of the ways to split this text would never finish.
	_, err := vocabulary.ParseMoves(strings.Repeat("a", 1999) + "?")
	if refusal, ok := errors.AsType[*engine.NotationError](err); !ok || refusal.Fault != engine.UnknownMove {
		t.Errorf("the long text gives %v", err)
	}
}
