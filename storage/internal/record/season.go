package record

import (
	"twenty48/engine/match"
)

// Season is a server's titles, and which results have been posted.
var Season Format[match.Season] = seasonLayout

// These parts of a season are records of their own, in other fields of its hash.
var (
	// League is the league's titles.
	League Format[match.Season] = leagueLayout
	// Events is the last events that closed.
	Events Format[match.Season] = closedEventsLayout
	// RoleWarnings is what admins are to be told about the winner's role.
	RoleWarnings Format[match.Season] = roleWarningsLayout
)

func leagueLayout(c *coder, s *match.Season) {
	dayLayout(c, &s.League.Week)
	list(c, &s.League.Titles, func(c *coder, t *match.Title) {
		titleLayout(c, t)
		t.League = true
	})
}

func closedEventsLayout(c *coder, s *match.Season) {
	list(c, &s.Events, func(c *coder, e *match.ClosedEvent) {
		eventLayout(c, &e.Event)
		number(c, &e.Slot, match.KeptEvents)
		c.flag(&e.Posted)
		c.flag(&e.CardClosed)
		c.moment(&e.Retry)
	})
}

func roleWarningsLayout(c *coder, s *match.Season) {
	id(c, &s.Strays.Role)
	c.count(&s.Strays.Count)
	c.flag(&s.Strays.Told)
	c.flag(&s.RoleTrouble.TwoFactor)
}

func seasonLayout(c *coder, s *match.Season) {
	list(c, &s.Titles, titleLayout)
	dayLayout(c, &s.Streak.Last)
	c.count(&s.Streak.Length)
	reachLayout(c, &s.Crowned)
	reachLayout(c, &s.Posted)
	cardLayout(c, &s.Live.Card)
	id(c, &s.Live.For)
	id(c, &s.Live.Digest)
	c.moment(&s.Live.Painted)
	list(c, &s.Sending, sendingLayout)
	dayLayout(c, &s.Role.Week)
	id(c, &s.Role.ID)
	list(c, &s.Role.Holders, id)
	troubleLayout(c, &s.PostTrouble)
	troubleLayout(c, &s.RoleTrouble)
}

func titleLayout(c *coder, t *match.Title) {
	id(c, &t.User)
	resultLayout(c, &t.Result)
	c.size(&t.Size)
	dayLayout(c, &t.Day)
	id(c, &t.Event)
	c.text(&t.Name)
}

func sendingLayout(c *coder, s *match.Sending) {
	c.text(&s.Nonce)
	c.moment(&s.At)
}

func reachLayout(c *coder, r *match.Reach) {
	dayLayout(c, &r.Day)
	dayLayout(c, &r.Week)
	id(c, &r.Event)
}

func troubleLayout(c *coder, t *match.Trouble) {
	enum(c, &t.Cause)
	id(c, &t.Channel)
	c.moment(&t.Since)
	c.moment(&t.Retry)
	c.flag(&t.Told)
}
