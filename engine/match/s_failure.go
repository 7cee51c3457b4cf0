package match

import (
	"slices"
	"time"
)

// Strays are members who hold a winner's role and should not, and whom the bot cannot name.
// Only an admin can take it from them.
type Strays struct {
	Role  RoleID
	Count int
	Told  bool // to an admin
}

// Cause is why Discord refuses a post or a role. Its number is stored.
type Cause uint8

// The causes.
const (
	NoTrouble Cause = iota
	ChannelGone
	CannotView
	CannotSend
	CannotEmbed
	PostRefused
	RoleGone
	CannotManageRoles
	RoleTooHigh
	RoleTooStrong
)

// Valid reports whether this release knows the cause.
func (c Cause) Valid() bool { return c <= RoleTooStrong }

// Trouble is a refusal that lasts until an admin mends its cause.
type Trouble struct {
	Cause   Cause
	Channel ChannelID
	Since   time.Time
	Retry   time.Time
	Told    bool // to an admin
	// TwoFactor explains CannotManageRoles: the server requires two-factor authentication of the bot's owner.
	TwoFactor bool
}

// Recur notes a refusal, and sets the time of the next try.
func (t *Trouble) Recur(cause Cause, channel ChannelID, now time.Time) {
	if t.Cause != cause || t.Channel != channel {
		*t = Trouble{Cause: cause, Channel: channel, Since: now}
	}
	t.Retry = nextTry(t.Since, now)
}

const shortestPause, longestPause = 10 * time.Minute, 24 * time.Hour

// nextTry is a back-off: it waits as long again as something has been failing.
func nextTry(since, now time.Time) time.Time {
	return now.Add(min(max(now.Sub(since), shortestPause), longestPause))
}

// waits reports whether a retry is still to come. One beyond the longest pause was set by a clock
// that was ahead, and is due.
func waits(retry, now time.Time) bool { return now.Before(retry) && retry.Sub(now) <= longestPause }

// Pauses reports whether it is too soon to try again in a channel. A role has the channel 0.
func (t *Trouble) Pauses(channel ChannelID, now time.Time) bool {
	return t.Channel == channel && waits(t.Retry, now)
}

// Untold reports whether this is trouble that no admin knows of.
func (t *Trouble) Untold() bool { return t.Cause != NoTrouble && !t.Told }

// MarkTold notes that an admin knows of whatever trouble there is.
func (s *Season) MarkTold() {
	s.PostTrouble.Told, s.RoleTrouble.Told = s.PostTrouble.Cause != NoTrouble, s.RoleTrouble.Cause != NoTrouble
	s.Strays.Told = s.Strays.Count > 0
}

// Untold reports whether there is trouble that no admin knows of.
func (s *Season) Untold() bool {
	return s.PostTrouble.Untold() || s.RoleTrouble.Untold() || s.Strays.Count > 0 && !s.Strays.Told
}

// Troubled reports whether anything waits for an admin to mend it.
func (s *Season) Troubled() bool {
	return s.PostTrouble.Cause != NoTrouble || s.RoleTrouble.Cause != NoTrouble || s.Strays.Count > 0 ||
		slices.ContainsFunc(s.Events, func(e ClosedEvent) bool { return !e.Retry.IsZero() })
}

// Resume lifts every pause, so that the next visit tries again.
func (s *Season) Resume() {
	if s.PostTrouble.Cause != NoTrouble {
		s.Live.Digest, s.Live.Painted = 0, time.Time{} // so that an edit tries the channel
	}
	s.PostTrouble, s.RoleTrouble = Trouble{}, Trouble{}
	for i := range s.Events {
		s.Events[i].Retry = time.Time{}
	}
}
