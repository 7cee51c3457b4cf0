package render

import (
	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// Forgotten confirms a deletion.
const Forgotten Notice = "Done. Your games, scores, settings and name are gone from every server."

// ForgetFailed says that a deletion stopped halfway.
const ForgetFailed Notice = "I couldn't finish deleting your data, and some of it is still stored. Press **Delete** again in a moment."

var (
	controlsNames = map[match.Controls]string{match.Buttons: "buttons", match.Reactions: "reactions"}
	themeNames    = map[match.Theme]string{match.Tiles: "tiles", match.Text: "text", match.Spoken: "spoken"}
)

// Settings shows a user's settings.
func Settings(settings match.Settings) *Message {
	boards := "public"
	if settings.Private {
		boards = "private"
	}
	return Private(card(&discordgo.MessageEmbed{
		Title:       "Your settings",
		Description: "They hold in every server. Change them with the options of `/2048 settings`.",
		Fields: []*discordgo.MessageEmbedField{
			inline("Controls", controlsNames[settings.Controls]), inline("Boards", boards), inline("Theme", themeNames[settings.Theme]),
		},
	}))
}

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
