// Package season holds a server's titles and the progress of its posts, and tells what is due there.
package season

import (
	"slices"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
)

// Season is a server's winners and streak, and how far the bot has got in announcing them.
type Season struct {
	Titles []Title // of recent weeks and events, oldest first
	League LeagueWinners
	// Past holds the older titles of every kind. It can be long, so a [ServerState] leaves it out.
	Past    []Title
	Events  []ClosedEvent // oldest first
	Streak  match.Streak  // of days on which anybody scored in the daily game
	Awarded Watermark     // whose winners are among the titles
	Posted  Watermark     // whose results have been posted

	Records        [engine.MaxSize + 1]int // each size's best score at the last morning post
	FirstWin       FirstWin
	MembersChecked time.Time // when Discord was last asked who has left

	Live         LiveLeaderboard
	PendingPosts []PendingPost
	Role         Role
	// PostFailure pauses the posts, and RoleFailure the role.
	PostFailure, RoleFailure Failure
	UnknownHolders           UnknownHolders
}

// FirstWin names the member who last made 2048 for the first time.
type FirstWin struct {
	User match.UserID
	Day  match.Day
}

// Watermark is the last day, week and event that have been dealt with.
type Watermark struct {
	Day, Week match.Day
	Event     match.GameID
}

// LiveLeaderboard is the message in the results channel that the bot edits as scores change.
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

// PostBegan returns when a pending post was begun. It reports false if the post is not pending.
func (s *Season) PostBegan(nonce string) (time.Time, bool) {
	if i := slices.IndexFunc(s.PendingPosts, func(post PendingPost) bool { return post.Nonce == nonce }); i >= 0 {
		return s.PendingPosts[i].At, true
	}
	return time.Time{}, false
}

// BeginPost notes a post before it is sent, in place of any earlier note of it.
func (s *Season) BeginPost(nonce string, now time.Time) {
	const kinds = 6 // morning, week, event, live leaderboard, and a relay's win in two channels
	s.PendingPosts = lastN(append(s.pendingExcept(nonce), PendingPost{nonce, now}), kinds)
}

// FinishPost notes that a post was sent, and clears [Season.PostFailure].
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

// HasUser reports whether the season holds a user's id.
func (s *Season) HasUser(user match.UserID) bool {
	return s.FirstWin.User == user || slices.Contains(s.Role.Holders, user) || len(s.TitlesOf(user)) > 0
}

func lastN[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }
