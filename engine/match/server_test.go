package match_test

import (
	"slices"
	"testing"
	"time"

	"twenty48/engine/expect"
	"twenty48/engine/match"
)

func openEvent(s *match.Server, id match.GameID, at time.Time) error {
	_, err := s.OpenEvent(match.Event{ID: id, Size: 4, Cap: 50, Opens: at, Closes: at.Add(day)})
	return err
}

func TestWhatAGameStillCountsToward(t *testing.T) {
	soon := noon.Add(time.Minute)
	for name, c := range map[string]struct {
		mode   match.Mode
		change func(*match.Server, *match.Player)
		want   match.Status
	}{
		"a reset of its size":     {match.ModeSolo, func(s *match.Server, _ *match.Player) { s.Reset(4, soon) }, match.Delisted},
		"a reset of another size": {match.ModeSolo, func(s *match.Server, _ *match.Player) { s.Reset(5, soon) }, match.Ranked},
		"a reset before it began": {match.ModeSolo, func(s *match.Server, _ *match.Player) { s.Reset(4, noon.Add(-time.Second)) }, match.Ranked},
		"a daily, at a 3×3 reset": {match.ModeDaily, func(s *match.Server, _ *match.Player) { s.Reset(3, soon) }, match.Ranked},
		"a daily, at a reset":     {match.ModeDaily, func(s *match.Server, _ *match.Player) { s.Reset(match.AllSizes, soon) }, match.Delisted},
		"a duel, at a reset":      {match.ModeDuel, func(s *match.Server, _ *match.Player) { s.Reset(match.AllSizes, soon) }, match.Ranked},
		"a removal":               {match.ModeSolo, func(_ *match.Server, p *match.Player) { p.ClearScores(soon) }, match.Delisted},
		"a block":                 {match.ModeSolo, func(s *match.Server, _ *match.Player) { _ = s.Blocked.Add(playerID.User, [16]byte{1}) }, match.Practice},
		"an event that runs":      {match.ModeEvent, func(*match.Server, *match.Player) {}, match.Ranked},
		"an event ended early":    {match.ModeEvent, func(s *match.Server, _ *match.Player) { s.CloseEvent(1, match.Early, soon) }, match.Overtime},
		"a cancelled event":       {match.ModeEvent, func(s *match.Server, _ *match.Player) { s.CloseEvent(1, match.Cancelled, soon) }, match.Delisted},
		"an event since replaced": {match.ModeEvent, func(s *match.Server, _ *match.Player) {
			s.CloseEvent(1, match.Early, soon)
			_ = openEvent(s, 2, soon)
		}, match.Overtime},
	} {
		var server match.Server
		var player match.Player
		expect.Equal(t, "opening", openEvent(&server, 1, noon), nil)
		m := deal(t, 1, c.mode, noon, noon.Add(day))
		c.change(&server, &player)
		server.UpdateStatus(m, &player, soon)
		expect.Equal(t, name, m.Status, c.want)
	}
}

func TestAServerHasOneEventAtATime(t *testing.T) {
	var server match.Server
	expect.Equal(t, "the first, again, and another", []error{openEvent(&server, 1, noon), openEvent(&server, 1, noon), openEvent(&server, 2, noon)},
		[]error{nil, nil, match.ErrEventOpen})
	expect.Equal(t, "tables emptied by cancelling too late", server.CloseEvent(1, match.Cancelled, noon.Add(day)), nil)
	expect.Equal(t, "its end", server.Event.End, match.OnTime)
	expect.Equal(t, "the next", openEvent(&server, 2, noon.Add(day)), nil)
	expect.Equal(t, "tables emptied by an old button", server.CloseEvent(1, match.Cancelled, noon.Add(day)), nil)
	expect.Equal(t, "tables emptied by cancelling", server.CloseEvent(2, match.Cancelled, noon.Add(day)), []match.Leaderboard{match.EventLeaderboard()})
}

func TestABlocklistHoldsNoIDs(t *testing.T) {
	var list, other match.Blocklist
	for user := range match.UserID(match.MaxBlocked) {
		expect.Equal(t, "adding", list.Add(user+1, [16]byte{1, byte(user)}), nil)
	}
	expect.Equal(t, "one more, and one again", []error{list.Add(999, [16]byte{}), list.Add(7, [16]byte{})}, []error{match.ErrBlocklistFull, nil})
	expect.Equal(t, "adding elsewhere", other.Add(7, [16]byte{2}), nil)
	expect.Equal(t, "the id, or another server's mark of it", slices.Contains(list.Marks, 7) || slices.Contains(list.Marks, other.Marks[0]), false)
	list.Remove(7)
	expect.Equal(t, "who is blocked", []bool{list.Has(6), list.Has(7), list.Has(999)}, []bool{true, false, false})
	other.Remove(7)
	expect.Equal(t, "an emptied list", other, match.Blocklist{})
}
