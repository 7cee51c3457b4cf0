package render

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"

	"twenty48/engine/match"
)

const (
	maxQuoted = 40
	// maxStacked is the most marks on one letter that any script needs. More spill over other lines.
	maxStacked = 4
	// markup is every sign that could begin formatting, a mention, an emoji code or a link.
	markup = "\\`|*_~>#-[]<@:/"
	// blanks count as letters or symbols, but draw nothing.
	blanks          = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
	leftToRightMark = "\u200e"
)

// joiners are the unseen signs that spelling and emoji depend on: U+200C, U+200D and the tags of flags.
var joiners = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x200c, Hi: 0x200d, Stride: 1}},
	R32: []unicode.Range32{{Lo: 0xe0020, Hi: 0xe007f, Stride: 1}},
}

// plain makes a user's text one short line, free of signs that steer the text around it.
// It is empty if nothing of it could be seen.
func plain(text string) string {
	stacked := 0
	text = strings.Map(func(r rune) rune {
		if stacked++; !unicode.IsMark(r) {
			stacked = 0
		}
		switch {
		case unicode.IsSpace(r), strings.ContainsRune(blanks, r):
			return ' '
		case stacked > maxStacked, unicode.IsControl(r), unicode.Is(unicode.Cf, r) && !unicode.Is(joiners, r):
			return -1
		}
		return r
	}, text)
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if !slices.ContainsFunc(runes, func(r rune) bool { return !unicode.In(r, unicode.Mark, unicode.Cf, unicode.Space) }) {
		return ""
	}
	if len(runes) > maxQuoted {
		runes = append(runes[:maxQuoted-1], '…')
	}
	return string(runes)
}

// Legible is the first of these names of which anything can be seen, or "".
func Legible(names ...string) string {
	for _, name := range names {
		if plain(name) != "" {
			return name
		}
	}
	return ""
}

func (p *Printer) plainName(name string) string { return plainOr(name, p.say("label.unnamed")) }

// plainOr ends a right-to-left name, which would otherwise pull the figure after it to its left.
func plainOr(name, fallback string) string {
	name = cmp.Or(plain(name), fallback)
	if strings.ContainsFunc(name, func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		return properties.Class() == bidi.R || properties.Class() == bidi.AL || properties.Class() == bidi.AN
	}) {
		return name + leftToRightMark
	}
	return name
}

// escape keeps text from formatting, pinging or linking where Discord reads markdown.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune(markup, r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

func (p *Printer) escapedName(name string) string { return escape(p.plainName(name)) }

// distinctName is an entry's name, with the end of the player's id if another in the list has that name.
func (p *Printer) distinctName(entry match.Entry, list []match.Entry) string {
	const leastDigits = 4
	id, digits := entry.User.String(), 0
	for _, other := range list {
		if other.User != entry.User && plain(other.Name) == plain(entry.Name) {
			for digits = max(digits, leastDigits); digits < len(id) && strings.HasSuffix(other.User.String(), id[len(id)-digits:]); {
				digits++
			}
		}
	}
	if digits == 0 {
		return p.escapedName(entry.Name)
	}
	return p.escapedName(entry.Name) + " (…" + id[max(0, len(id)-digits):] + ")"
}
