// Package season holds a server's titles and the progress of its posts, and tells what is due there.
package season

import (
	"slices"
	"time"

	"twenty48/engine/match"
)

// Season is a server's winners and streak, and how far the bot has got in announcing them.
type Season struct {
	Titles  []Title // of weeks and events, oldest first
	League  LeagueWinners
	Events  []ClosedEvent // oldest first
	Streak  match.Streak  // of days on which anybody scored in the daily game
	Awarded Watermark     // whose winners are among the titles
	Posted  Watermark

	Live         LiveLeaderboard
	PendingPosts []PendingPost
	Role         Role
	// PostFailure pauses the posts, and RoleFailure the role.
	PostFailure, RoleFailure Failure
	UnknownHolders           UnknownHolders
}

// Watermark is the last day, week and event for which a step has been done.
type Watermark struct {
	Day, Week match.Day
	Event     match.GameID
}

// LiveLeaderboard is the leaderboard that is kept current.
type LiveLeaderboard struct {
	match.Card
	For    match.InputID // as [match.Results.Chosen]
	Digest uint64        // of what it shows
	Edited time.Time
}

// PendingPost is a post that may have been sent, but is not yet recorded as sent.
type PendingPost struct {
	Nonce string
	At    time.Time
}

// PostBegan is when a post was begun, if it has not been finished since.
func (s *Season) PostBegan(nonce string) (time.Time, bool) {
	if i := slices.IndexFunc(s.PendingPosts, func(post PendingPost) bool { return post.Nonce == nonce }); i >= 0 {
		return s.PendingPosts[i].At, true
	}
	return time.Time{}, false
}

// BeginPost notes a post before it is sent, in place of any earlier note of it.
func (s *Season) BeginPost(nonce string, now time.Time) {
	const kinds = 4
	s.PendingPosts = lastN(append(s.pendingExcept(nonce), PendingPost{nonce, now}), kinds)
}

// FinishPost notes that a post exists, which also ends any failure with posting.
func (s *Season) FinishPost(nonce string) {
	s.PendingPosts, s.PostFailure = s.pendingExcept(nonce), Failure{}
}

func (s *Season) pendingExcept(nonce string) []PendingPost {
	return slices.DeleteFunc(s.PendingPosts, func(post PendingPost) bool { return post.Nonce == nonce })
}

// Role lists who may hold the winner's role, since Discord will not list a role's members.
// A user is added before they are given it, and removed after it has been taken back.
type Role struct {
	Week    match.Day // the last one that had a winner at the default size
	ID      match.RoleID
	Holders []match.UserID
}

// only returns a copy of a list with the items that accept takes.
func only[T any](list []T, accept func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !accept(item) })
}

// Users lists everybody whose id the season holds, each once.
func (s *Season) Users() []match.UserID {
	users := slices.Clone(s.Role.Holders)
	for _, title := range slices.Concat(s.Titles, s.League.Titles) {
		users = append(users, title.User)
	}
	slices.Sort(users)
	return slices.Compact(users)
}

// HasUser reports whether the season holds a user's id.
func (s *Season) HasUser(user match.UserID) bool { return slices.Contains(s.Users(), user) }

func lastN[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }
