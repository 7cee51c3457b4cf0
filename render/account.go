package render

import (
	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// AskForget asks before deleting a user's data.
func (p *Printer) AskForget(user match.UserID) *Message {
	return p.ask(p.say("account.ask_forget"), Control{Owner: user}, VerbForget, p.say("button.delete"))
}

func (p *Printer) ask(question string, control Control, verb Verb, label string) *Message {
	message := Notice(question).Message()
	message.Components = []discordgo.MessageComponent{
		row(control.button(VerbCancel, p.say("button.cancel")), styled(discordgo.DangerButton, control.button(verb, label))),
	}
	return message
}
