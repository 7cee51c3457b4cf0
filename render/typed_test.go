package render_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/render"
)

func TestOneWordMayBeTheStartOfAnother(t *testing.T) {
	for text, want := range map[string][]engine.Direction{
		"solaşağı*10": slices.Repeat([]engine.Direction{engine.Left, engine.Down}, 10),
		"sağaşağı":    {engine.Right, engine.Down},
		"SOLAALT":     {engine.Left, engine.Down},
	} {
		if got, err := render.Vocabulary().ParseMoves(text); !slices.Equal(got, want) {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestWordsWithoutSpacesMeanTheSameInEveryLanguage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, path := range expect.Must(filepath.Glob("languages/*"))(t) {
		messages := readMessages(path)
		for range 300 {
			var text string
			var want []engine.Direction
			for range 2 + random.IntN(6) {
				direction := engine.Directions()[random.IntN(4)]
				words := strings.Split(messages["typed."+direction.String()].Other, ", ")
				word := words[random.IntN(len(words))]
				if strings.Contains(word, " ") { // whoever types the spaces in a phrase types those around it
					word = " " + word + " "
				}
				text, want = text+word, append(want, direction)
			}
			if got, err := render.Vocabulary().ParseMoves(text); !slices.Equal(got, want) {
				t.Errorf("%s: %q is %v, %v; want %v", path, text, got, err, want)
			}
		}
	}
}

func BenchmarkTheLongestTypedText(b *testing.B) {
	vocabulary, text := render.Vocabulary(), strings.Repeat("왼쪽", 999)+"위?"
	for b.Loop() {
		if _, err := vocabulary.ParseMoves(text); err == nil {
			b.Fatal("the text is accepted")
		}
	}
}
