package zone

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	maxSuggestions = 3
	// A misspelling has at most one wrong letter in this many.
	lettersPerTypo = 4
)

// Search completes what is being typed. It lists what the text may mean, then the zones in which a
// part begins with it, then those that contain it, and failing all that the nearest guesses.
// Each is a [Label] that [Find] accepts.
func Search(typed string) []string {
	wanted := normalize(typed)
	found := slices.Clone(lookUp(typed).names)
	var containing []string
	for i, label := range normalizedLabels() {
		if strings.Contains("/"+label, "/"+wanted) {
			found = append(found, names[i])
		} else if strings.Contains(label, wanted) {
			containing = append(containing, names[i])
		}
	}
	if found = append(found, containing...); len(found) == 0 {
		found = guess(typed)
	}
	return distinctLabels(found)
}

// Suggest offers up to three zones for a text that [Find] refused, the likeliest first, or none if
// nothing comes close. Each is a [Label] that Find accepts.
func Suggest(typed string) []string {
	found := distinctLabels(lookUp(typed).names)
	if len(found) == 0 && normalize(typed) != "" {
		found = Search(typed)
	}
	return found[:min(len(found), maxSuggestions)]
}

// normalizedLabels is in the order of names.
var normalizedLabels = sync.OnceValue(func() (labels []string) {
	for _, name := range names {
		labels = append(labels, normalize(Label(name)))
	}
	return labels
})

func distinctLabels(found []string) (labels []string) {
	for _, name := range found {
		if label := Label(name); !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return labels
}

var (
	partSeparator = regexp.MustCompile(`[/,()]`)
	// brokenOffset lacks its sign, or has minutes that no zone has.
	brokenOffset = regexp.MustCompile(`^(?:utc|gmt)?([+-]?)(\d\d?)`)
)

// guess tries the parts of a text such as "Berlin, Germany" or "Europe/Munich", then its words, then
// a broken offset, and last a misspelling.
func guess(typed string) (found []string) {
	parts := partSeparator.Split(typed, -1)
	slices.Reverse(parts) // the city comes last in "America/Seattle" and in "(UTC+01:00) Paris"
	for _, pieces := range [][]string{parts, strings.Fields(typed)} {
		for _, piece := range pieces {
			found = append(found, lookUp(piece).names...)
		}
	}
	if m := brokenOffset.FindStringSubmatch(normalize(typed)); m != nil {
		for _, sign := range []string{"+", "-"} {
			if m[1] == "" || m[1] == sign {
				found = append(found, lookUp(sign+m[2]).names...)
			}
		}
	}
	if len(found) > 0 {
		return found
	}
	return nearest(normalize(parts[0]))
}

// nearest lists what the closest spellings mean.
func nearest(wanted string) (found []string) {
	fewest := len(wanted) / lettersPerTypo
	for _, key := range slices.Sorted(maps.Keys(meanings())) {
		if len(wanted) > 2*len(key) {
			continue // it cannot be close, and a long text would be slow
		}
		if typos := editDistance(wanted, key); typos < fewest {
			fewest, found = typos, slices.Clone(meanings()[key].names)
		} else if typos == fewest {
			found = append(found, meanings()[key].names...)
		}
	}
	return found
}

// editDistance is the Levenshtein distance in bytes.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
