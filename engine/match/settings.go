package match

// Theme is how a board is shown. Its number is stored.
type Theme uint8

// The themes.
const (
	Tiles Theme = iota
	Text
	Spoken
)

// Valid reports whether this release knows the theme.
func (t Theme) Valid() bool { return t <= Spoken }

// Settings are a user's choices, the same in every scope. The zero value is the default.
type Settings struct {
	Controls Controls
	Private  bool
	Theme    Theme
	Language Locale // overrides the user's language in Discord
}

// Locale is a language as Discord names it, such as "pt-BR". It is empty where none is known or chosen.
type Locale string
