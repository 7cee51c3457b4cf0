package simulator

import (
	"strings"
	"testing"

	"twenty48/engine/expect"
)

func TestCommandsAreShownInTheUsersLanguage(t *testing.T) {
	r := newRig(t, Config{})
	r.call("PUT", r.app("/commands"), `[{"name":"top","description":"Best","description_localizations":{"es-ES":"Mejores"},"options":[
		{"type":3,"name":"period","description":"When","description_localizations":{"es-ES":"Cuándo","es-419":"Periodo"},
		 "choices":[{"name":"Week","name_localizations":{"es-ES":"Semana"},"value":"w"}]}]}]`).is(200, 0)
	expect.Equal(t, "listed unasked", strings.Contains(r.call("GET", r.app("/commands"), "").body, "Semana"), false)
	expect.Contains(t, r.call("GET", r.app("/commands?with_localizations=true"), "").body, "Mejores", "Cuándo", "Semana")

	for locale, want := range map[Locale]string{"es-ES": "Mejores Cuándo Semana", "es-419": "Mejores Periodo Semana", "ja": "Best When Week"} {
		r.ada.User.SetLocale(locale)
		c := r.ada.Commands()[0]
		expect.Equal(t, "texts in "+string(locale), c.Description+" "+c.Options[0].Description+" "+c.Options[0].Choices[0].Name, want)
	}

	r.ada.User.SetLocale("es-419")
	r.server.SetLocale("de")
	expect.Contains(t, string(must(r.ada.Run("/top period:semana")).payload), `"value":"w"`, `"locale":"es-419"`, `"guild_locale":"de"`)
}
