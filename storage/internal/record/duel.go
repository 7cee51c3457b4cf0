package record

import (
	"twenty48/engine/match"
)

// Duel is an invitation, and the duel that follows it.
var Duel Format[match.Duel] = duelLayout

// Progress is how far one side of a duel has come.
var Progress Format[match.Progress] = progressLayout

func duelLayout(c *coder, d *match.Duel) {
	c.size(&d.Size)
	c.bytes(d.Seed[:])
	for _, side := range d.Sides() {
		id(c, &side.User)
		c.text(&side.Name)
		progressLayout(c, &side.Progress)
	}
	enum(c, &d.Stage)
	c.moment(&d.Created)
	c.moment(&d.Deadline)
	cardLayout(c, &d.Card)
	if c.version >= 2 {
		localeLayout(c, &d.Locale)
	}
}

func progressLayout(c *coder, p *match.Progress) {
	c.count(&p.Score)
	c.flag(&p.Started)
	c.flag(&p.Finished)
}
