package render

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
)

// dot stands between the labels of a line.
const dot = " · "

// number groups the digits of a count.
func (p *Printer) number(n int) string {
	if 0 <= n && n < 1000 {
		return strconv.Itoa(n) // there is nothing to group, and this is far cheaper
	}
	return p.numbers.Sprint(n)
}

// tileValue is never grouped, as the tiles themselves are not.
func tileValue(tile engine.Tile) string { return strconv.Itoa(tile.Value()) }

func dimensions(size int) string { return strconv.Itoa(size) + "×" + strconv.Itoa(size) }

// relative is shown by each reader's client as "in 3 hours" or "2 days ago".
func relative(moment time.Time) string { return fmt.Sprintf("<t:%d:R>", moment.Unix()) }

func when(moment time.Time) places { return places{"When": relative(moment)} }

func channelList(channels []match.ChannelID) string {
	mentions := make([]string, len(channels))
	for i, channel := range channels {
		mentions[i] = channelMention(channel)
	}
	return strings.Join(mentions, ", ")
}

func channelMention(channel match.ChannelID) string { return "<#" + channel.String() + ">" }

func (p *Printer) date(day match.Day) string {
	year, month, number := day.Start().Date()
	months := strings.Fields(p.say("date.months"))
	return p.fill("date.format", places{"Day": strconv.Itoa(number), "Month": months[month-1], "Year": strconv.Itoa(year)})
}
