package render

import (
	"math"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// Notice is a short private answer.
type Notice string

// Message makes the notice into a private message.
func (n Notice) Message() *Message { return Private(&Message{Content: string(n)}) }

// Notice is the message of a key that has no places.
func (p *Printer) Notice(key Key) Notice { return Notice(p.say(key)) }

// BadOption names an option whose value is not one of those offered.
func (p *Printer) BadOption(name string) Notice {
	return Notice(p.fill("notice.bad_option", places{"Option": name}))
}

// Cooldown says how long to wait.
func (p *Printer) Cooldown(wait time.Duration) Notice {
	if wait > time.Minute {
		return Notice(p.count("cooldown.minutes", int(math.Ceil(wait.Minutes())), nil))
	}
	return Notice(p.count("cooldown.seconds", int(math.Ceil(wait.Seconds())), nil))
}

// Action is an action that has a cooldown, because it is costly or posts in a channel.
type Action string

// The actions that have a cooldown.
const (
	ActionHint   Action = "hint"
	ActionReview Action = "review"
	ActionReplay Action = "replay"
	ActionShare  Action = "share"
	ActionExport Action = "export"
	ActionStats  Action = "stats"
	ActionInvite Action = "invite"
)

var cooldownReasons = map[Action]Key{
	ActionHint:   "cooldown.hint",
	ActionReview: "cooldown.review",
	ActionReplay: "cooldown.replay",
	ActionShare:  "cooldown.share",
	ActionExport: "cooldown.export",
	ActionStats:  "cooldown.stats",
	ActionInvite: "cooldown.invite",
}

// CooldownFor says why to wait, and how long.
func (p *Printer) CooldownFor(action Action, wait time.Duration) Notice {
	return p.Notice(cooldownReasons[action]) + " " + p.Cooldown(wait)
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
	message := Notice(p.say("notice.not_yours")).Message()
	message.Components = []discordgo.MessageComponent{row(playButton(p.say("button.play_own")))}
	return message
}

func playButton(label string) discordgo.Button {
	return styled(discordgo.PrimaryButton, Control{}.button(VerbPlay, label))
}
