package render

import (
	"math"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/solver"
)

var reasons = [...]Key{
	solver.OnlyMove:     "reason.only_move",
	solver.LeavesCorner: "reason.leaves_corner",
	solver.LosesCorner:  "reason.loses_corner",
	solver.TakesCorner:  "reason.takes_corner",
	solver.KeepsCorner:  "reason.keeps_corner",
	solver.Merges:       "reason.merges",
	solver.SetsUp:       "reason.sets_up",
	solver.HoldsTop:     "reason.holds_top",
	solver.Quiet:        "reason.quiet",
}

// HintedBoard is a game's message with a hint as the last line of its card. That move's arrow is the only
// green button, and those to avoid are red. The next input draws the board without the hint.
func (p *Printer) HintedBoard(o *report.Outcome, advice solver.Advice, tiles Tiles) *Message {
	styles := map[string]discordgo.ButtonStyle{Arrow(advice.Move): discordgo.SuccessButton}
	for _, warning := range advice.Warnings {
		styles[Arrow(warning.Move)] = discordgo.DangerButton
	}
	line := p.reason(advice.Choice, o.Match.Size())
	if o.Theme == match.Spoken { // in any other theme, a further line would move the arrows
		line += p.warnings(advice.Warnings)
	}
	message := p.Board(o, tiles)
	card := message.Embeds[0]
	card.Description = card.Description[:strings.LastIndex(card.Description, "\n")+1] + "💡 " + line
	for _, component := range message.Components {
		buttons := component.(discordgo.ActionsRow).Components
		for i, component := range buttons {
			switch button, _ := component.(discordgo.Button); {
			case button.Emoji != nil && styles[button.Emoji.Name] != 0:
				buttons[i] = styled(styles[button.Emoji.Name], button)
			case button.Style == discordgo.SuccessButton:
				buttons[i] = styled(discordgo.SecondaryButton, button)
			}
		}
	}
	return message
}

// reason is a sentence that names a move and says what it does.
func (p *Printer) reason(choice solver.Choice, size int) string {
	key := reasons[choice.Reason]
	if choice.Reason == solver.LeavesCorner && solver.Exact(size) {
		key = "reason.leaves_corner_exact"
	}
	return p.fill(key, places{"Move": "**" + p.arrowWord(choice.Move) + "**", "Tile": tileValue(choice.Tile)})
}

// warnings is a line that says what each move to avoid costs, or empty.
func (p *Printer) warnings(warnings []solver.Warning) string {
	if len(warnings) == 0 {
		return ""
	}
	key, moves := Key("hint.risky"), make([]string, len(warnings))
	for i, warning := range warnings {
		figure := p.percent(warning.Risk)
		if warning.Points > 0 {
			key, figure = "hint.costly", p.number(rounded(warning.Points))
		}
		moves[i] = p.arrowWord(warning.Move) + " " + figure
	}
	return "\n⚠️ " + p.fill(key, places{"Moves": strings.Join(moves, dot)})
}

func (p *Printer) percent(share float64) string {
	return p.fill("hint.percent", places{"Number": p.number(rounded(100 * share))})
}

func rounded(points float64) int { return int(math.Round(points)) }
