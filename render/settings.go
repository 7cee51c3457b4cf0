package render

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

var (
	controlsNames = map[match.Controls]string{match.Buttons: "buttons", match.Reactions: "reactions"}
	themeNames    = map[match.Theme]string{match.Tiles: "tiles", match.Text: "text", match.Spoken: "spoken"}
)

// settingOption is one line of a setting's select.
type settingOption struct {
	verb         Verb
	value, label string
	apply        func(*match.Settings)
}

var settingOptions = []settingOption{
	{VerbControls, "buttons", "Steer with buttons", func(s *match.Settings) { s.Controls = match.Buttons }},
	{VerbControls, "reactions", "Steer with reactions", func(s *match.Settings) { s.Controls = match.Reactions }},
	{VerbPrivacy, "public", "Play in public", func(s *match.Settings) { s.Private = false }},
	{VerbPrivacy, "private", "Play in private", func(s *match.Settings) { s.Private = true }},
	{VerbTheme, "tiles", "Show tiles", func(s *match.Settings) { s.Theme = match.Tiles }},
	{VerbTheme, "text", "Show plain text", func(s *match.Settings) { s.Theme = match.Text }},
	{VerbTheme, "spoken", "Speak to a screen reader", func(s *match.Settings) { s.Theme = match.Spoken }},
}

// SettingChosen is the change that a choice in one of the selects of [Settings] asks for.
func SettingChosen(verb Verb, values []string) (change func(*match.Settings), offered bool) {
	for _, option := range settingOptions {
		if option.verb == verb && slices.Equal(values, []string{option.value}) {
			return option.apply, true
		}
	}
	return nil, false
}

// Settings shows a user's settings, each with a select that changes it.
func Settings(settings match.Settings) *Message {
	boards := "public"
	if settings.Private {
		boards = "private"
	}
	return Private(card(&discordgo.MessageEmbed{
		Title:       "Your settings",
		Description: "They hold in every server. Change them below.",
		Fields: []*discordgo.MessageEmbedField{
			inline("Controls", controlsNames[settings.Controls]), inline("Boards", boards), inline("Theme", themeNames[settings.Theme]),
		},
	}, settingSelect(VerbControls, settings), settingSelect(VerbPrivacy, settings), settingSelect(VerbTheme, settings)))
}

func settingSelect(verb Verb, settings match.Settings) discordgo.MessageComponent {
	menu := discordgo.SelectMenu{MenuType: discordgo.StringSelectMenu, CustomID: Control{Verb: verb}.String()}
	for _, option := range settingOptions {
		if option.verb == verb {
			chosen := settings
			option.apply(&chosen)
			menu.Options = append(menu.Options, discordgo.SelectMenuOption{Value: option.value, Label: option.label, Default: chosen == settings})
		}
	}
	return discordgo.ActionsRow{Components: []discordgo.MessageComponent{menu}}
}
