package render

import (
	"strings"

	"twenty48/engine/match"
)

// BlocklistFull refuses one more block.
func (p *Printer) BlocklistFull() Notice {
	return Notice(p.fill("moderation.full", places{"Number": p.number(match.MaxBlocked)}))
}

func moderationControl(admin match.PlayerID, target match.UserID) Control {
	return Control{Server: admin.Scope.Server, Owner: admin.User, Player: target}
}

// NoticeAbout is the message of a key that has a place for a player's name.
func (p *Printer) NoticeAbout(key Key, name string) Notice {
	return Notice(p.fill(key, places{"Name": p.escapedName(name)}))
}

// AskRemove asks before removing a player's scores.
func (p *Printer) AskRemove(admin match.PlayerID, target match.UserID, name string) *Message {
	return p.ask(string(p.NoticeAbout("moderation.ask_remove", name)), moderationControl(admin, target), VerbRemove, p.say("button.remove"))
}

// AskBlock asks before blocking a player.
func (p *Printer) AskBlock(admin match.PlayerID, target match.UserID, name string) *Message {
	return p.ask(string(p.NoticeAbout("moderation.ask_block", name)), moderationControl(admin, target), VerbBlock, p.say("button.block"))
}

// Unblocked confirms that a player is not blocked, whether or not they were.
func (p *Printer) Unblocked(name string, wasBlocked bool) Notice {
	if !wasBlocked {
		return p.NoticeAbout("moderation.not_blocked", name)
	}
	return p.NoticeAbout("moderation.unblocked", name)
}

// NameAsked reads the player's name back off the message of [AskRemove] or [AskBlock], since a
// custom id has no room for it.
func NameAsked(question string) string {
	_, rest, _ := strings.Cut(question, "**")
	var name strings.Builder
	for escaped := false; rest != "" && (escaped || rest[0] != '*'); rest = rest[1:] {
		if escaped = !escaped && rest[0] == '\\'; !escaped {
			name.WriteByte(rest[0])
		}
	}
	return name.String()
}
