package record

import (
	"twenty48/engine"
	"twenty48/engine/match"
)

// Server is what a server's admins have set.
var Server Format[match.Server] = serverLayout

// Setup is what a server's admins have set that no move needs.
var Setup Format[match.Setup] = setupLayout

func setupLayout(c *coder, s *match.Setup) {
	localeLayout(c, &s.Language)
	c.flag(&s.RoleForLeague)
	id(c, &s.LastChannel)
	if c.version >= 4 {
		number(c, &s.Hour, 23)
		id(c, &s.Ping)
	}
}

func serverLayout(c *coder, s *match.Server) {
	list(c, &s.Channels, id)
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		c.moment(&s.SizeReset[size])
	}
	c.moment(&s.ContestReset)
	if c.version >= 2 {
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
	}
}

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

// Seed is the secret under which the tries at a contest are marked.
var Seed Format[engine.Seed] = seedLayout

func seedLayout(c *coder, s *engine.Seed) { c.bytes(s[:]) }
