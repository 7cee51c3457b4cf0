package render

import (
	"slices"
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

// boardControl is the control of the buttons on a game's message.
func boardControl(o *report.Outcome) Control {
	control := controlOf(o.Match.GameRef)
	control.View, control.Controls = o.View.ID, o.View.Controls
	return control
}

// pad is two rows of keys, with Up over Down and the aids on either side of Up. Keys with only an emoji
// have one width, so they line up. An arrow keeps its id and stays enabled even when it is blocked,
// so that the pad does not flicker and a click that crosses an edit still counts.
func (p *Printer) pad(o *report.Outcome) [][]discordgo.Button {
	control, finished := boardControl(o), o.Match.Finished()
	key := func(verb Verb, emoji string, word Key) discordgo.Button {
		button := disabledIf(finished, withEmoji(emoji, control.button(verb, "")))
		if o.Theme == match.Spoken {
			button.Label = p.say(word)
		}
		return button
	}
	arrow := func(direction engine.Direction) discordgo.Button {
		return styled(discordgo.PrimaryButton, key(arrowVerbs[direction], Arrow(direction), directionLabels[direction]))
	}
	undo, forward := key(VerbUndo, "↩️", "button.undo"), key(VerbForward, "⏩", "button.forward")
	aids := o.Match.Mode.Policy().Aids
	switch {
	case !aids:
		undo, forward = blank(undo), blank(forward)
	case o.Match.Game.Board.ForwardStop() == engine.ForwardReady:
		forward.Style = discordgo.SuccessButton // it stays enabled otherwise, so that a press can say why not
	}
	top, bottom := []discordgo.Button{undo, arrow(engine.Up), forward}, []discordgo.Button{arrow(engine.Left), arrow(engine.Down), arrow(engine.Right)}
	switch {
	case o.View.Controls == match.Reactions:
		top, bottom = []discordgo.Button{undo, forward}, nil
	case o.Theme == match.Spoken && !aids: // a screen reader would read the blanks out
		top = top[1:2]
	}
	return [][]discordgo.Button{top, bottom}
}

// blank makes a key into one that only holds its place.
func blank(key discordgo.Button) discordgo.Button { return disabledIf(true, withEmoji("▪️", key)) }

// actionButtons are the row under the pad of a game that is under way.
func (p *Printer) actionButtons(o *report.Outcome) (buttons []discordgo.Button) {
	control, m := boardControl(o), &o.Match
	// The harmless answer comes first, and is wide enough to cover the button that asked.
	answers := func(keep Key, verb Verb, confirm Key) []discordgo.Button {
		return []discordgo.Button{withEmoji("▶️", control.button(VerbKeep, p.say(keep))), styled(discordgo.DangerButton, control.button(verb, p.say(confirm)))}
	}
	switch o.Effect {
	case report.AsksUndo:
		return answers("button.stay_ranked", VerbUndoYes, "button.undo_yes")
	case report.AsksHint:
		return answers("button.stay_ranked", VerbHintYes, "button.hint_yes")
	case report.AsksNew:
		return answers("button.keep_playing", VerbNewYes, "button.new_yes")
	}
	if m.Mode.Policy().Aids {
		buttons = append(buttons, control.button(VerbHint, p.say("button.hint")))
	}
	if m.Mode == match.ModeSolo {
		buttons = append(buttons, control.button(VerbNew, p.say("button.new")))
	}
	if m.Mode == match.ModeSolo && (m.Won || holdsRecord(o)) {
		buttons = append(buttons, p.shareButton(control))
	}
	return buttons
}

// afterGameButtons are a row to look back on a finished game, and a row of what to do next.
func (p *Printer) afterGameButtons(o *report.Outcome) []discordgo.MessageComponent {
	control, m := boardControl(o), &o.Match
	var next []discordgo.Button
	switch m.Mode {
	case match.ModeSolo:
		next = append(next, styled(discordgo.PrimaryButton, control.button(VerbNew, p.say("button.play_again"))))
	case match.ModeDaily, match.ModeEvent:
		next = append(next, control.button(VerbStandings, p.say("button.standings")))
	case match.ModeDuel:
		next = append(next, control.button(VerbResult, p.say("button.result")))
	}
	if m.Game.Moves > 0 && m.Mode != match.ModeDuel && m.Mode != match.ModeSandbox {
		next = append(next, p.shareButton(control))
	}
	if m.Mode.Policy().Contest { // its last row was the arrows, so Share goes where the blank key was
		slices.Reverse(next)
		return rows(next, p.lookBackButtons(m, control))
	}
	return rows(p.lookBackButtons(m, control), next)
}

// lookBackButtons are Review and Replay, where a finished game has them. A duel's moves stay secret until it closes.
func (p *Printer) lookBackButtons(m *match.Match, control Control) (buttons []discordgo.Button) {
	if m.Game.Moves > 0 && solver.CanReview(m.Size()) {
		buttons = append(buttons, control.button(VerbReview, p.say("button.review")))
	}
	if m.Game.Moves > 0 && m.Mode != match.ModeDuel {
		buttons = append(buttons, control.button(VerbReplay, p.say("button.replay")))
	}
	return buttons
}

func (p *Printer) shareButton(control Control) discordgo.Button {
	return styled(discordgo.SuccessButton, control.button(VerbShare, p.say("button.share")))
}
