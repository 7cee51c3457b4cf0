// Package zone reads time zones as people type them, and gives their IANA names and rules. It
// embeds the rules, so that a host needs none.
package zone

import (
	_ "embed"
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

// locations loads each zone only once, since loading parses its rules.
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

// Label is how a stored name is shown to people. It is the name itself, unless that would mislead:
// "Etc/GMT-1" is an hour ahead of UTC and is shown as "UTC+1", and "EST" has no summer time and is
// shown as "UTC-5". [Find] reads a label as a zone with the same rules.
func Label(name string) string {
	switch name {
	case "", "Etc/GMT+0", "Etc/GMT-0", "GMT+0", "GMT-0":
		return "UTC"
	case "EST":
		return "UTC-5"
	case "MST":
		return "UTC-7"
	}
	return offsetLabels.Replace(name)
}

var offsetLabels = strings.NewReplacer("Etc/GMT-", "UTC+", "Etc/GMT+", "UTC-")
