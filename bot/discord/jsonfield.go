package discord

import "bytes"

// jsonField returns the text of one top-level field of a valid JSON object, or
// nil. It steps over the rest, at a small part of the cost of decoding a click
// a second time. A name written with escapes is not recognized.
func jsonField(object []byte, name string) []byte {
	var lastString []byte
	depth, valueStart := 0, 0
	for i := 0; i < len(object); i++ {
		switch object[i] {
		case '"':
			end := closingQuote(object, i)
			lastString, i = object[i+1:end], end
		case ':':
			if depth == 1 && string(lastString) == name {
				valueStart = i + 1
			}
		case '{', '[':
			depth++
		case ',', '}', ']':
			if depth == 1 && valueStart > 0 {
				return bytes.TrimSpace(object[valueStart:i])
			}
			if object[i] != ',' {
				depth--
			}
		}
	}
	return nil
}

func closingQuote(text []byte, opening int) int {
	for i := opening + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return len(text)
}
