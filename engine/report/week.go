package report

import "twenty48/engine/match"

// Week is how a server's week went.
type Week struct {
	Monday    match.Day
	League    match.Page
	Champions []Champion // at each size
	Players   int        // on any of the week's leaderboards
	Role      match.RoleID
	Holders   []Champion // of the role
}
