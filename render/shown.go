package render

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/bwmarrin/discordgo"
)

// movesField is the place of the count of moves among a board card's fields.
const movesField = 2

// lastBold is where [WithoutEmbeds] leaves that field.
var lastBold = regexp.MustCompile(`\*\*[^*]+\*\*$`)

// ShownMoves reads the count of moves off a posted board.
func ShownMoves(message *discordgo.Message) (moves int, ok bool) {
	var figure string
	if len(message.Embeds) == 0 {
		figure = lastBold.FindString(message.Content)
	} else if fields := message.Embeds[0].Fields; len(fields) > movesField {
		figure = fields[movesField].Value
	}
	groups := strings.FieldsFunc(figure, func(r rune) bool { return !unicode.IsDigit(r) })
	moves, err := strconv.Atoi(strings.Join(groups, ""))
	return moves, err == nil
}
