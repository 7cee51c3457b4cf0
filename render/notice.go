package render

import (
	"math"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// Notice is a short private answer.
type Notice string

// Message makes the notice into a private message, with any rows of controls.
func (n Notice) Message(rows ...discordgo.MessageComponent) *Message {
	return Private(&Message{Content: string(n), Components: rows})
}

// Notice is the message of a key that has no places.
func (p *Printer) Notice(key Key) Notice { return Notice(p.say(key)) }

// BadOption names an option whose value is not one of those offered.
func (p *Printer) BadOption(name string) Notice {
	return Notice(p.fill("notice.bad_option", places{"Option": name}))
}

// Action is an action that has a cooldown, because it is costly or posts in a channel. It is the key
// of the message that says so.
type Action Key

// The actions that have a cooldown.
const (
	ActionHint   Action = "cooldown.hint"
	ActionReview Action = "cooldown.review"
	ActionReplay Action = "cooldown.replay"
	ActionShare  Action = "cooldown.share"
	ActionExport Action = "cooldown.export"
	ActionStats  Action = "cooldown.stats"
	ActionInvite Action = "cooldown.invite"
)

// CooldownFor says why to wait, and how long.
func (p *Printer) CooldownFor(action Action, wait time.Duration) Notice {
	unit, left := Key("cooldown.seconds"), wait.Seconds()
	if wait > time.Minute {
		unit, left = "cooldown.minutes", wait.Minutes()
	}
	return Notice(p.say(Key(action)) + " " + p.count(unit, int(math.Ceil(left)), nil))
}

// Sealed refuses to show a game of an open duel.
func (p *Printer) Sealed(until time.Time) Notice {
	return Notice(p.fill("notice.sealed", when(until)))
}

// PrivateHere explains a board that is private only because of its channel.
func (p *Printer) PrivateHere(allowed []match.ChannelID) Notice {
	return Notice(p.fill("notice.private_here", places{"Channels": channelList(allowed)}))
}

// NotInThisChannel refuses a public post.
func (p *Printer) NotInThisChannel(allowed []match.ChannelID) Notice {
	return Notice(p.fill("notice.not_in_this_channel", places{"Channels": channelList(allowed)}))
}

// NotYours answers a click on somebody else's board, and offers a game.
func (p *Printer) NotYours() *Message {
	return p.Notice("notice.not_yours").Message(row(playButton(p.say("button.play_own"))))
}

func playButton(label string) discordgo.Button {
	return styled(discordgo.PrimaryButton, Control{}.button(VerbPlay, label))
}

// AskForget asks before deleting a user's data.
func (p *Printer) AskForget(user match.UserID) *Message {
	return p.ask(p.say("account.ask_forget"), Control{Owner: user}, VerbForget, p.say("button.delete"))
}

func (p *Printer) ask(question string, control Control, verb Verb, label string) *Message {
	return Notice(question).Message(row(control.button(VerbCancel, p.say("button.cancel")), styled(discordgo.DangerButton, control.button(verb, label))))
}
