package render

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/bwmarrin/discordgo"
)

// movesField is the place of the count of moves among a board card's fields.
const movesField = 2

// ShownMoves reads the count of moves off a posted board.
func ShownMoves(message *discordgo.Message) (moves int, ok bool) {
	if len(message.Embeds) == 0 || len(message.Embeds[0].Fields) <= movesField {
		return 0, false
	}
	groups := strings.FieldsFunc(message.Embeds[0].Fields[movesField].Value, func(r rune) bool { return !unicode.IsDigit(r) })
	moves, err := strconv.Atoi(strings.Join(groups, ""))
	return moves, err == nil
}
