package render

import (
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/solver"
	"twenty48/render/art"
)

var gradeWords = map[solver.Grade]string{
	solver.Best: "just as good", solver.Good: "about as good", solver.Weaker: "weaker", solver.Mistake: "a mistake",
}

const fewMoves = 20

var keycaps = [...]string{"1️⃣", "2️⃣", "3️⃣"}

// Hint names the best move of the options, and says how the others compare.
func Hint(m *match.Match, options []solver.Option) *Message {
	best := options[0].Direction
	lines := []string{fmt.Sprintf("**Best move: %s** %s", best, Arrow(best))}
	for _, option := range options[1:] {
		line := arrowWord(option.Direction) + ": " + gradeWords[option.Grade]
		if option.Grade >= solver.Weaker {
			line += fmt.Sprintf(", about %.0f%% of the best", 100*option.Share)
		}
		lines = append(lines, line)
	}
	if len(options) == 1 {
		lines = append(lines, "No other move is possible.")
	}
	lines = append(lines, fmt.Sprintf("-# An estimate for move %s of your %s game, which no longer adds to your ranked score.",
		number(m.Game.Moves+1), dimensions(m.Size())))
	return Private(&Message{Content: strings.Join(lines, "\n")})
}

// Review shows a game's accuracy, its chart and its costliest moves. It shows no sum of losses,
// which the solver overstates many times.
func Review(recording *match.Recording, report *solver.Report, tiles Tiles) (*Message, error) {
	m := &recording.Match
	summary := &discordgo.MessageEmbed{
		Author:      author(recording.Name, "Review · "+title(m)),
		Description: "The chart shows your outlook after each move: your score, plus what good play could still add.",
		Fields: []*discordgo.MessageEmbedField{
			inline("Accuracy", fmt.Sprintf("%.0f%%", report.Accuracy)),
			inline("Score", number(m.Game.Score)),
			inline("Moves", number(m.Game.Moves)),
		},
		Footer: footer("A solver's estimate. Near-ties count as good moves."),
	}
	if m.Game.Moves < fewMoves {
		summary.Footer.Text += " So few moves say little about accuracy."
	}
	message := card(summary)
	var marked []int
	var buttons []discordgo.Button
	for i, costly := range report.Costliest {
		message.Embeds = append(message.Embeds, &discordgo.MessageEmbed{
			Title:       fmt.Sprintf("%s Move %s: %s", keycaps[i], number(costly.Move), gradeWords[costly.Grade]),
			Description: tiles.grid(costly.Board, noCell, recording.Theme),
			Fields:      []*discordgo.MessageEmbedField{inline("Played", arrowWord(costly.Played)), inline("Better", arrowWord(costly.Better))},
		})
		control := controlOf(m.Ref)
		control.Number = costly.Move
		buttons = append(buttons, withEmoji(keycaps[i], control.button(VerbTry, "Try from here")))
		marked = append(marked, costly.Move)
	}
	if len(buttons) > 0 {
		message.Components = []discordgo.MessageComponent{row(buttons...)}
	} else {
		summary.Description += " No move stands out as costly."
	}
	chart, err := art.ValueChart(report.Values, marked)
	if err != nil {
		return nil, err
	}
	return Private(withPicture(message, "review.png", "image/png", chart)), nil
}
