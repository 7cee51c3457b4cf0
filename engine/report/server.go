package report

import (
	"twenty48/engine/match"
	"twenty48/engine/season"
)

// Morning is what a day's morning post tells of the day before, beyond the [season.ServerState].
type Morning struct {
	Day      match.Day  // of the post
	Daily    match.Page // yesterday's
	Records  []Champion // the holder of each size's best score
	FirstWin string     // the name of a member who made their first 2048, or empty
}

// Week is how a server's week went.
type Week struct {
	Monday    match.Day
	League    match.Page
	Champions []Champion // at each size
	Players   int
	Holders   []Champion // of the winner's role
}

// Panel is what the admins' panel shows, beyond the [season.ServerState].
type Panel struct {
	Page               PanelPage
	ThisWeek, LastWeek match.Turnout
	Uncounted          bool // the turnouts could not be read
	PingFailures       []season.Failure
	RoleLink           string // grants the bot Manage Roles
}

// PanelPage is a page of the admins' panel. Its number is part of custom ids.
type PanelPage int

// The pages.
const (
	ResultsPage PanelPage = iota
	MorningPage
)
