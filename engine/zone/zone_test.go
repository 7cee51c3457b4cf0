package zone

import (
	"path"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFindReadsWhatPeopleType(t *testing.T) {
	for typed, want := range map[string]string{
		"Europe/Berlin": "Europe/Berlin", " america / los angeles ": "America/Los_Angeles", "new york": "America/New_York", "utc": "UTC",
		"": "", "/": "", "Mars": "", "Europe": "", "erlin": "", "Local": "", "../../etc/passwd": "",
		"São Paulo": "America/Sao_Paulo", "Zürich": "Europe/Zurich", "İSTANBUL": "Europe/Istanbul", "ıstanbul": "Europe/Istanbul",
		"Buenos Aires": "America/Buenos_Aires", "Port au Prince": "America/Port-au-Prince", "St. John’s": "America/St_Johns",
		"Moscow time": "Europe/Moscow", "Pacific Standard Time": "America/Los_Angeles", "`Europe/Paris`": "Europe/Paris", "서울": "Asia/Seoul",
		"GMT+1": "Etc/GMT-1", "GMT-0": "UTC", "Etc/GMT+1": "Etc/GMT+1",
	} {
		if got, ok := Find(typed); got != want || ok != (want != "") {
			t.Errorf("Find(%q) = %q, %v; want %q", typed, got, ok, want)
		}
	}
}

// offsets are a zone's hours ahead of UTC in January and in July.
func offsets(name string) (hours [2]float64) {
	for i, month := range []time.Month{time.January, time.July} {
		_, seconds := time.Date(2025, month, 15, 12, 0, 0, 0, Location(name)).Zone()
		hours[i] = float64(seconds) / 3600
	}
	return hours
}

func TestAZoneMeansWhatPeopleMeantAllYear(t *testing.T) {
	for want, texts := range map[[2]float64][]string{
		{0, 0}:       {"GMT", "UTC+0", "-00:00", "+0000", "Z"},
		{1, 1}:       {"GMT+1", "utc + 1", "+1", "+01:00", "+0100", "UTC+01", "(GMT+1)", "UTC+1h", "ＵＴＣ＋１", "+1.0"},
		{2, 2}:       {"UTC+2"},
		{10, 10}:     {"UTC+10", "+1000", "GMT+10:00"},
		{14, 14}:     {"UTC+14"},
		{-3, -3}:     {"gmt-3", "UTC−3", "GMT –03:00", "Buenos Aires", "BRT"},
		{-12, -12}:   {"UTC-12"},
		{5.5, 5.5}:   {"UTC+5:30", "+0530", "+530", "GMT+5.5", "gmt+5,5", "UTC+5.30", "UTC+5.50", "India", "Calcutta"},
		{5.75, 5.75}: {"UTC+5:45", "+5.75"},
		{-5, -4}:     {"EST", "edt", "E.S.T.", "Eastern Time", "US/Eastern", "EST5EDT"},
		{-8, -7}:     {"PST", "PDT", "Pacific"},
		{1, 2}:       {"CET", "CEST", "Central European Summer Time", "Poland"},
		{0, 1}:       {"UK", "GB", "British Summer Time"},
	} {
		for _, typed := range texts {
			if name, ok := Find(typed); !ok || offsets(name) != want {
				t.Errorf("Find(%q) = %q, %v, with the offsets %v; want %v", typed, name, ok, offsets(name), want)
			}
		}
	}
}

func TestEveryOffsetIsExactOrRefused(t *testing.T) {
	accepted := 0
	for minutes := -15 * 60; minutes <= 15*60; minutes += 15 {
		typed := time.Unix(0, 0).In(time.FixedZone("", 60*minutes)).Format("GMT-07:00")
		name, ok := Find(typed)
		if !ok {
			continue
		}
		accepted++
		if hours := float64(minutes) / 60; offsets(name) != [2]float64{hours, hours} {
			t.Errorf("%s is %s, with the offsets %v", typed, name, offsets(name))
		}
	}
	if want := 27 + 8; accepted != want {
		t.Errorf("%d offsets are accepted; want the hours from -12 to +14 and eight others", accepted)
	}
}

func TestARefusalComesWithSuggestions(t *testing.T) {
	for typed, want := range map[string]string{
		"IST": "Asia/Kolkata Europe/Dublin Asia/Jerusalem", "bst": "Europe/London Asia/Dhaka", "MST": "America/Denver America/Phoenix",
		"CST": "America/Chicago America/Mexico_City Asia/Shanghai", "San Juan": "America/Puerto_Rico America/Argentina/San_Juan",
		"UTC-3:30": "America/St_Johns", "UTC+1:20": "UTC+1", "GMT2": "UTC+2 UTC-2", "Berln": "Europe/Berlin", "Europe/Berln": "Europe/Berlin",
		"Berlin, Germany": "Europe/Berlin", "Europe/Munich": "Europe/Berlin", "(UTC+01:00) Paris": "Europe/Paris UTC+1",
		"Ho Chi": "Asia/Ho_Chi_Minh", "": "", "Olympus Mons": "", strings.Repeat("x", 6000): "",
	} {
		if name, ok := Find(typed); ok {
			t.Errorf("Find(%q) = %q", typed, name)
		}
		if got := strings.Join(Suggest(typed), " "); got != want {
			t.Errorf("Suggest(%q) = %q; want %q", typed, got, want)
		}
	}
}

func TestEveryNameKeepsItsRulesAndHasATrueLabel(t *testing.T) {
	for _, name := range names {
		if Location(name).String() != name {
			t.Errorf("%s has the rules of %s", name, Location(name))
		}
		label := Label(name)
		found, ok := Find(strings.ToUpper(label))
		if !ok || offsets(found) != offsets(name) || Label(found) != label {
			t.Errorf("%s is shown as %s, which is found as %q", name, label, found)
		}
	}
	if got := Label("Etc/GMT-1"); got != "UTC+1" {
		t.Errorf("Etc/GMT-1 is shown as %s", got)
	}
}

func TestACityWithTwoMeaningsIsAnAlias(t *testing.T) {
	for _, name := range names {
		city := path.Base(Label(name))
		found, ok := Find(city)
		if ok && offsets(found) != offsets(name) && !strings.Contains(aliasList, " "+city+" = ") {
			t.Errorf("%s is found as %s, whose rules differ from those of %s", city, found, name)
		}
	}
}

func TestEveryAliasNamesZones(t *testing.T) {
	for key, m := range meanings() {
		if len(m.names) == 0 || m.certain && len(m.names) > 1 {
			t.Errorf("%q means %v", key, m)
		}
		for _, name := range m.names {
			if !slices.Contains(names, name) {
				t.Errorf("%q means %q, which is no zone", key, name)
			}
		}
	}
}

func TestSearchLeadsWithWhatFindWouldChoose(t *testing.T) {
	for typed, want := range map[string]string{"GMT+1": "UTC+1", "gmt-3": "UTC-3", "est": "America/New_York", "são p": "America/Sao_Paulo", "ist": "Asia/Kolkata"} {
		if found := Search(typed); len(found) == 0 || found[0] != want {
			t.Errorf("Search(%q) = %v; want %s first", typed, found, want)
		}
	}
	for _, label := range Search("") {
		if _, ok := Find(label); !ok || strings.Contains(label, "GMT+") || strings.Contains(label, "GMT-") {
			t.Errorf("%s is offered", label)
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
