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
	// League marks the title of a week's league, whose score is a sum of dailies.
	League bool
}

// won is the day on which the title's table closed.
func (t Title) won() Day {
	if t.Event != 0 {
		return t.Day
	}
	return t.Day + 6
}

// Season is a server's winners and streak, and how far the bot has got in announcing them.
type Season struct {
	Titles  []Title // of weeks and events, oldest first
	League  LeagueWinners
	Events  []ClosedEvent // oldest first
	Streak  Streak        // of days on which anybody scored in the daily game
	Crowned Reach         // whose winners are among the titles
	Posted  Reach

	Live    Live
	Sending []Sending
	Role    Role
	// PostTrouble pauses the posts, and RoleTrouble the role.
	PostTrouble, RoleTrouble Trouble
	Strays                   Strays
}

// LeagueWinners are the titles of the weekly league.
type LeagueWinners struct {
	Week   Day // the last one that had a winner
	Titles []Title
}

// Reach is the last day, week and event for which a step has been done.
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

// Sending is a post that may have been sent, but is not yet recorded as sent.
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

// Role lists who may hold the winner's role, since Discord will not list a role's members.
// A user is added before they are given it, and removed after it has been taken back.
type Role struct {
	Week    Day // the last one that had a winner at the default size
	ID      RoleID
	Holders []UserID
}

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

const shortestPause, longestPause = 10 * time.Minute, day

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

// MarkTold notes that an admin knows of whatever trouble there is.
func (s *Season) MarkTold() {
	s.PostTrouble.Told, s.RoleTrouble.Told = s.PostTrouble.Cause != NoTrouble, s.RoleTrouble.Cause != NoTrouble
	s.Strays.Told = s.Strays.Count > 0
}

// Untold reports whether there is trouble that no admin knows of.
func (s *Season) Untold() bool {
	return s.PostTrouble.Untold() || s.RoleTrouble.Untold() || s.Strays.Count > 0 && !s.Strays.Told
}

// Untold reports whether this is trouble that no admin knows of.
func (t *Trouble) Untold() bool { return t.Cause != NoTrouble && !t.Told }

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

// KeepEvent adds an event that has closed, unless it is there. It takes the oldest one's slot if all are used.
func (s *Season) KeepEvent(event Event) {
	if s.Event(event.ID) != nil {
		return
	}
	posted := s.Posted.Event == event.ID // format 2 noted only this
	closed := ClosedEvent{Event: event, Slot: len(s.Events) + 1, Posted: posted, CardClosed: posted}
	if len(s.Events) >= KeptEvents {
		closed.Slot, s.Events = s.Events[0].Slot, s.Events[1:]
	}
	s.Events = append(s.Events, closed)
}

// Event finds a kept event, or returns nil.
func (s *Season) Event(id GameID) *ClosedEvent {
	if i := slices.IndexFunc(s.Events, func(e ClosedEvent) bool { return e.ID == id }); i >= 0 {
		return &s.Events[i]
	}
	return nil
}

// Crown gives a copy of title to everyone in first place on the first page of a closed table.
func (s *Season) Crown(title Title, page *Page) {
	titles := &s.Titles
	switch {
	case title.Event != 0:
		s.Crowned.Event = title.Event
	case title.League:
		titles, s.League.Week = &s.League.Titles, title.Day
	case title.Size == DefaultSize:
		s.Role.Week = title.Day
	}
	if title.Event == 0 {
		s.Crowned.Week = max(s.Crowned.Week, title.Day)
	}
	for _, entry := range page.Entries {
		if entry.Rank == 1 {
			title.User, title.Result = entry.User, entry.Result
			*titles = append(*titles, title)
		}
	}
	*titles = newest(*titles, keptTitles)
}

// AllTitles lists the titles of weeks, leagues and events, oldest first.
func (s *Season) AllTitles() []Title {
	all := slices.Concat(s.Titles, s.League.Titles)
	slices.SortStableFunc(all, func(a, b Title) int { return int(a.won() - b.won()) })
	return all
}

// TitlesOf lists a user's titles.
func (s *Season) TitlesOf(user UserID) []Title {
	return only(s.AllTitles(), func(t Title) bool { return t.User == user })
}

// TitlesOfWeek lists the winners at each size in the week that began on a Monday.
func (s *Season) TitlesOfWeek(monday Day) []Title {
	return only(s.Titles, func(t Title) bool { return t.Event == 0 && t.Day == monday })
}

// only returns a copy of a list with the items that accept takes.
func only[T any](list []T, accept func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !accept(item) })
}

// Users lists everybody whose id the season holds, each once.
func (s *Season) Users() []UserID {
	users := slices.Clone(s.Role.Holders)
	for _, title := range slices.Concat(s.Titles, s.League.Titles) {
		users = append(users, title.User)
	}
	slices.Sort(users)
	return slices.Compact(users)
}

// Names reports whether the season holds a user's id.
func (s *Season) Names(user UserID) bool { return slices.Contains(s.Users(), user) }

// Strike takes a user's titles away. If they hold the role, it is to be taken back without delay.
func (s *Season) Strike(user UserID) {
	others := func(t Title) bool { return t.User != user }
	s.Titles, s.League.Titles = only(s.Titles, others), only(s.League.Titles, others)
	if slices.Contains(s.Role.Holders, user) {
		s.RoleTrouble.Retry = time.Time{}
	}
}

// Reset drops the weekly titles of a size. With [EverySize] it drops every title, and the streak.
func (s *Season) Reset(size int) {
	s.Titles = only(s.Titles, func(t Title) bool { return size != EverySize && (t.Event != 0 || t.Size != size) })
	if size == EverySize {
		s.League.Titles, s.Streak = nil, Streak{}
	}
}
