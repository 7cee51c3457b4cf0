package match_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"twenty48/engine/match"
	"twenty48/engine/zone"
)

// awkwardZones span the globe, and change their clocks at midnight or by odd amounts.
var awkwardZones = []string{
	"UTC", "Pacific/Kiritimati", "Etc/GMT+12", "Pacific/Pago_Pago", "Pacific/Chatham", "America/Havana", "America/Santiago",
	"Asia/Beirut", "Africa/Cairo", "America/Nuuk", "Australia/Lord_Howe", "Asia/Kathmandu", "America/Los_Angeles", "Antarctica/Troll",
}

func TestADayBeginsWhenTheZonesDateChanges(t *testing.T) {
	for _, name := range zone.Search("") {
		calendar, location := match.Calendar{Zone: name}, zone.Location(name)
		date := func(at time.Time) string { return at.In(location).Format(time.DateOnly) }
		for d := wednesday; d < wednesday+366; d++ {
			start := calendar.Start(d)
			before := start.Add(-time.Millisecond)
			if date(start) != d.String() || date(before) != (d-1).String() || calendar.Day(start) != d || calendar.Day(before) != d-1 {
				t.Fatalf("in %s, %s begins at %s", name, d, start.In(location))
			}
		}
	}
}

// An admin changes the zone at random moments, for a year. A player enters the daily at every step.
func TestNoChangeOfZoneRepeatsOrSkipsADay(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		var server match.Server
		var player match.Player
		last, began, moved := match.Contest{Day: wednesday - 1, Closes: wednesday.Start()}, time.Time{}, noon
		for now := noon; now.Before(noon.Add(366 * day)); now = now.Add(time.Duration(1+random.IntN(11*60)) * time.Minute) {
			if random.IntN(int(1+seed)) == 0 {
				server.Calendar.SetZone(awkwardZones[random.IntN(len(awkwardZones))], now)
				moved = now
			}
			today, _ := server.Contest(match.ModeDaily, now)
			_, tried := player.Latest(today.Includes)
			switch open := !last.Closed(now); {
			case open && (today != last || !tried):
				t.Fatalf("seed %d, %s: %+v gave way to %+v, and tried is %v", seed, now, last, today, tried)
			case open:
				continue
			case today.Day != last.Day+1 || tried || today.Closed(now):
				t.Fatalf("seed %d, %s: %+v follows %+v, and tried is %v", seed, now, today, last, tried)
			case last.Closes.Sub(began) < 12*time.Hour:
				t.Fatalf("seed %d: %s lasted %s", seed, last.Day, last.Closes.Sub(began))
			case now.Sub(moved) > 5*day && today.Day.String() != now.In(zone.Location(server.Calendar.Zone)).Format(time.DateOnly):
				t.Fatalf("seed %d, %s: it is %s in %s", seed, now, today.Day, server.Calendar.Zone)
			}
			m := deal(t, match.GameID(today.Day), match.ModeDaily, now, today.Closes)
			server.SetDay(m)
			playOn(t, &player, m, today.Day, 1)
			player.Prune(now)
			if got := player.Streak.Current(today.Day); got != int(today.Day-wednesday)+1 {
				t.Fatalf("seed %d: the streak on %s is %d", seed, today.Day, got)
			}
			if !kept(today.Day.Leaderboard(), now) || !kept(server.Leaderboard(match.ThisWeek, 4, now), now) || !kept(server.Leaderboard(match.LastWeek, 4, now), now) {
				t.Fatalf("seed %d, %s: a table of %s is not among the kept", seed, now, today.Day)
			}
			last, began = today, last.Closes
		}
	}
}
