package report

import (
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/season"
)

// Stats sums up a player in one scope.
type Stats struct {
	Scope    match.Scope
	Player   match.Player
	Ranks    map[int]int // all-time rank by size
	Duels    match.DuelRecord
	Today    match.Day // by the server's calendar
	Titles   int
	Relay    relay.Record
	Practice int           // how many of the kept solo games went on with help
	Recent   []match.Match // the games of [match.Player.RecentGames] that no reset has struck off
}

// Champion is a title with its holder's name.
type Champion struct {
	season.Title
	Player string
}

// ChampionsPage is one page of a server's titles, newest first.
type ChampionsPage struct {
	Number, Pages int
	Champions     []Champion
	Reader        string
	Own           int // the reader's titles
}
