package match

import (
	"slices"
	"time"
)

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
	s.Sending = lastN(append(s.sendingBut(nonce), Sending{nonce, now}), kinds)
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

func lastN[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }
