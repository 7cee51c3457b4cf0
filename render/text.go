package render

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"twenty48/engine/match"
)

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

func date(day match.Day) string { return day.Start().Format("2 Jan 2006") }
