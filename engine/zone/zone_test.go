package zone

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFindReadsWhatPeopleType(t *testing.T) {
	for typed, want := range map[string]string{
		"Europe/Berlin": "Europe/Berlin", " america / los angeles ": "America/Los_Angeles", "new york": "America/New_York", "utc": "UTC",
		"": "", "/": "", "Mars": "", "Europe": "", "erlin": "", "Local": "", "../../etc/passwd": "",
		"Istanbul": "", // both Asia and Europe have it
	} {
		if got, ok := Find(typed); got != want || ok != (want != "") {
			t.Errorf("Find(%q) = %q, %v; want %q", typed, got, ok, want)
		}
	}
}

func TestEveryNameIsFoundAndHasItsRules(t *testing.T) {
	for _, name := range names {
		if found, _ := Find(strings.ToUpper(name)); found != name || Location(name).String() != name {
			t.Errorf("%s is found as %q, with the rules of %s", name, found, Location(name))
		}
	}
}

func TestAnUnknownNameIsUTC(t *testing.T) {
	for _, name := range []string{"", "Local", "Mars/Olympus"} {
		if got := Location(name); got != time.UTC {
			t.Errorf("Location(%q) = %v", name, got)
		}
	}
}

func TestSearchPutsBeginningsFirst(t *testing.T) {
	found := Search("la")
	begins, holds := slices.Index(found, "America/La_Paz"), slices.Index(found, "Africa/Blantyre")
	if begins < 0 || holds < begins || slices.Contains(found, "Europe/Paris") {
		t.Errorf("the order is %v", found)
	}
}
