package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/solver"
	"twenty48/render/art"
)

var keycaps = [...]string{"1️⃣", "2️⃣", "3️⃣"}

var verdicts = [...]Key{
	solver.Stopped:   "review.stopped",
	solver.BadMove:   "review.bad_move",
	solver.RiskyMove: "review.risky_move",
	solver.BadLuck:   "review.bad_luck",
	solver.Crowded:   "review.crowded",
}

// Review leads with the verdict and the move that mattered most, and has a button for each further
// move. On 3×3 a second card accounts for the score.
func (p *Printer) Review(recording *report.Recording, result *solver.Report, tiles Tiles) (*Message, error) {
	m := &recording.Match
	lines := []string{p.fill("review.figures", places{
		"Accuracy": p.number(int(result.Accuracy)), // rounding down keeps 100 for play without a fault
		"Score":    p.number(m.Game.Score), "Moves": p.number(m.Game.Moves),
	})}
	if m.Game.Moves < match.TrivialMoves {
		lines = append(lines, p.say("review.few_moves"))
	}
	embed := &discordgo.MessageEmbed{Author: p.author(recording.Name, p.say("title.review")+dot+p.title(m))}
	message, first := Private(card(embed)), solver.Costly{}
	switch {
	case len(result.Costliest) > 0:
		first = result.Costliest[0]
		if result.Ending != solver.BadMove && result.Ending != solver.RiskyMove { // or the title names it
			lines = append(lines, p.fill("review.mattered_most", places{"Number": p.number(first.Move)}))
		}
		if err := p.showCostly(message, recording, result.Costliest, tiles); err != nil {
			return nil, err
		}
		lines = append(lines, embed.Description)
	case solver.Exact(m.Size()):
		lines = append(lines, p.say("review.none_costly"))
	default:
		lines = append(lines, p.say("review.none_risky"))
	}
	if why := p.whyChosen(recording); why != "" {
		lines = append(lines, "-# "+strings.ReplaceAll(why, "\n", " "))
	}
	embed.Title = p.fill(verdicts[result.Ending], places{"Number": p.number(first.Move)})
	embed.Description = strings.Join(lines, "\n")
	if ledger, ok := result.Ledger(m.Game); ok {
		account, err := p.scoreAccount(ledger, result)
		if err != nil {
			return nil, err
		}
		message.Embeds, message.Files = append(message.Embeds, account.Embeds...), append(message.Files, account.Files...)
	}
	return message, nil
}

// ReviewedMove shows one of a review's further moves.
func (p *Printer) ReviewedMove(recording *report.Recording, costly solver.Costly, tiles Tiles) (*Message, error) {
	message := Private(card(&discordgo.MessageEmbed{Title: p.fill("review.move", places{"Number": p.number(costly.Move)})}))
	return message, p.showCostly(message, recording, []solver.Costly{costly}, tiles)
}

// showCostly fills a card with the first of some moves: what it cost, the better one and a picture.
// It adds a button to try that position, and one to see each of the other moves.
func (p *Printer) showCostly(message *Message, recording *report.Recording, moves []solver.Costly, tiles Tiles) error {
	costly, embed := moves[0], message.Embeds[0]
	played := places{"Move": "**" + p.arrowWord(costly.Played) + "**", "Risk": p.percent(costly.Risk), "Better": p.percent(costly.BetterRisk)}
	cost := p.count("review.points_lost", rounded(costly.Points), played)
	if costly.Points == 0 {
		cost = p.fill("review.risk_added", played)
		embed.Footer = footer(p.fill("review.method", places{"Number": p.number(solver.PlayOutMoves)}))
	}
	embed.Description = "❌ " + cost + "\n✅ " + p.reason(costly.Better, costly.Board.Size())
	if recording.Theme != match.Tiles { // whoever chose text or speech may not see pictures
		embed.Description += "\n" + p.grid(tiles, costly.Board, noCell, recording.Theme)
	}

	control := controlOf(recording.Match.GameRef)
	control.Number = costly.Move
	buttons := []discordgo.Button{styled(discordgo.PrimaryButton, control.button(VerbTry, p.say("button.try")))}
	for i, further := range moves[1:] {
		control.Number = further.Move
		buttons = append(buttons, withEmoji(keycaps[i+1], control.button(VerbReviewMove, p.fill("review.move", places{"Number": p.number(further.Move)}))))
	}
	message.Components = []discordgo.MessageComponent{row(buttons...)}

	picture, err := art.ChoicePNG(costly.Board, costly.Played, costly.Better.Move)
	description := p.fill("alt.choice", places{
		"Number": p.number(costly.Move), "Played": p.say(directionNames[costly.Played]), "Better": p.say(directionNames[costly.Better.Move]),
	})
	withDescribedPicture(message, fmt.Sprintf("move-%d.png", costly.Move), "image/png", description+" "+p.boardDescription(costly.Board), picture)
	return err
}

// scoreAccount is the card that explains a 3×3 score. It has a chart of the outlook, unless that is flat.
func (p *Printer) scoreAccount(ledger solver.Ledger, result *solver.Report) (*Message, error) {
	text := p.fill("review.ledger", places{"Perfect": p.number(ledger.Perfect), "Moves": p.signed(-ledger.GivenAway), "Luck": p.signed(ledger.Luck)})
	if ledger.Unplayed > 0 {
		text += "\n" + p.fill("review.ledger_unplayed", places{"Points": p.signed(-ledger.Unplayed)})
	}
	message, outlooks := card(&discordgo.MessageEmbed{Description: text}), result.Outlooks
	const flat = 0.9
	if slices.Min(outlooks) >= flat*slices.Max(outlooks) {
		return message, nil
	}
	var marked []int
	for _, costly := range result.Costliest {
		marked = append(marked, costly.Move)
	}
	chart, err := art.ValueChart(outlooks, marked)
	description := p.fill("alt.value_chart", places{
		"First": p.number(rounded(outlooks[0])), "Last": p.number(rounded(outlooks[len(outlooks)-1])), "Number": p.number(len(outlooks)),
	})
	embed := withDescribedPicture(message, "review.png", "image/png", description, chart).Embeds[0]
	// At full size the chart would push the verdict off a phone's screen. A tap enlarges a thumbnail.
	embed.Image, embed.Thumbnail = nil, &discordgo.MessageEmbedThumbnail{URL: embed.Image.URL}
	return message, err
}

// signed writes a gain with a plus and a loss with a minus.
func (p *Printer) signed(points int) string {
	return [...]string{"−", "", "+"}[1+cmp.Compare(points, 0)] + p.number(max(points, -points))
}

func (p *Printer) boardDescription(board engine.Board) string {
	return strings.ReplaceAll(p.spokenRows(board), "\n", " ")
}
