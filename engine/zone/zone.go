// Package zone knows the IANA time zones. It embeds their rules, so that a host needs none.
package zone

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // for a host that has no rules of its own
)

// The standard library embeds the rules, but cannot list their names.
//
//go:generate sh -c "unzip -Z1 $DOLLAR(go env GOROOT)/lib/time/zoneinfo.zip | grep -v '^Factory$DOLLAR' | LC_ALL=C sort >names.txt"
//go:embed names.txt
var nameList string

var names = strings.Fields(nameList)

// spelling is a name without what people type differently.
func spelling(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(name, "/", " / ")), "_"))
}

// Find reads a zone's name in any case, with spaces for underscores, or as its city alone if only
// one zone has that.
func Find(typed string) (name string, ok bool) {
	wanted := spelling(typed)
	if i := slices.IndexFunc(names, func(name string) bool { return spelling(name) == wanted }); i >= 0 {
		return names[i], true
	}
	byCity := filter(func(name string) bool { return strings.HasSuffix(name, "/_"+wanted) })
	if len(byCity) != 1 {
		return "", false
	}
	return byCity[0], true
}

// Search lists the zones whose names hold the text, first those in which a part begins with it.
func Search(typed string) []string {
	wanted := spelling(typed)
	begins := func(name string) bool { return strings.Contains("/_"+name, "/_"+wanted) }
	return append(filter(begins), filter(func(name string) bool { return !begins(name) && strings.Contains(name, wanted) })...)
}

func filter(accept func(spelled string) bool) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !accept(spelling(name)) })
}

// locations holds each zone once loaded, since that parses its rules.
var locations = func() map[string]func() (*time.Location, error) {
	loaders := make(map[string]func() (*time.Location, error), len(names))
	for _, name := range names {
		loaders[name] = sync.OnceValues(func() (*time.Location, error) { return time.LoadLocation(name) })
	}
	return loaders
}()

// Location is the zone of a name that [Find] gave. For any other it is UTC.
func Location(name string) *time.Location {
	if load, known := locations[name]; known {
		if location, err := load(); err == nil {
			return location
		}
	}
	return time.UTC
}
