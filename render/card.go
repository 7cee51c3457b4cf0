package render

import (
	"unicode"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/report"
)

// lineWidth is the room for a line of a card on a screen 320 px wide, in pixels.
const lineWidth = 228

// boardMessage is a game in any mode: the grid, a card of two lines, the pad and a row of actions.
// The grid is alone in the content, since clients draw emojis large only when nothing else is there.
//
// The first line is the figures and the count of moves, where [ShownMoves] finds it. The second is
// the note. Neither may wrap, or the pad would shift under the player's finger.
func (p *Printer) boardMessage(o *report.Outcome, grid, figures, note string, actions ...discordgo.Button) *Message {
	return p.withPad(o, grid, figures+dot+p.movesMade(&o.Match)+"\n"+note, actions)
}

func (p *Printer) withPad(o *report.Outcome, grid, lines string, actions []discordgo.Button) *Message {
	message := card(&discordgo.MessageEmbed{Description: lines, Color: accent(o.Match.Game.Board.Top())}, rows(append(p.pad(o), actions)...)...)
	message.Content = grid
	return PrivateIf(o.View.Private, message)
}

// gameGrid draws a game's board in the player's theme, with the newest tile marked.
func (p *Printer) gameGrid(o *report.Outcome, tiles Tiles) string {
	game, fresh := &o.Match.Game, noCell
	if game.Moves > 0 && !game.NoSpawns {
		fresh = game.Last.Spawn
	}
	return p.grid(tiles, game.Board, fresh, o.Theme)
}

// movesMade is "12 moves", or "12/300 moves" where a player can run out of them.
func (p *Printer) movesMade(m *match.Match) string {
	if m.Cap == 0 || m.Cap == match.MaxEventMoves {
		return p.count("count.moves", m.Game.Moves, nil)
	}
	return p.count("count.moves", m.Cap, places{"Count": p.number(m.Game.Moves) + "/" + p.number(m.Cap)})
}

// scoreFigure is the score in bold, and what the last input added to it.
func (p *Printer) scoreFigure(o *report.Outcome) string {
	if o.Gained == 0 {
		return bold(p.number(o.Match.Game.Score))
	}
	return bold(p.number(o.Match.Game.Score)) + " (+" + p.number(o.Gained) + ")"
}

func bold(text string) string { return "**" + text + "**" }

// textWidth is about how many pixels a card's text takes, or a few more.
func textWidth(text string) (pixels int) {
	for _, r := range text {
		switch {
		case r == ' ', r == ',', r == '.', r == '·', r == '(', r == ')', r == 'i', r == 'l':
			pixels += 4
		case r == 'm', r == 'w', r == 'M', r == 'W', r == '…':
			pixels += 14
		case r >= 0x2190: // emojis, and the square letters of East Asia
			pixels += 19
		case unicode.IsUpper(r), r >= 0x400:
			pixels += 10
		default:
			pixels += 8
		}
	}
	return pixels
}

// clip shortens a text to fit a width.
func clip(text string, pixels int) string {
	for runes := []rune(text); textWidth(text) > pixels && len(runes) > 1; {
		runes = runes[:len(runes)-1]
		text = string(runes) + "…"
	}
	return text
}

// WithNotices adds a card with notices to a board. The board's next edit removes it.
func WithNotices(board *Message, notices ...*Message) *Message {
	for _, notice := range notices {
		board.Embeds = append(board.Embeds, &discordgo.MessageEmbed{Description: notice.Content})
	}
	return board
}
