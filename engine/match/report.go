package match

import (
	"time"
)

// Stats sums up a player in one scope.
type Stats struct {
	Scope  Scope
	Player Player
	Ranks  map[int]int // all-time rank by size
	Duels  DuelRecord
	At     time.Time
	Today  Day // by the server's calendar
	Titles int
	Relay  RelayRecord
	Recent []Match // the games of [Player.RecentGames] that no reset has struck off
}

// Champion is a title with its holder's name.
type Champion struct {
	Title
	Player string
}

// ChampionsPage is one page of a server's titles, newest first.
type ChampionsPage struct {
	Number, Pages int
	Champions     []Champion
	Own           int // the reader's titles
}
