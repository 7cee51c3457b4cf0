package bot

import (
	"time"

	"twenty48/engine/match"
	"twenty48/render"
)

// doubleClickTime covers the second half of a double click, which lands on whatever button has
// taken the place of the first.
const doubleClickTime = 500 * time.Millisecond

// question is the last one that a board asked.
type question struct {
	open    bool
	changed time.Time // when it appeared or closed
}

func (l *limits) noteQuestion(view match.ViewID) {
	if l.perSecond > 0 {
		l.questions.Add(view, question{open: true, changed: l.now()})
	}
}

// takesPress reports whether a press on a board was meant. Right after a question appears none is,
// and right after it closes only an arrow. A press that is taken closes the question.
func (l *limits) takesPress(control render.Control, waited time.Duration) bool {
	if l.perSecond == 0 {
		return true
	}
	last, asked := l.questions.Peek(control.View)
	if asked && l.now().Sub(last.changed)-waited < doubleClickTime && (last.open || !control.Verb.IsArrow()) {
		return false
	}
	if last.open || control.Verb.IsAnswer() {
		l.questions.Add(control.View, question{changed: l.now()})
	}
	return true
}
