package throttle

import (
	"time"

	"twenty48/engine/match"
	"twenty48/render"
)

// doubleClickTime covers the second half of a double click. When a board asks a question its
// buttons change, so that half would land on a button that the player never saw.
const doubleClickTime = 500 * time.Millisecond

// question is the last one that a board asked, such as "Start over?".
type question struct {
	open    bool
	changed time.Time // when it opened or closed
}

// NoteQuestion records that a board has begun to show a question.
func (l *Limits) NoteQuestion(view match.ViewID) {
	if l.perSecond > 0 {
		l.questions.Add(view, question{open: true, changed: l.now()})
	}
}

// AllowPress returns false for a press on a board that is probably the second half of a double click:
// any press just after a question opened, and any but an arrow just after it closed. Waited is the
// time since the press arrived. An allowed press closes the question.
func (l *Limits) AllowPress(view match.ViewID, verb render.Verb, waited time.Duration) bool {
	if l.perSecond == 0 {
		return true
	}
	last, asked := l.questions.Peek(view)
	if asked && l.now().Sub(last.changed)-waited < doubleClickTime && (last.open || !verb.IsArrow()) {
		return false
	}
	if last.open || verb.IsAnswer() {
		l.questions.Add(view, question{changed: l.now()})
	}
	return true
}
