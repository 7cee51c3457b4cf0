package discord

import "bytes"

// jsonField returns the text of one top-level field of a valid JSON object, or
// nil. It steps over the rest, at a small part of the cost of decoding a click
// a second time. A name written with escapes is not recognized.
func jsonField(object []byte, name string) []byte {
	start, end := jsonSpan(object, name)
	if start == end {
		return nil
	}
	return bytes.TrimSpace(object[start:end])
}

// jsonSpan is where jsonField's text lies. It is empty if there is no such field.
func jsonSpan(object []byte, name string) (start, end int) {
	var lastString []byte
	depth, valueStart := 0, 0
	for i := 0; i < len(object); i++ {
		switch object[i] {
		case '"':
			closing := closingQuote(object, i)
			lastString, i = object[i+1:closing], closing
		case ':':
			if depth == 1 && string(lastString) == name {
				valueStart = i + 1
			}
		case '{', '[':
			depth++
		case ',', '}', ']':
			if depth == 1 && valueStart > 0 {
				return valueStart, i
			}
			if object[i] != ',' {
				depth--
			}
		}
	}
	return 0, 0
}

// closingQuote jumps from quote to quote, since most of a click's bytes are in strings.
func closingQuote(text []byte, opening int) int {
	for i := opening + 1; ; i++ {
		distance := bytes.IndexByte(text[i:], '"')
		if distance < 0 {
			return len(text)
		}
		i += distance
		backslashes := 0
		for text[i-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return i
		}
	}
}
