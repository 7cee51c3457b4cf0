package render

import (
	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// Forgotten confirms a deletion.
const Forgotten Notice = "Done. Your games, scores, settings and name are gone from every server."

// ForgetFailed says that a deletion stopped halfway.
const ForgetFailed Notice = "I couldn't finish deleting your data, and some of it may still be stored. Press **Delete** again in a moment."

// AskForget asks before deleting a user's data.
func AskForget(user match.UserID) *Message {
	return ask("Delete everything I hold on you? Your games, scores, streaks, duels and settings go from **every server**, "+
		"and can't be brought back. `/2048 export` gives you a copy first.", Control{Owner: user}, VerbForget, "Delete")
}

func ask(question Notice, control Control, verb Verb, label string) *Message {
	message := question.Message()
	message.Components = []discordgo.MessageComponent{
		row(control.button(VerbCancel, "Cancel"), styled(discordgo.DangerButton, control.button(verb, label))),
	}
	return message
}
