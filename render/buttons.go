package render

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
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

func arrowWord(direction engine.Direction) string {
	return Arrow(direction) + " " + capitalized(direction.String())
}

// boardControls are the arrows and at most one row of other actions.
func boardControls(o *match.Outcome) []discordgo.MessageComponent {
	control := controlOf(o.Match.Ref)
	control.View, control.Controls = o.View.ID, o.View.Controls
	var rows []discordgo.MessageComponent
	if o.View.Controls == match.Buttons {
		rows = append(rows, row(arrowButtons(o, control)...))
	}
	if actions := actionButtons(o, control); len(actions) > 0 {
		rows = append(rows, row(actions...))
	}
	return rows
}

// arrowButtons keep their ids and stay enabled even when blocked: Discord refuses a click on a
// button that has changed, which would lose the clicks of a player who is ahead of the display.
func arrowButtons(o *match.Outcome, control Control) []discordgo.Button {
	buttons, finished := make([]discordgo.Button, 0, len(arrows)), o.Match.Finished()
	for _, direction := range engine.Directions() {
		button := control.button(arrowVerbs[direction], spokenLabel(o, capitalized(direction.String())))
		buttons = append(buttons, disabledIf(finished, withEmoji(Arrow(direction), button)))
	}
	return buttons
}

// spokenLabel gives a button that is only an emoji a word for screen readers.
func spokenLabel(o *match.Outcome, label string) string {
	if o.Theme != match.Spoken {
		return ""
	}
	return label
}

func actionButtons(o *match.Outcome, control Control) []discordgo.Button {
	confirm := func(verb Verb, label string) discordgo.Button {
		return styled(discordgo.DangerButton, control.button(verb, label))
	}
	switch o.Effect {
	case match.AsksUndo:
		return []discordgo.Button{control.button(VerbKeep, "Stay ranked"), confirm(VerbUndoYes, "Yes, undo")}
	case match.AsksHint:
		return []discordgo.Button{confirm(VerbHintYes, "Yes, hint"), control.button(VerbKeep, "Stay ranked")}
	case match.AsksNew:
		return []discordgo.Button{confirm(VerbNewYes, "Start over"), control.button(VerbKeep, "Keep playing")}
	}

	var buttons []discordgo.Button
	policy := o.Match.Mode.Policy()
	if o.Match.Finished() {
		buttons = afterGameButtons(&o.Match)
	} else if policy.Aids {
		buttons = append(buttons,
			control.button(VerbUndo, "Undo"),
			withEmoji("⏩", control.button(VerbForward, spokenLabel(o, "Fast-forward"))),
			control.button(VerbHint, "Hint"))
	}
	if policy.Restart {
		buttons = append(buttons, control.button(VerbNew, "New"))
	}
	return buttons
}

func afterGameButtons(m *match.Match) []discordgo.Button {
	control := controlOf(m.Ref)
	var buttons []discordgo.Button
	switch m.Mode.Policy().Ranking {
	case match.DailyStandings, match.EventStandings:
		buttons = append(buttons, shareButton(m), control.button(VerbStandings, "Standings"))
	case match.DuelResult:
		buttons = append(buttons, control.button(VerbResult, "Result"))
	}
	if solver.CanReview(m.Size()) && m.Game.Moves > 0 {
		buttons = append(buttons, control.button(VerbReview, "Review"))
	}
	if !m.Mode.Policy().Contest && m.Game.Moves > 0 {
		buttons = append(buttons, control.button(VerbReplay, "Replay"))
	}
	return buttons
}
