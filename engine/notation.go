package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// MaxTypedMoves is the most moves that [ParseMoves] accepts, once repeats are expanded.
const MaxTypedMoves = 100

// NotationFault is the kind of mistake in typed moves.
type NotationFault uint8

// The mistakes that [ParseMoves] tells apart.
const (
	NoMoves      NotationFault = iota + 1
	UnknownMove                // a word or sign that is no move
	WASD                       // refused, since D would mean both down and right
	BadRepeat                  // a star without moves before it or a count after it
	TooManyMoves               // over MaxTypedMoves
)

// NotationError says why typed moves were refused.
type NotationError struct {
	Fault NotationFault
	Word  string // the piece of the text at fault; empty if it is the whole
}

func (e *NotationError) Error() string {
	switch e.Fault {
	case NoMoves:
		return "no moves given"
	case WASD:
		return fmt.Sprintf("%q looks like WASD, where D is ambiguous", e.Word)
	case BadRepeat:
		return fmt.Sprintf("%q is no repeat: write moves, a star and a count", e.Word)
	case TooManyMoves:
		return fmt.Sprintf("more than %d moves", MaxTypedMoves)
	default:
		return fmt.Sprintf("%q is not a move", e.Word)
	}
}

// signs are the spellings that every vocabulary has.
var signs = [...][]string{
	Left:  {"left", "l", "←", "⬅", "⇦", "⇐", "◀", "👈", ":arrow_left:"},
	Up:    {"up", "u", "↑", "⬆", "⇧", "⇑", "▲", "🔼", "👆", "☝", ":arrow_up:"},
	Down:  {"down", "d", "↓", "⬇", "⇩", "⇓", "▼", "🔽", "👇", ":arrow_down:"},
	Right: {"right", "r", "→", "➡", "⮕", "⇨", "⇒", "▶", "👉", ":arrow_right:"},
}

// Vocabulary is all the ways to type a direction.
type Vocabulary struct {
	spellings []spelling // longest first, so that a word wins over its first letter
}

type spelling struct {
	text      string
	direction Direction
}

// NewVocabulary knows these words besides those of [ParseMoves]. One may be a phrase, such as
// "nach links", if it does not begin with a word that is a move.
func NewVocabulary(words map[string]Direction) Vocabulary {
	var all []spelling
	for _, direction := range Directions() {
		for _, sign := range signs[direction] {
			all = append(all, spelling{sign, direction})
		}
	}
	for word, direction := range words {
		all = append(all, spelling{fold(word), direction})
	}
	slices.SortStableFunc(all, func(a, b spelling) int { return len(b.text) - len(a.text) })
	return Vocabulary{all}
}

// fold removes case. It converts to upper case first, so that Turkish ı and i become the same letter.
func fold(word string) string { return strings.ToLower(strings.ToUpper(word)) }

// ParseMoves reads typed moves: words, the letters L U D R, arrows and arrow emoji, in any case,
// with or without spaces or punctuation. A star and a count repeat the unbroken run of moves before
// them, so "u ld*2" is up, left, down, left, down. Every error is a *[NotationError].
func ParseMoves(text string) ([]Direction, error) { return NewVocabulary(nil).ParseMoves(text) }

// ParseMoves is [ParseMoves] with the vocabulary's words.
func (v Vocabulary) ParseMoves(text string) ([]Direction, error) {
	var moves []Direction
	for _, word := range v.words(text) {
		var err error
		if moves, err = v.appendWord(moves, word); err != nil {
			return nil, err
		}
	}
	if len(moves) == 0 {
		return nil, &NotationError{Fault: NoMoves}
	}
	return moves, nil
}

// timesSign is what people type for a star: ×, or a Latin or Cyrillic x before a count.
var timesSign = regexp.MustCompile(`(?i)×|[xх](\s*\d)`)

// words splits at spaces and punctuation, but not inside a phrase or a repeat such as "ld * 10".
func (v Vocabulary) words(text string) []string {
	// NFKC undoes the wide letters and digits of East Asian keyboards.
	text = timesSign.ReplaceAllString(norm.NFKC.String(strings.Map(dropInvisible, text)), "*$1")
	var joined []string
	for _, word := range strings.FieldsFunc(text, isSeparator) {
		// Phones end a sentence with a full stop. One inside a word stays, and is refused later.
		if word = strings.TrimRight(word, ".!"); word == "" {
			continue
		}
		switch last := len(joined) - 1; {
		case last >= 0 && (word[0] == '*' || strings.HasSuffix(joined[last], "*")):
			joined[last] += word
		case last >= 0 && v.beginsPhrase(joined[last]):
			joined[last] += " " + word
		default:
			joined = append(joined, word)
		}
	}
	return joined
}

func (v Vocabulary) beginsPhrase(text string) bool {
	beginning := fold(text) + " "
	return slices.ContainsFunc(v.spellings, func(s spelling) bool { return strings.HasPrefix(s.text, beginning) })
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(",、。・،", r)
}

// dropInvisible drops direction marks, and what only styles an emoji: variation selectors and skin tones.
func dropInvisible(r rune) rune {
	if unicode.In(r, unicode.Variation_Selector, unicode.Cf) || r >= 0x1F3FB && r <= 0x1F3FF {
		return -1
	}
	return r
}

func (v Vocabulary) appendWord(moves []Direction, word string) ([]Direction, error) {
	runStart := len(moves)
	for rest := fold(word); rest != ""; {
		if afterStar, ok := strings.CutPrefix(rest, "*"); ok {
			rest = strings.TrimLeft(afterStar, "0123456789")
			// A count too large for an int comes back as the largest int, and one that is missing as 0.
			count, _ := strconv.Atoi(afterStar[:len(afterStar)-len(rest)])
			if count == 0 || runStart == len(moves) {
				return nil, &NotationError{Fault: BadRepeat, Word: word}
			}
			moves = append(moves, slices.Repeat(moves[runStart:], min(count-1, MaxTypedMoves))...)
			runStart = len(moves)
		} else {
			run, _, _ := strings.Cut(rest, "*")
			directions := v.split(run)
			if directions == nil {
				return nil, unknownWord(word)
			}
			moves, rest = append(moves, directions...), rest[len(run):]
		}
		if len(moves) > MaxTypedMoves {
			return nil, &NotationError{Fault: TooManyMoves}
		}
	}
	return moves, nil
}

// split reads moves that are written without spaces, or returns nil. It takes the longest spelling
// that leaves a readable rest: Turkish "solaşağı" starts with "sola", but is "sol" and "aşağı".
// Working back from the end visits each byte once, where backtracking could take exponential time.
func (v Vocabulary) split(run string) (moves []Direction) {
	first := make([]*spelling, len(run)) // first[i] starts run[i:], or is nil if that is unreadable
	for start := len(run) - 1; start >= 0; start-- {
		for i, s := range v.spellings {
			end := start + len(s.text)
			if strings.HasPrefix(run[start:], s.text) && (end == len(run) || first[end] != nil) {
				first[start] = &v.spellings[i]
				break
			}
		}
	}
	for at := 0; at < len(run) && first[at] != nil; at += len(first[at].text) {
		moves = append(moves, first[at].direction)
	}
	return moves
}

func unknownWord(word string) error {
	keys, _, _ := strings.Cut(strings.ToLower(word), "*")
	if strings.Trim(keys, "wasd ") == "" && strings.ContainsAny(keys, "was") {
		return &NotationError{Fault: WASD, Word: word}
	}
	return &NotationError{Fault: UnknownMove, Word: word}
}
