package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"twenty48/engine/match"
)

const (
	maxQuoted     = 40
	zeroWidthJoin = '\u200d' // holds emoji together
	// markup is every sign that could begin formatting, a mention, an emoji code or a link.
	markup = "\\`|*_~>#-[]<@:/"
)

// plain makes a user's text one short line, free of signs that steer the text around it.
func plain(text string) string {
	runes := []rune(strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Cf, r) && r != zeroWidthJoin:
			return -1
		}
		return r
	}, text)))
	if len(runes) > maxQuoted {
		runes = append(runes[:maxQuoted-1], '…')
	}
	return string(runes)
}

func plainName(name string) string { return cmp.Or(plain(name), "Unnamed player") }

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

func escapedName(name string) string { return escape(plainName(name)) }

// number groups the digits of a count by thousands.
func number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// counted is a number with its noun: "1 move", "2 moves".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

func dimensions(size int) string { return strconv.Itoa(size) + "×" + strconv.Itoa(size) }

// relative is shown by each reader's client as "in 3 hours" or "2 days ago".
func relative(moment time.Time) string { return fmt.Sprintf("<t:%d:R>", moment.Unix()) }

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func channelList(channels []match.ChannelID) string {
	mentions := make([]string, len(channels))
	for i, channel := range channels {
		mentions[i] = "<#" + channel.String() + ">"
	}
	return strings.Join(mentions, ", ")
}
