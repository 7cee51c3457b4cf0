package render

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/solver"
	"twenty48/render/art"
)

const fewMoves = 20

var keycaps = [...]string{"1️⃣", "2️⃣", "3️⃣"}

// Hint names the best move of the options, and says how the others compare.
func (p *Printer) Hint(m *match.Match, options []solver.Option) *Message {
	best := options[0].Direction
	lines := []string{p.fill("hint.best", places{"Direction": p.say(directionNames[best]), "Arrow": Arrow(best)})}
	for _, option := range options[1:] {
		lines = append(lines, p.optionVerdict(option))
	}
	if len(options) == 1 {
		lines = append(lines, p.say("hint.only"))
	}
	certainty := p.say("hint.estimate")
	if options[0].Exact {
		certainty = p.say("hint.exact")
	}
	if slices.ContainsFunc(options, func(option solver.Option) bool { return addsRisk(option.Risk) }) {
		certainty = p.say("hint.trials")
	}
	lines = append(lines, "-# "+p.hintedGame(m)+" "+certainty)
	return Private(&Message{Content: strings.Join(lines, "\n")})
}

func (p *Printer) optionVerdict(option solver.Option) string {
	move, points := places{"Move": p.arrowWord(option.Direction)}, rounded(option.Points)
	risk := p.riskPlaces(option.Risk)
	risk["Move"] = move["Move"]
	switch {
	case option.Grade == solver.Best:
		return p.fill("hint.as_good", move)
	case option.Exact && option.Grade == solver.Good:
		return p.count("hint.exact_good", points, move)
	case option.Exact && option.Grade == solver.Weaker:
		return p.count("hint.exact_weaker", points, move)
	case option.Exact:
		return p.count("hint.exact_mistake", points, move)
	case option.Grade == solver.Good:
		return p.fill("hint.unclear", move)
	case option.Grade == solver.Weaker && addsRisk(option.Risk):
		return p.fill("hint.weaker_risk", risk)
	case option.Grade == solver.Weaker:
		return p.fill("hint.weaker_board", move)
	case addsRisk(option.Risk):
		return p.fill("hint.mistake_risk", risk)
	default:
		return p.fill("hint.harder", move)
	}
}

// addsRisk reports whether the difference in risk is large enough to tell the player.
func addsRisk(risk solver.Risk) bool { return risk.Played-risk.Better >= 0.05 }

func (p *Printer) riskPlaces(risk solver.Risk) places {
	return places{"Played": p.percentage(risk.Played), "Better": p.percentage(risk.Better), "Number": p.number(solver.PlayOutMoves)}
}

func (p *Printer) percentage(share float64) string { return p.number(rounded(100 * share)) }

func (p *Printer) hintedGame(m *match.Match) string {
	game := places{"Number": p.number(m.Game.Moves + 1), "Size": dimensions(m.Size()), "Score": p.number(m.Game.Score)}
	if m.Mode.Policy().Scratch {
		return p.fill("hint.for_position", game)
	}
	return p.fill("hint.for_game", game)
}

// Review shows a game's accuracy, its chart and its costliest moves. An exact report speaks of points,
// and accounts for the score. Any other speaks of risk, since play-outs cannot confirm its points.
func (p *Printer) Review(recording *report.Recording, result *solver.Report, tiles Tiles) (*Message, error) {
	m := &recording.Match
	chart, description, err := p.reviewChart(result)
	if err != nil {
		return nil, err
	}
	message := withDescribedPicture(card(p.reviewSummary(recording, result)), "review.png", "image/png", description, chart)
	message.Content = p.whyChosen(recording)

	var buttons []discordgo.Button
	for i, costly := range result.Costliest {
		embed := p.costlyCard(keycaps[i], costly, result.Exact)
		if recording.Theme != match.Tiles { // whoever chose text or speech may not see pictures
			embed.Description += "\n" + p.grid(tiles, costly.Board, noCell, recording.Theme)
		}
		picture, err := art.ChoicePNG(costly.Board, costly.Played, costly.Better)
		if err != nil {
			return nil, err
		}
		part := withDescribedPicture(card(embed), fmt.Sprintf("move-%d.png", costly.Move), "image/png", p.choiceDescription(costly), picture)
		message.Embeds, message.Files = append(message.Embeds, embed), append(message.Files, part.Files...)
		if !costly.Hopeless {
			control := controlOf(m.GameRef)
			control.Number = costly.Move
			buttons = append(buttons, withEmoji(keycaps[i], control.button(VerbTry, p.say("button.try"))))
		}
	}
	if len(buttons) > 0 {
		message.Components = []discordgo.MessageComponent{row(buttons...)}
	}
	return Private(message), nil
}

func (p *Printer) reviewSummary(recording *report.Recording, result *solver.Report) *discordgo.MessageEmbed {
	game := recording.Match.Game
	fields := []*discordgo.MessageEmbedField{
		// Rounding down keeps 100 for play without a fault.
		inline(p.say("label.accuracy"), fmt.Sprintf("%d / 100", int(result.Accuracy))),
		inline(p.say("label.score"), p.number(game.Score)),
		inline(p.say("label.moves"), p.number(game.Moves)),
	}
	lines := []string{p.say("review.trials")}
	notes := []string{p.fill("review.risk_chart", places{"Number": p.number(solver.PlayOutMoves)}), p.say("review.estimates")}
	if ledger, exact := result.Ledger(game); exact {
		lines, notes = p.ledgerLines(ledger, game.Score), []string{p.say("review.exact_chart"), p.say("review.exact")}
	}
	if game.Moves < fewMoves {
		notes = append(notes, p.say("review.few_moves"))
	}
	if len(result.Costliest) == 0 {
		lines = append(lines, p.say("review.none_costly"))
	}
	return &discordgo.MessageEmbed{
		Author:      p.author(recording.Name, p.say("title.review")+dot+p.title(&recording.Match)),
		Description: strings.Join(lines, "\n"),
		Fields:      fields,
		Footer:      footer(strings.Join(notes, " ")),
	}
}

func (p *Printer) ledgerLines(ledger solver.Ledger, score int) []string {
	luck := Key("review.luck_gave")
	if ledger.Luck < 0 {
		luck = "review.luck_took"
	}
	lines := []string{
		p.count("review.perfect", ledger.Perfect, nil),
		p.count("review.given_away", ledger.GivenAway, nil),
		p.count(luck, max(ledger.Luck, -ledger.Luck), nil),
	}
	if ledger.Unplayed > 0 {
		lines = append(lines, p.count("review.unplayed", ledger.Unplayed, nil))
	}
	return append(lines, p.fill("review.sum", places{"Score": p.number(score)}))
}

func (p *Printer) costlyCard(keycap string, costly solver.Costly, exact bool) *discordgo.MessageEmbed {
	heading := Key("review.weaker")
	if costly.Grade == solver.Mistake {
		heading = "review.mistake"
	}
	cost := p.say("review.harder")
	switch {
	case exact:
		cost = p.count("review.exact_cost", rounded(costly.Points), nil)
	case addsRisk(costly.Risk):
		cost = p.fill("review.risk", p.riskPlaces(costly.Risk))
	}
	if costly.Hopeless {
		cost += " " + p.say("review.hopeless")
	}
	return &discordgo.MessageEmbed{
		Title: keycap + " " + p.fill(heading, places{"Number": p.number(costly.Move)}), Description: cost,
		Fields: []*discordgo.MessageEmbedField{inline(p.say("review.played"), p.arrowWord(costly.Played)), inline(p.say("review.better"), p.arrowWord(costly.Better))},
	}
}

func (p *Printer) reviewChart(result *solver.Report) (png []byte, description string, err error) {
	var marked []int
	for _, costly := range result.Costliest {
		marked = append(marked, costly.Move)
	}
	moves := len(result.Values)
	if result.Exact {
		if png, err = art.ValueChart(result.Values, marked); err != nil {
			return nil, "", err
		}
		return png, p.fill("alt.value_chart", places{
			"First": p.number(rounded(result.Values[0])), "Last": p.number(rounded(result.Values[moves-1])), "Number": p.number(moves),
		}), nil
	}

	var bars []art.RiskBar
	highest := solver.Danger{Move: 1}
	for _, danger := range result.Dangers {
		bars = append(bars, art.RiskBar(danger))
		if danger.Risk > highest.Risk {
			highest = danger
		}
	}
	png, err = art.RiskChart(moves, bars, marked)
	return png, p.fill("alt.risk_chart", places{"Percent": p.percentage(highest.Risk), "Number": p.number(highest.Move)}), err
}

func (p *Printer) choiceDescription(costly solver.Costly) string {
	return p.fill("alt.choice", places{
		"Number": p.number(costly.Move), "Played": p.say(directionNames[costly.Played]), "Better": p.say(directionNames[costly.Better]),
	}) + " " + p.boardDescription(costly.Board)
}

func (p *Printer) boardDescription(board engine.Board) string {
	return strings.ReplaceAll(p.spokenRows(board), "\n", " ")
}

// whyChosen says which game a command picked, and why no newer one. It is empty for a game that the player named.
func (p *Printer) whyChosen(recording *report.Recording) string {
	m, choice := &recording.Match, &recording.Choice
	game := places{"Game": p.title(m), "Size": dimensions(m.Size())}
	begun := "\n" + p.fill("chosen.begun", places{"When": relative(m.Started)})
	switch {
	case choice.By == report.ByName:
		return ""
	case choice.By == report.ByRecord:
		return p.fill("chosen.record", game) + begun
	case choice.PassedOver == report.PassedOver{}:
		return p.fill("chosen.last", game) + begun
	}
	passed := &choice.PassedOver
	sentences := []string{p.fill("chosen.earlier", game)}
	if passed.Trivial {
		sentences = append(sentences, p.fill("chosen.trivial", places{"Number": p.number(match.TrivialMoves)}))
	}
	if passed.Scratch {
		sentences = append(sentences, p.say("chosen.scratch"))
	}
	if passed.OtherSize {
		sentences = append(sentences, p.fill("chosen.size", game))
	}
	if passed.Unreviewable {
		sentences = append(sentences, p.say("chosen.unreviewable"))
	}
	text := strings.Join(sentences, " ") + begun
	if sealed := passed.Sealed; sealed != nil {
		text += "\n" + p.fill("chosen.sealed", places{"Game": p.title(sealed), "When": relative(sealed.Deadline)})
	}
	return text
}

func rounded(points float64) int { return int(math.Round(points)) }
