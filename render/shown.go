package render

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/bwmarrin/discordgo"
)

// movesField is the place of the count of moves on a board that an earlier release posted, whose card has fields.
const movesField = 2

// lastBold is where an earlier release left the count of moves on a board without a card.
var lastBold = regexp.MustCompile(`\*\*[^*]+\*\*$`)

// ShownMoves reads the count of moves off a posted board.
func ShownMoves(message *discordgo.Message) (moves int, ok bool) {
	var figure string
	switch _, lines, quoted := strings.Cut(message.Content, "\n"+blockQuote); {
	case len(message.Embeds) > 0 && len(message.Embeds[0].Fields) > movesField:
		figure = message.Embeds[0].Fields[movesField].Value
	case len(message.Embeds) > 0:
		figure = lastFigure(message.Embeds[0].Description)
	case quoted:
		figure = lastFigure(lines)
	default:
		figure = lastBold.FindString(message.Content)
	}
	groups := strings.FieldsFunc(figure, func(r rune) bool { return !unicode.IsDigit(r) })
	moves, err := strconv.Atoi(strings.Join(groups, ""))
	return moves, err == nil
}

// lastFigure is the last part of the first line that has several, without the cap that may follow a slash.
func lastFigure(lines string) string {
	for line := range strings.Lines(lines) {
		if i := strings.LastIndex(line, dot); i >= 0 {
			figure, _, _ := strings.Cut(line[i:], "/")
			return figure
		}
	}
	return ""
}
