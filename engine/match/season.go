package match

import (
	"slices"
	"time"
)

// keptTitles bounds a server's list of champions: three years of weeks at every size.
const keptTitles = 1000

// Title is a first place that outlasts its table. Equal scores share one each.
type Title struct {
	User UserID
	Result
	Size  int
	Day   Day    // the Monday of a week, or the day on which an event closed
	Event GameID // 0 for a week
	Name  string // the event's
}

// Season is what a server's days, weeks and events have come to, and how much of it has been told.
type Season struct {
	Titles  []Title // oldest first
	Streak  Streak  // of days on which anybody scored in the daily game
	Crowned Reach   // whose winners are among the titles
	Posted  Reach

	Live    Live
	Sending []Sending
	Role    Role
	// PostTrouble pauses the posts, and RoleTrouble the role.
	PostTrouble, RoleTrouble Trouble
}

// Reach is the last day, week and event that have been dealt with.
type Reach struct {
	Day, Week Day
	Event     GameID
}

// Live is the leaderboard that is kept current.
type Live struct {
	Card
	For     InputID // as [Results.Chosen]
	Digest  uint64  // of what it shows
	Painted time.Time
}

// Sending is a post that was begun and has not been recorded, so it may or may not exist.
type Sending struct {
	Nonce string
	At    time.Time
}

// Began is when a post was begun, if it has not been finished since.
func (s *Season) Began(nonce string) (time.Time, bool) {
	if i := slices.IndexFunc(s.Sending, func(post Sending) bool { return post.Nonce == nonce }); i >= 0 {
		return s.Sending[i].At, true
	}
	return time.Time{}, false
}

// Begin notes a post before it is sent, in place of any earlier note of it.
func (s *Season) Begin(nonce string, now time.Time) {
	const kinds = 4
	s.Sending = newest(append(s.sendingBut(nonce), Sending{nonce, now}), kinds)
}

// Finish notes that a post exists, which also ends any trouble with posting.
func (s *Season) Finish(nonce string) {
	s.Sending, s.PostTrouble = s.sendingBut(nonce), Trouble{}
}

func (s *Season) sendingBut(nonce string) []Sending {
	return slices.DeleteFunc(s.Sending, func(post Sending) bool { return post.Nonce == nonce })
}

// Role is who has been given the winner's role, since Discord will not list them.
type Role struct {
	Week    Day // the last one that had a winner at the default size
	ID      RoleID
	Holders []UserID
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
}

// Recur notes a refusal. The longer the trouble has lasted, the longer is the pause.
func (t *Trouble) Recur(cause Cause, channel ChannelID, now time.Time) {
	const firstPause = 10 * time.Minute
	if t.Cause != cause || t.Channel != channel {
		*t = Trouble{Cause: cause, Channel: channel, Since: now}
	}
	t.Retry = now.Add(min(max(now.Sub(t.Since), firstPause), day))
}

// Pauses reports whether it is too soon to try again in a channel. A role has the channel 0.
func (t *Trouble) Pauses(channel ChannelID, now time.Time) bool {
	return t.Channel == channel && now.Before(t.Retry)
}

// MarkTold notes that an admin knows of whatever trouble there is.
func (s *Season) MarkTold() {
	s.PostTrouble.Told, s.RoleTrouble.Told = s.PostTrouble.Cause != NoTrouble, s.RoleTrouble.Cause != NoTrouble
}

// Crown gives a title like this one to everyone in first place on the first page of a closed table.
func (s *Season) Crown(title Title, page *Page) {
	for _, entry := range page.Entries {
		if entry.Rank == 1 {
			title.User, title.Result = entry.User, entry.Result
			s.Titles = append(s.Titles, title)
		}
	}
	s.Titles = newest(s.Titles, keptTitles)
	if title.Event != 0 {
		s.Crowned.Event = title.Event
		return
	}
	if s.Crowned.Week = title.Day; title.Size == DefaultSize {
		s.Role.Week = title.Day
	}
}

// TitlesOf lists a user's titles.
func (s *Season) TitlesOf(user UserID) []Title {
	return s.titles(func(t Title) bool { return t.User == user })
}

// TitlesOfWeek lists the winners of the week that began on a Monday.
func (s *Season) TitlesOfWeek(monday Day) []Title {
	return s.titles(func(t Title) bool { return t.Event == 0 && t.Day == monday })
}

func (s *Season) titles(accept func(Title) bool) []Title {
	return slices.DeleteFunc(slices.Clone(s.Titles), func(t Title) bool { return !accept(t) })
}

// Names reports whether the season holds a user's id.
func (s *Season) Names(user UserID) bool {
	return len(s.TitlesOf(user)) > 0 || slices.Contains(s.Role.Holders, user)
}

// Strike takes a user's titles away. If they hold the role, it is to be taken back without delay.
func (s *Season) Strike(user UserID) {
	s.Titles = s.titles(func(t Title) bool { return t.User != user })
	if slices.Contains(s.Role.Holders, user) {
		s.RoleTrouble.Retry = time.Time{}
	}
}

// Reset drops what the leaderboards of a size have come to, or with [EverySize] all of it.
func (s *Season) Reset(size int) {
	s.Titles = s.titles(func(t Title) bool { return size != EverySize && (t.Event != 0 || t.Size != size) })
	if size == EverySize {
		s.Streak = Streak{}
	}
}
