package render

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

const (
	offersInRow = 4
	maxOffers   = 5 * offersInRow // a message has five rows
)

// OfferGames says why the player's current game, if they have one, cannot take a command. It has a
// button for each of their unfinished games, or else one for a new game.
func (p *Printer) OfferGames(current *match.Match, unfinished []match.Match) *Message {
	why := p.say("offer.no_board")
	switch {
	case current == nil:
	case !current.Finished():
		why = p.fill("offer.no_hints", places{"Game": p.title(current)})
	case current.Mode == match.ModePuzzle:
		why = p.fill("offer.try_over", places{"Game": p.title(current)})
	default:
		why = p.fill("offer.over", places{"Game": p.title(current)})
	}
	if len(unfinished) == 0 {
		return Notice(why).Message(row(playButton(p.say("button.play"))))
	}
	var buttons []discordgo.Button
	for _, m := range unfinished[:min(len(unfinished), maxOffers)] {
		label := p.title(&m)
		if m.Game.Score > 0 && m.Mode != match.ModePuzzle {
			label += dot + p.number(m.Game.Score)
		}
		buttons = append(buttons, controlOf(m.GameRef).button(VerbResume, label))
	}
	return Notice(why + "\n" + p.say("offer.pick")).Message(rows(slices.Collect(slices.Chunk(buttons, offersInRow))...)...)
}
