package season

import (
	"slices"
	"time"

	"twenty48/engine/match"
)

// UnknownHolders are members who hold a winner's role and should not, and whom the bot cannot name.
// Only an admin can take it from them.
type UnknownHolders struct {
	Role     match.RoleID
	Count    int
	Reported bool // to an admin
}

// Cause is why Discord refuses a post or a role. Its number is stored.
type Cause uint8

// The causes.
const (
	NoFailure Cause = iota
	ChannelGone
	CannotView
	CannotSend
	CannotEmbed
	PostRefused
	RoleGone
	CannotManageRoles
	RoleTooHigh
	RoleTooStrong
	CannotSendInThreads
	CannotConnect
	ThreadLocked
	CannotMention
)

// Valid reports whether this release knows the cause.
func (c Cause) Valid() bool { return c <= CannotMention }

// Failure records that Discord refuses a post or a role, until an admin fixes the cause.
type Failure struct {
	Cause    Cause
	Channel  match.ChannelID
	Since    time.Time
	Retry    time.Time
	Reported bool // to an admin
	// TwoFactor explains CannotManageRoles: the server requires two-factor authentication of the bot's owner.
	TwoFactor bool
	// Powers explains RoleTooStrong: the permissions at fault.
	Powers int64
}

// Record notes a refusal, and sets the time of the next try.
func (f *Failure) Record(cause Cause, channel match.ChannelID, now time.Time) {
	if f.Cause != cause || f.Channel != channel {
		*f = Failure{Cause: cause, Channel: channel, Since: now}
	}
	f.Retry = nextTry(f.Since, now)
}

const shortestPause, longestPause = 10 * time.Minute, 24 * time.Hour

// nextTry is a back-off: it waits as long again as something has been failing.
func nextTry(since, now time.Time) time.Time {
	return now.Add(min(max(now.Sub(since), shortestPause), longestPause))
}

// waits reports whether a retry is still to come. One beyond the longest pause was set by a clock
// that was ahead, and is due.
func waits(retry, now time.Time) bool { return now.Before(retry) && retry.Sub(now) <= longestPause }

// Pauses reports whether it is too soon to try again in a channel. For a role, pass channel 0.
func (f *Failure) Pauses(channel match.ChannelID, now time.Time) bool {
	return f.Channel == channel && waits(f.Retry, now)
}

// Unreported reports whether this is a failure that no admin knows of.
func (f *Failure) Unreported() bool { return f.Cause != NoFailure && !f.Reported }

// MarkReported notes that an admin has been told of all current failures.
func (s *Season) MarkReported() {
	s.PostFailure.Reported, s.RoleFailure.Reported = s.PostFailure.Cause != NoFailure, s.RoleFailure.Cause != NoFailure
	s.UnknownHolders.Reported = s.UnknownHolders.Count > 0
}

// Unreported reports whether there is a failure that no admin knows of.
func (s *Season) Unreported() bool {
	return s.PostFailure.Unreported() || s.RoleFailure.Unreported() || s.UnknownHolders.Count > 0 && !s.UnknownHolders.Reported
}

// HasFailure reports whether anything waits for an admin to fix it.
func (s *Season) HasFailure() bool {
	return s.PostFailure.Cause != NoFailure || s.RoleFailure.Cause != NoFailure || s.UnknownHolders.Count > 0 ||
		slices.ContainsFunc(s.Events, func(e ClosedEvent) bool { return !e.Retry.IsZero() })
}

// Resume lifts every pause, so that the announcer's next run tries again.
func (s *Season) Resume() {
	s.Live.Digest, s.Live.Edited = 0, time.Time{} // forces an edit, which finds out if the live leaderboard was deleted
	s.PostFailure, s.RoleFailure = Failure{}, Failure{}
	for i := range s.Events {
		s.Events[i].Retry = time.Time{}
	}
}
