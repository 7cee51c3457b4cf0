package storage

import (
	"twenty48/engine"
	"twenty48/engine/match"
)

// The layouts of what belongs to a server, and not to one of its players.

func serverLayout(c *coder, s *match.Server) {
	list(c, &s.Channels, id)
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		c.moment(&s.SizeReset[size])
	}
	c.moment(&s.DailyReset)
	c.since(2, func() {
		c.text(&s.Calendar.Zone)
		dayLayout(c, &s.Calendar.First)
		list(c, &s.Calendar.Starts, (*coder).moment)
		id(c, &s.Results.Channel)
		id(c, &s.Results.Chosen)
		dayLayout(c, &s.Results.Since)
		id(c, &s.Results.Role)
		eventLayout(c, &s.Event)
		c.bytes(s.Blocked.Key[:])
		list(c, &s.Blocked.Marks, id)
		localeLayout(c, &s.Locale)
	})
}

func localeLayout(c *coder, l *match.Locale) { c.text((*string)(l)) }

func eventLayout(c *coder, e *match.Event) {
	if id(c, &e.ID); e.ID == 0 {
		return
	}
	c.text(&e.Name)
	c.size(&e.Size)
	number(c, &e.Cap, match.MaxEventMoves)
	c.moment(&e.Opens)
	c.moment(&e.Closes)
	enum(c, &e.End)
	cardLayout(c, &e.Card)
}

func cardLayout(c *coder, card *match.Card) {
	id(c, &card.Channel)
	id(c, &card.Message)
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
