package report

import (
	"time"

	"twenty48/engine/match"
)

// ContestResult is how a player did in a daily game or an event. Its game has no moves if they did not play.
type ContestResult struct {
	Match     match.Match
	Name      string
	Streak    int // as it stood on the game's day; 0 if that is no longer known
	Standings match.Page
	Next      time.Time   // when the contest closes; zero if it has
	Event     match.Event // zero for a daily game
	League    Standing    // in the week of a daily game
	// Expired says that the standings are no longer kept.
	Expired bool
}

// Standing is a player's place on a leaderboard. Rank 0 means not listed.
type Standing struct{ Rank, Players int }
