package render

import (
	"cmp"
	"strings"
	"sync"

	"twenty48/engine"
)

var typedWords = [...]Key{engine.Left: "typed.left", engine.Up: "typed.up", engine.Down: "typed.down", engine.Right: "typed.right"}

// Vocabulary is the direction words of every language. People type in more than one.
var Vocabulary = sync.OnceValue(func() engine.Vocabulary {
	words := map[string]engine.Direction{}
	for _, p := range Languages() {
		for _, direction := range engine.Directions() {
			for word := range strings.SplitSeq(p.say(typedWords[direction]), ",") {
				words[strings.TrimSpace(word)] = direction
			}
		}
	}
	return engine.NewVocabulary(words)
})

var notationFaults = map[engine.NotationFault]Key{
	engine.NoMoves:      "typed.no_moves",
	engine.UnknownMove:  "typed.unknown",
	engine.WASD:         "typed.wasd",
	engine.BadRepeat:    "typed.bad_repeat",
	engine.TooManyMoves: "typed.too_many",
}

// BadMoves says why typed moves were refused.
func (p *Printer) BadMoves(err *engine.NotationError) Notice {
	cause := p.fill(cmp.Or(notationFaults[err.Fault], "typed.unknown"), places{"Word": escape(plain(err.Word)), "Number": p.number(engine.MaxTypedMoves)})
	return Notice(cause + " " + p.say("typed.advice"))
}
