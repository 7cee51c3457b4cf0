package report

import "twenty48/engine/match"

// ChosenBy is the way in which a game was picked for a replay or a review.
type ChosenBy uint8

// The ways.
const (
	ByName    ChosenBy = iota // its own button was pressed
	ByRecord                  // it holds the player's record
	ByRecency                 // it is the newest suitable game
)

// Choice is why a replay or a review shows one game and not another.
type Choice struct {
	By         ChosenBy
	PassedOver PassedOver
}

// PassedOver says which kinds of newer finished games were skipped.
type PassedOver struct {
	OpenDuel     bool
	Trivial      bool
	Scratch      bool
	OtherSize    bool // than the one asked for
	Unreviewable bool
}

// Recording is a game to be replayed or reviewed.
type Recording struct {
	match.LoggedMatch
	Name    string
	Theme   match.Theme
	Private bool // only the asker may see it
	Choice  Choice
	// Dailies are the player's scores in the leagues of this week and the last, newest first, if they are on offer.
	Dailies []match.Best
}
