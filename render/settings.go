package render

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

var (
	controlsLabels = map[match.Controls]Key{match.Buttons: "settings.buttons", match.Reactions: "settings.reactions"}
	privacyLabels  = map[bool]Key{false: "settings.public", true: "settings.private"}
	themeLabels    = map[match.Theme]Key{match.Tiles: "settings.tiles", match.Text: "settings.text", match.Spoken: "settings.spoken"}
)

// settingOption is one line of a setting's select.
type settingOption struct {
	verb  Verb
	value string
	label Key
	apply func(*match.Settings)
}

var settingOptions = []settingOption{
	{VerbControls, "buttons", "settings.choose_buttons", func(s *match.Settings) { s.Controls = match.Buttons }},
	{VerbControls, "reactions", "settings.choose_reactions", func(s *match.Settings) { s.Controls = match.Reactions }},
	{VerbPrivacy, "public", "settings.choose_public", func(s *match.Settings) { s.Private = false }},
	{VerbPrivacy, "private", "settings.choose_private", func(s *match.Settings) { s.Private = true }},
	{VerbTheme, "tiles", "settings.choose_tiles", func(s *match.Settings) { s.Theme = match.Tiles }},
	{VerbTheme, "text", "settings.choose_text", func(s *match.Settings) { s.Theme = match.Text }},
	{VerbTheme, "spoken", "settings.choose_spoken", func(s *match.Settings) { s.Theme = match.Spoken }},
}

// SettingChosen is the change that a choice in one of the selects of [Settings] asks for.
func SettingChosen(verb Verb, values []string) (change func(*match.Settings), offered bool) {
	if verb == VerbLanguage && len(values) == 1 {
		return languageChosen(match.Locale(values[0]))
	}
	for _, option := range settingOptions {
		if option.verb == verb && slices.Equal(values, []string{option.value}) {
			return option.apply, true
		}
	}
	return nil, false
}

// Settings shows a user's settings, each with a select that changes it.
func (p *Printer) Settings(settings match.Settings) *Message {
	return Private(card(&discordgo.MessageEmbed{
		Title:       p.say("settings.title"),
		Description: p.say("settings.intro"),
		Fields: []*discordgo.MessageEmbedField{
			inline(p.say("settings.controls"), p.say(controlsLabels[settings.Controls])),
			inline(p.say("settings.boards"), p.say(privacyLabels[settings.Private])),
			inline(p.say("settings.theme"), p.say(themeLabels[settings.Theme])),
		},
	}, p.settingSelect(VerbControls, settings), p.settingSelect(VerbPrivacy, settings), p.settingSelect(VerbTheme, settings), p.languageSelect(settings.Language)))
}

func (p *Printer) settingSelect(verb Verb, settings match.Settings) discordgo.MessageComponent {
	var menu discordgo.SelectMenu
	for _, option := range settingOptions {
		if option.verb == verb {
			chosen := settings
			option.apply(&chosen)
			menu.Options = append(menu.Options, discordgo.SelectMenuOption{Value: option.value, Label: p.say(option.label), Default: chosen == settings})
		}
	}
	return Control{}.selectRow(verb, menu)
}

// DiscordsLanguage is the value of the choice that overrides no language.
const DiscordsLanguage = "auto"

func languageChosen(locale match.Locale) (change func(*match.Settings), offered bool) {
	if locale == DiscordsLanguage {
		return func(s *match.Settings) { s.Language = "" }, true
	}
	return func(s *match.Settings) { s.Language = locale }, For(locale).locale == locale
}

func (p *Printer) languageSelect(chosen match.Locale) discordgo.MessageComponent {
	// The globe lets a player find the way back from a language that they cannot read.
	globe := &discordgo.ComponentEmoji{Name: "🌐"}
	options := []discordgo.SelectMenuOption{{Value: DiscordsLanguage, Label: p.say("settings.choose_auto"), Emoji: globe, Default: chosen == ""}}
	for _, other := range Languages() {
		options = append(options, discordgo.SelectMenuOption{Value: string(other.locale), Label: other.LanguageName(), Emoji: globe, Default: chosen == other.locale})
	}
	return Control{}.selectRow(VerbLanguage, discordgo.SelectMenu{Options: options})
}
