package render

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/solver"
)

const emojiSelector = "\ufe0f"

var arrows = [...]string{engine.Left: "⬅️", engine.Up: "⬆️", engine.Down: "⬇️", engine.Right: "➡️"}

// Arrow is a direction's emoji, with the variation selector that Discord wants.
func Arrow(direction engine.Direction) string { return arrows[direction] }

// ArrowDirection is the direction of an arrow emoji that has lost its variation selector.
func ArrowDirection(emoji string) (engine.Direction, bool) {
	for _, direction := range engine.Directions() {
		if emoji == strings.TrimSuffix(Arrow(direction), emojiSelector) {
			return direction, true
		}
	}
	return 0, false
}

var (
	directionLabels = [...]Key{engine.Left: "button.left", engine.Up: "button.up", engine.Down: "button.down", engine.Right: "button.right"}
	directionNames  = [...]Key{engine.Left: "direction.left", engine.Up: "direction.up", engine.Down: "direction.down", engine.Right: "direction.right"}
)

func (p *Printer) arrowWord(direction engine.Direction) string {
	return Arrow(direction) + " " + p.say(directionLabels[direction])
}

// boardControls are the arrows and at most one row of other actions.
func (p *Printer) boardControls(o *report.Outcome) []discordgo.MessageComponent {
	control := controlOf(o.Match.GameRef)
	control.View, control.Controls = o.View.ID, o.View.Controls
	var rows []discordgo.MessageComponent
	if o.View.Controls == match.Buttons {
		rows = append(rows, row(p.arrowButtons(o, control)...))
	}
	if actions := p.actionButtons(o, control); len(actions) > 0 {
		rows = append(rows, row(actions...))
	}
	return rows
}

// arrowButtons keep their ids and stay enabled even when blocked: Discord refuses a click on a
// button that has changed, which would lose the clicks of a player who is ahead of the display.
func (p *Printer) arrowButtons(o *report.Outcome, control Control) []discordgo.Button {
	buttons, finished := make([]discordgo.Button, 0, len(arrows)), o.Match.Finished()
	for _, direction := range engine.Directions() {
		button := control.button(arrowVerbs[direction], p.spokenLabel(o, directionLabels[direction]))
		buttons = append(buttons, disabledIf(finished, withEmoji(Arrow(direction), button)))
	}
	return buttons
}

// spokenLabel gives a button that is only an emoji a word for screen readers.
func (p *Printer) spokenLabel(o *report.Outcome, label Key) string {
	if o.Theme != match.Spoken {
		return ""
	}
	return p.say(label)
}

func (p *Printer) actionButtons(o *report.Outcome, control Control) []discordgo.Button {
	if o.Effect.Asks() {
		return p.answerButtons(o, control)
	}
	var buttons []discordgo.Button
	policy := o.Match.Mode.Policy()
	switch {
	case o.Match.Mode == match.ModePuzzle:
		buttons = p.puzzleButtons(o, control)
	case o.Match.Mode == match.ModeRelay:
		buttons = p.turnButtons(&o.Match)
	case o.Match.Finished():
		buttons = p.afterGameButtons(&o.Match)
	case policy.Aids:
		buttons = append(buttons,
			control.button(VerbUndo, p.say("button.undo")),
			p.forwardButton(o, control),
			control.button(VerbHint, p.say("button.hint")))
	}
	if policy.Restart {
		buttons = append(buttons, control.button(VerbNew, p.say("button.new")))
	}
	return buttons
}

// forwardButton is green while it would play. It stays enabled otherwise, so that a press can say why not.
func (p *Printer) forwardButton(o *report.Outcome, control Control) discordgo.Button {
	button := withEmoji("⏩", control.button(VerbForward, p.spokenLabel(o, "button.forward")))
	if !o.Effect.Asks() && o.Match.Game.Board.ForwardStop() == engine.ForwardReady {
		button.Style = discordgo.SuccessButton
	}
	return button
}

// answerButtons put the harmless answer where the button that asked was. Undo is the first of its row.
// Hint and New come after ⏩, which stays, disabled: the row is then as wide as before, so on a narrow
// screen the harmless answer wraps to the next line whenever they did.
func (p *Printer) answerButtons(o *report.Outcome, control Control) []discordgo.Button {
	confirm := func(verb Verb, label Key) discordgo.Button {
		return styled(discordgo.DangerButton, control.button(verb, p.say(label)))
	}
	forward := disabledIf(true, p.forwardButton(o, control))
	switch o.Effect {
	case report.AsksUndo:
		return []discordgo.Button{control.button(VerbKeep, p.say("button.stay_ranked")), confirm(VerbUndoYes, "button.undo_yes")}
	case report.AsksHint:
		return []discordgo.Button{confirm(VerbHintYes, "button.hint_yes"), forward, control.button(VerbKeep, p.say("button.stay_ranked"))}
	default:
		return []discordgo.Button{confirm(VerbNewYes, "button.new_yes"), forward, control.button(VerbKeep, p.say("button.keep_playing"))}
	}
}

func (p *Printer) afterGameButtons(m *match.Match) []discordgo.Button {
	control := controlOf(m.GameRef)
	var buttons []discordgo.Button
	switch policy := m.Mode.Policy(); {
	case policy.Standings:
		buttons = append(buttons, p.shareButton(m), control.button(VerbStandings, p.say("button.standings")))
	case m.Mode == match.ModeDuel:
		buttons = append(buttons, control.button(VerbResult, p.say("button.result")))
	}
	if solver.CanReview(m.Size()) && m.Game.Moves > 0 {
		buttons = append(buttons, control.button(VerbReview, p.say("button.review")))
	}
	if !m.Mode.Policy().Contest && m.Game.Moves > 0 {
		buttons = append(buttons, control.button(VerbReplay, p.say("button.replay")))
	}
	return buttons
}
