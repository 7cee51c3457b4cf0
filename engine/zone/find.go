package zone

import (
	"cmp"
	_ "embed"
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed aliases.txt
var aliasList string

// meaning is what a text may stand for.
type meaning struct {
	names   []string
	certain bool // there is one name, and it needs no confirming
}

// Find gives the IANA name to store for a zone as people type it: a name, a city, an abbreviation
// such as "PST", or an offset such as "GMT+1", which is ahead of UTC. Case, accents and spacing do
// not matter. It refuses what is unknown or ambiguous; see [Suggest].
func Find(typed string) (name string, ok bool) {
	if m := lookUp(typed); m.certain {
		return m.names[0], true
	}
	return "", false
}

var timeSuffix = regexp.MustCompile(`(standard|daylight|summer)?time(zone)?$`)

func lookUp(typed string) meaning {
	key := normalize(typed)
	if m, ok := meanings()[key]; ok {
		return m
	}
	return meanings()[timeSuffix.ReplaceAllString(key, "")]
}

// meanings is keyed by normalized text. An alias overrides a name, and a name overrides a city.
var meanings = sync.OnceValue(func() map[string]meaning {
	all := map[string]meaning{}
	for _, name := range names {
		// Two zones with one city have the same rules, or else the city is among the aliases.
		all[normalize(path.Base(Label(name)))] = meaning{[]string{name}, true}
	}
	for _, name := range names {
		all[normalize(name)] = meaning{[]string{name}, true}
	}
	all["utc"] = meaning{[]string{"UTC"}, true} // "GMT+0" normalizes to it as well
	for line := range strings.Lines(aliasList) {
		if i := strings.IndexAny(line, "=?"); i >= 0 && line[0] != '#' {
			for alias := range strings.SplitSeq(line[:i], ",") {
				all[normalize(alias)] = meaning{strings.Fields(line[i+1:]), line[i] == '='}
			}
		}
	}
	return all
})

// offset matches a sign, hours, and then minutes ("+5:30", "+0530") or a decimal fraction ("+5.5").
var offset = regexp.MustCompile(`^(?:utc|gmt)?([+-])0?(\d\d??)(?:[:.,h]?(\d\d)(?::00)?|[.,]([05]))?h?$`)

// fractionMinutes converts what can only be a decimal fraction of an hour.
var fractionMinutes = map[string]string{"0": "00", "5": "30", "50": "30", "75": "45"}

// normalize removes what people type differently: case, accents, spaces and punctuation. It writes
// an offset as "utc+5:30".
func normalize(text string) string {
	text = strings.Map(plainRune, norm.NFKD.String(text))
	if m := offset.FindStringSubmatch(text); m != nil {
		sign, hours, minutes := m[1], m[2], cmp.Or(fractionMinutes[m[3]+m[4]], m[3], "00")
		return strings.TrimSuffix(strings.TrimSuffix("utc"+sign+hours+":"+minutes, ":00"), sign+"0")
	}
	if strings.ContainsAny(text, "0123456789") {
		return text // its punctuation may be a sign or a decimal point
	}
	return punctuation.Replace(text)
}

var punctuation = strings.NewReplacer("-", "", ".", "", ",", "", ":", "")

// plainRune keeps letters in lower case, digits, and the punctuation of names and offsets.
func plainRune(r rune) rune {
	switch {
	case unicode.Is(unicode.Dash, r):
		return '-'
	case unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("/+:.,", r):
		return unicode.ToLower(unicode.ToUpper(r)) // by way of upper case, for Turkish ı
	default:
		return -1
	}
}
