package render

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/solver"
	"twenty48/render/art"
)

const fewMoves = 20

var keycaps = [...]string{"1️⃣", "2️⃣", "3️⃣"}

// Hint names the best move of the options, and says how the others compare.
func Hint(m *match.Match, options []solver.Option) *Message {
	best := options[0].Direction
	lines := []string{fmt.Sprintf("**Best move: %s** %s", best, Arrow(best))}
	for _, option := range options[1:] {
		lines = append(lines, optionVerdict(option, m.Size()))
	}
	if len(options) == 1 {
		lines = append(lines, "No other move is possible.")
	}
	certainty := "It is a solver's estimate."
	if options[0].Exact {
		certainty = "It is exact, as 3×3 is solved."
	}
	lines = append(lines, "-# "+hintedGame(m)+" "+certainty)
	return Private(&Message{Content: strings.Join(lines, "\n")})
}

func optionVerdict(option solver.Option, size int) string {
	move, points, percent := arrowWord(option.Direction), counted(rounded(option.Points), "point"), rounded(100*(1-option.Share))
	switch {
	case option.Grade == solver.Best:
		return fmt.Sprintf("%s: just as good.", move)
	case option.Exact && option.Grade == solver.Good:
		return fmt.Sprintf("%s: nearly as good, and gives away %s on average.", move, points)
	case option.Exact && option.Grade == solver.Weaker:
		return fmt.Sprintf("%s: weaker, and gives away %s on average.", move, points)
	case option.Exact:
		return fmt.Sprintf("%s: a mistake that gives away %s on average.", move, points)
	case option.Grade == solver.Good:
		return fmt.Sprintf("%s: no clear difference.", move)
	case !solver.CanReview(size): // there the solver does not count in points
		return fmt.Sprintf("%s: a mistake that leaves a much harder board.", move)
	case option.Grade == solver.Weaker:
		return fmt.Sprintf("%s: weaker, and gives away about %d%% of the points still to come.", move, percent)
	default:
		return fmt.Sprintf("%s: a mistake that gives away about %d%% of the points still to come.", move, percent)
	}
}

func hintedGame(m *match.Match) string {
	move, size := number(m.Game.Moves+1), dimensions(m.Size())
	if m.Mode.Policy().Scratch {
		return fmt.Sprintf("This hint is for move %s of the %s position that you are trying from a review.", move, size)
	}
	return fmt.Sprintf("This hint is for move %s of your %s game with a score of %s, which no longer adds to your ranked score.",
		move, size, number(m.Game.Score))
}

// Review shows a game's chart and its costliest moves. Where they are exact, it also shows the
// accuracy and accounts for the score. An estimated accuracy is left out, as it underrates experts.
func Review(recording *match.Recording, report *solver.Report, tiles Tiles) (*Message, error) {
	m := &recording.Match
	var marked []int
	for _, costly := range report.Costliest {
		marked = append(marked, costly.Move)
	}
	chart, err := art.ValueChart(report.Values, marked)
	if err != nil {
		return nil, err
	}
	message := withDescribedPicture(card(reviewSummary(recording, report)), "review.png", "image/png", chartDescription(report.Values), chart)
	message.Content = whyChosen(recording)

	var buttons []discordgo.Button
	for i, costly := range report.Costliest {
		embed := costlyCard(keycaps[i], costly, report.Exact)
		if recording.Theme != match.Tiles { // whoever chose text or speech may not see pictures
			embed.Description += "\n" + tiles.grid(costly.Board, noCell, recording.Theme)
		}
		picture, err := art.ChoicePNG(costly.Board, costly.Played, costly.Better)
		if err != nil {
			return nil, err
		}
		part := withDescribedPicture(card(embed), fmt.Sprintf("move-%d.png", costly.Move), "image/png", choiceDescription(costly), picture)
		message.Embeds, message.Files = append(message.Embeds, embed), append(message.Files, part.Files...)
		if !costly.Hopeless {
			control := controlOf(m.Ref)
			control.Number = costly.Move
			buttons = append(buttons, withEmoji(keycaps[i], control.button(VerbTry, "Try from here")))
		}
	}
	if len(buttons) > 0 {
		message.Components = []discordgo.MessageComponent{row(buttons...)}
	}
	return Private(message), nil
}

func reviewSummary(recording *match.Recording, report *solver.Report) *discordgo.MessageEmbed {
	game := recording.Match.Game
	fields := []*discordgo.MessageEmbedField{inline("Score", number(game.Score)), inline("Moves", number(game.Moves))}
	lines := []string{"A move is listed only if playing it out many times confirms its loss."}
	notes := []string{
		"The chart shows, move by move, the score that the solver would expect to reach from there.",
		"The figures are estimates.",
	}
	if ledger, exact := report.Ledger(game); exact {
		// Rounding down keeps 100 for play without a fault.
		fields = slices.Insert(fields, 0, inline("Accuracy", fmt.Sprintf("%d / 100", int(report.Accuracy))))
		lines = ledgerLines(ledger, game.Score)
		notes = []string{
			"The chart shows, move by move, the score that perfect play from there would average.",
			"The figures are exact, as 3×3 is solved.",
		}
		if game.Moves < fewMoves {
			notes = append(notes, "So few moves say little about accuracy.")
		}
	}
	if len(report.Costliest) == 0 {
		lines = append(lines, "No move stands out as costly.")
	}
	return &discordgo.MessageEmbed{
		Author:      author(recording.Name, "Review · "+title(&recording.Match)),
		Description: strings.Join(lines, "\n"),
		Fields:      fields,
		Footer:      footer(strings.Join(notes, " ")),
	}
}

func ledgerLines(ledger solver.Ledger, score int) []string {
	luck := fmt.Sprintf("Luck with the new tiles gave you **%s**.", counted(ledger.Luck, "point"))
	if ledger.Luck < 0 {
		luck = fmt.Sprintf("Luck with the new tiles took **%s**.", counted(-ledger.Luck, "point"))
	}
	lines := []string{
		fmt.Sprintf("From your first board, perfect play averages **%s**.", counted(ledger.Perfect, "point")),
		fmt.Sprintf("Your moves gave away **%s**.", counted(ledger.GivenAway, "point")),
		luck,
	}
	if ledger.Unplayed > 0 {
		lines = append(lines, fmt.Sprintf("The game stopped with **%s** still to be had.", counted(ledger.Unplayed, "point")))
	}
	return append(lines, fmt.Sprintf("That makes your score of **%s**.", number(score)))
}

func costlyCard(keycap string, costly solver.Costly, exact bool) *discordgo.MessageEmbed {
	heading := fmt.Sprintf("%s Move %s was weaker", keycap, number(costly.Move))
	if costly.Grade == solver.Mistake {
		heading = fmt.Sprintf("%s Move %s was a mistake", keycap, number(costly.Move))
	}
	cost := fmt.Sprintf("It gave away **%s** on average.", counted(rounded(costly.Points), "point"))
	if !exact {
		cost = fmt.Sprintf("It gave away about **%s** of the %s that the solver still expected.",
			number(roughly(costly.Points)), counted(roughly(costly.Worth), "point"))
	}
	if costly.Hopeless {
		cost += " Even the better move would not have saved the game."
	}
	return &discordgo.MessageEmbed{
		Title: heading, Description: cost,
		Fields: []*discordgo.MessageEmbedField{inline("Played", arrowWord(costly.Played)), inline("Better", arrowWord(costly.Better))},
	}
}

func chartDescription(values []float64) string {
	return fmt.Sprintf("A line chart of the score that could still be reached. It starts at %s and ends at %s, after move %s.",
		number(rounded(values[0])), number(rounded(values[len(values)-1])), number(len(values)))
}

func choiceDescription(costly solver.Costly) string {
	return fmt.Sprintf("The board before move %s. A cross marks the move played, %s, and a tick the better one, %s.",
		number(costly.Move), costly.Played, costly.Better) + " " + boardDescription(costly.Board)
}

func boardDescription(board engine.Board) string {
	return strings.ReplaceAll(spokenRows(board), "\n", " ")
}

// whyChosen says which game a command picked, and why no newer one. It is empty for a game that the player named.
func whyChosen(recording *match.Recording) string {
	m, choice := &recording.Match, &recording.Choice
	switch {
	case choice.By == match.ByName:
		return ""
	case choice.By == match.ByRecord:
		return fmt.Sprintf("This game, begun %s, holds your %s record. It is shown as far as it counted.", relative(m.Started), dimensions(m.Size()))
	case choice.PassedOver == match.PassedOver{}:
		return fmt.Sprintf("This is your last finished game here: %s, begun %s.", title(m), relative(m.Started))
	}
	passed := &choice.PassedOver
	sentences := []string{fmt.Sprintf("This is an earlier game of yours: %s, begun %s.", title(m), relative(m.Started))}
	if sealed := passed.Sealed; sealed != nil {
		sentences = append(sentences, fmt.Sprintf("A newer one (%s) stays secret until its contest closes, at the latest %s.", title(sealed), relative(sealed.Deadline)))
	}
	if passed.Trivial {
		sentences = append(sentences, fmt.Sprintf("I pass over games that were left before move %d.", match.TrivialMoves))
	}
	if passed.Scratch {
		sentences = append(sentences, "I pass over positions that you tried from a review.")
	}
	if passed.OtherSize {
		sentences = append(sentences, fmt.Sprintf("You asked for %s.", dimensions(m.Size())))
	}
	if passed.Unreviewable {
		sentences = append(sentences, "I can review only 3×3 and 4×4 games.")
	}
	return strings.Join(sentences, " ")
}

func rounded(points float64) int { return int(math.Round(points)) }

// roughly keeps two digits of an estimate, as more would claim too much.
func roughly(points float64) int {
	unit := 1
	for points >= float64(100*unit) {
		unit *= 10
	}
	return rounded(points/float64(unit)) * unit
}
