package render

import (
	"strings"

	"twenty48/engine/match"
	"twenty48/engine/report"
)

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
	if passed.OpenDuel {
		sentences = append(sentences, p.say("chosen.duel"))
	}
	return strings.Join(sentences, " ") + begun
}
