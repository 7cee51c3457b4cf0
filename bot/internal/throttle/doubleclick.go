package throttle

import (
	"hash/maphash"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/render"
)

// doubleClickTime is the longest gap between the halves of a double click.
const doubleClickTime = 500 * time.Millisecond

// Click is a press of a button, on any message.
type Click struct {
	User    match.UserID
	ID      match.InputID
	Control render.Control
	Layout  Layout // of the clicked message
}

// handledClick is a user's last click that was not ignored.
type handledClick struct {
	Click
	at time.Time
}

// Layout sums up which buttons a message has. Their colours and labels are no part of it.
type Layout struct {
	customIDs uint64 // a hash
	rows      int
	question  bool // one of them is red
}

var layoutSeed = maphash.MakeSeed()

// LayoutOf reads the layout of a clicked message.
func LayoutOf(message *discordgo.Message) Layout {
	layout := Layout{rows: len(message.Components)}
	for _, component := range message.Components {
		row, _ := component.(*discordgo.ActionsRow)
		if row == nil {
			continue
		}
		for _, component := range row.Components {
			if button, ok := component.(*discordgo.Button); ok {
				layout.customIDs = 31*layout.customIDs + maphash.String(layoutSeed, button.CustomID)
				layout.question = layout.question || button.Style == discordgo.DangerButton
			}
		}
	}
	return layout
}

// NoteClick records a click that has just been handled.
func (l *Limits) NoteClick(click Click) {
	if l.perSecond > 0 {
		l.clicks.Add(click.User, handledClick{click, l.now()})
	}
}

// LastClick is the control that the user pressed last, or the zero Control.
func (l *Limits) LastClick(user match.UserID) render.Control {
	last, _ := l.clicks.Peek(user)
	return last.Control
}

// IsDoubleClick reports whether a click is probably the second half of a double click,
// which its player did not mean. Waited is the time since it arrived.
func (l *Limits) IsDoubleClick(click Click, waited time.Duration) bool {
	last, ok := l.clicks.Peek(click.User)
	if !ok || l.now().Sub(last.at)-waited >= doubleClickTime {
		return false
	}
	verb := click.Control.Verb
	switch {
	case click.Control.View == 0:
		// A button that is for anyone, such as Play, would post its message twice.
		return click.Control == last.Control && click.Control.Owner == 0
	case click.Control.View != last.Control.View:
		// The first half may have posted this board, right under the finger.
		return click.Control.View == match.ViewID(last.ID) && !verb.IsArrow()
	case click.Layout == last.Layout:
		// The board does not show the first half yet, or its buttons have stayed.
		repeatable := verb.IsArrow() || verb == render.VerbUndo || verb == render.VerbForward
		return click.Control == last.Control && !repeatable
	case verb.IsArrow():
		// Arrows keep their place unless a row comes or goes. One would also dismiss a question unread.
		return click.Layout.rows != last.Layout.rows || click.Layout.question
	default:
		return true
	}
}
