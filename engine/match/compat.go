package match

import (
	"slices"
	"time"
)

// Record is [Player.RecordOn] the day on which the game began.
//
// Deprecated: Use [Player.RecordOn].
func (p *Player) Record(before, after *Match) { p.RecordOn(after.Day(), before, after) }

// At is [Streak.Current] in UTC.
//
// Deprecated: Use [Streak.Current].
func (s Streak) At(now time.Time) int { return s.Current(DayOf(now)) }

// Table is [Server.Table] in UTC.
//
// Deprecated: Use [Server.Table].
func (p Period) Table(size int, at time.Time) Table { return p.tableOn(size, DayOf(at)) }

// EventToPost reports whether the latest event has closed, and its result has not been posted.
//
// Deprecated: Use [Agenda.EventsToAnnounce].
func (a *Agenda) EventToPost() bool {
	id := a.Server.Event.ID
	return id != 0 && id == a.Season.Crowned.Event && id != a.Season.Posted.Event
}

// EventChannel is where the latest event's result goes.
//
// Deprecated: Use [Agenda.ChannelFor].
func (a *Agenda) EventChannel() ChannelID { return a.ChannelFor(&a.Server.Event) }

// EventWoundUp reports whether the latest event's result has been posted, or cannot be.
//
// Deprecated: Use [Agenda.EventKept].
func (a *Agenda) EventWoundUp() bool {
	id := a.Server.Event.ID
	return id == a.Season.Posted.Event || id == a.Season.Crowned.Event && a.Season.PostTrouble.Cause != NoTrouble
}

// RoleChanges lists who must lose the role that was given, and who must get the one that is set.
//
// Deprecated: Use [Agenda.RoleWinners].
func (a *Agenda) RoleChanges() (losers, winners []UserID) {
	holders, winners := a.Season.Role.Holders, a.RoleWinners()
	if a.Season.Role.ID != a.Server.Results.Role {
		return holders, winners
	}
	return only(holders, func(user UserID) bool { return !slices.Contains(winners, user) }),
		only(winners, func(user UserID) bool { return !slices.Contains(holders, user) })
}
