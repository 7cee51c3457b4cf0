package render

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/bwmarrin/discordgo"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"twenty48/engine/match"
)

//go:embed languages/*.toml
var catalogues embed.FS

// Key names a message in the catalogues, as "group.name".
type Key string

// places are the values for a message's named places.
type places map[string]string

// Printer makes messages in one language, with the numbers of one of Discord's locales.
type Printer struct {
	locale    match.Locale
	localizer *i18n.Localizer
	fixed     map[Key]string // every click needs a dozen of these, and the library is slow to find one
	numbers   *message.Printer
}

// printerSet is every printer. Its languages are the first of each catalogue.
type printerSet struct {
	languages []*Printer
	byLocale  map[match.Locale]*Printer
}

var printers = sync.OnceValue(func() printerSet {
	all := printerSet{byLocale: map[match.Locale]*Printer{}}
	paths, _ := fs.Glob(catalogues, "languages/*.toml") // the pattern is sound
	for _, path := range paths {
		read, err := readCatalogue(catalogues, path)
		if err != nil {
			panic(err) // the file is built in, so any test finds this
		}
		all.languages = append(all.languages, read[0])
		for _, p := range read {
			all.byLocale[p.locale] = p
		}
	}
	return all
})

// readCatalogue makes a printer for each locale that a catalogue serves.
func readCatalogue(files fs.FS, path string) ([]*Printer, error) {
	bundle := i18n.NewBundle(language.Und)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	file, err := bundle.LoadMessageFileFS(files, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	localizer, fixed := i18n.NewLocalizer(bundle, file.Tag.String()), map[Key]string{}
	for _, m := range file.Messages {
		fixed[Key(m.ID)] = m.Other
	}
	var read []*Printer
	for locale := range strings.FieldsSeq(fixed["language.locales"]) {
		read = append(read, &Printer{match.Locale(locale), localizer, fixed, message.NewPrinter(language.Make(locale))})
	}
	if len(read) == 0 {
		return nil, fmt.Errorf("%s names no locale", path)
	}
	return read, nil
}

// For is the printer of the first of these locales that has one, or else [English].
func For(locales ...match.Locale) *Printer {
	for _, locale := range locales {
		if p, ok := printers().byLocale[locale]; ok {
			return p
		}
	}
	return English()
}

// English is the printer of the language that the others are translated from.
func English() *Printer { return printers().byLocale["en-US"] }

// Languages is one printer for each catalogue.
func Languages() []*Printer { return printers().languages }

// Locale is the one that [For] finds this printer by.
func (p *Printer) Locale() match.Locale { return p.locale }

// LanguageName is what the language calls itself.
func (p *Printer) LanguageName() string { return p.say("language.name") }

// Foreign is a locale if it is shown in another language than English, and else empty. Only such a
// one is worth storing.
func Foreign(locale match.Locale) match.Locale {
	if For(locale).localizer == English().localizer {
		return ""
	}
	return locale
}

// Translations is a message that has no places in English and in every other locale, as a command wants it.
func Translations(key Key) (english string, others map[discordgo.Locale]string) {
	others = map[discordgo.Locale]string{}
	for locale, p := range printers().byLocale {
		if Foreign(locale) != "" {
			others[discordgo.Locale(locale)] = p.say(key)
		}
	}
	return English().say(key), others
}

// say is a message that has no places.
func (p *Printer) say(key Key) string { return p.fixed[key] }

// fill is a message with its places filled in.
func (p *Printer) fill(key Key, values places) string {
	return p.localize(&i18n.LocalizeConfig{MessageID: string(key), TemplateData: values})
}

// count is fill in the plural form for n, which goes in the place Count.
func (p *Printer) count(key Key, n int, values places) string {
	all := places{"Count": p.number(n)}
	maps.Copy(all, values)
	return p.localize(&i18n.LocalizeConfig{MessageID: string(key), TemplateData: all, PluralCount: n})
}

func (p *Printer) localize(config *i18n.LocalizeConfig) string {
	text, _ := p.localizer.Localize(config) // the tests hold every catalogue to be complete
	return text
}
