package simulator

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"
)

// Locale is one of Discord's languages, such as "pt-BR".
type Locale string

// defaultLocale is that of a new user or server.
const defaultLocale Locale = "en-US"

var locales = []Locale{
	"id", "da", "de", "en-GB", "en-US", "es-ES", "es-419", "fr", "hr", "it", "lt", "hu", "nl", "no", "pl", "pt-BR",
	"ro", "fi", "sv-SE", "vi", "tr", "cs", "el", "bg", "ru", "uk", "hi", "th", "zh-CN", "ja", "zh-TW", "ko",
}

// fallbackLocales are tried before a command's default text.
var fallbackLocales = map[Locale]Locale{"en-US": "en-GB", "en-GB": "en-US", "es-419": "es-ES"}

// SetLocale sets the language of the user's client. It may be one that Discord has yet to add.
func (u *User) SetLocale(locale Locale) { u.sim.change(func() { u.locale = locale }) }

// Locale is the language of the user's client.
func (u *User) Locale() Locale {
	u.sim.mu.Lock()
	defer u.sim.mu.Unlock()
	return u.locale
}

// SetLocale sets the server's preferred language.
func (g *Server) SetLocale(locale Locale) { g.sim.change(func() { g.locale = locale }) }

// Locale is the server's preferred language.
func (g *Server) Locale() Locale {
	g.sim.mu.Lock()
	defer g.sim.mu.Unlock()
	return g.locale
}

// Translations are a name or a description in other languages.
type Translations map[Locale]string

func (t Translations) in(locale Locale, text string) string {
	return cmp.Or(t[locale], t[fallbackLocales[locale]], text)
}

// longest is what a text counts toward the size of its command.
func (t Translations) longest(text string) int {
	length := utf8.RuneCountInString(text)
	for _, translation := range t {
		length = max(length, utf8.RuneCountInString(translation))
	}
	return length
}

// check holds a name of a choice or a description, and each translation of it, to Discord's length.
func (t Translations) check(what, text string) *refusal {
	refused := checkLength(what, text, 1, 100)
	for _, locale := range slices.Sorted(maps.Keys(t)) {
		if !slices.Contains(locales, locale) {
			return invalid("%s has the unknown locale %q", what, locale)
		}
		refused = cmp.Or(refused, checkLength(what+" in "+string(locale), t[locale], 1, 100))
	}
	return refused
}

// in is the command as a client in that language shows it, or with its default texts for "".
func (c Command) in(locale Locale) Command {
	if c.Type != slashCommand { // which is typed by its default name here
		c.Name = c.Names.in(locale, c.Name)
	}
	c.Names = nil
	c.Description, c.Descriptions = c.Descriptions.in(locale, c.Description), nil
	c.Options = allIn(locale, c.Options, Option.in)
	return c
}

func (o Option) in(locale Locale) Option {
	o.Description, o.Descriptions = o.Descriptions.in(locale, o.Description), nil
	o.Options, o.Choices = allIn(locale, o.Options, Option.in), allIn(locale, o.Choices, Choice.in)
	return o
}

func (c Choice) in(locale Locale) Choice {
	return Choice{Name: c.Names.in(locale, c.Name), Value: c.Value}
}

func allIn[T any](locale Locale, items []T, in func(T, Locale) T) []T {
	var translated []T
	for _, item := range items {
		translated = append(translated, in(item, locale))
	}
	return translated
}
