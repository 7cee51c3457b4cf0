package record

import (
	"twenty48/engine"
	"twenty48/engine/match"
)

// Relay is a server's shared game.
var Relay Format[match.Relay] = relayLayout

func relayLayout(c *coder, r *match.Relay) {
	runLayout(c, &r.Run)
	c.moment(&r.Since)
	number(c, &r.Dropped, match.DropsToStepBack)
	id(c, &r.Holder.User)
	id(c, &r.Holder.Game)
	c.moment(&r.Holder.Since)

	dayLayout(c, &r.Today.Day)
	c.bytes(r.Today.Key[:])
	list(c, &r.Today.Marks, id)
	id(c, &r.Today.Last)

	id(c, &r.Card.Channel)
	id(c, &r.Card.Parent)
	id(c, &r.Card.Message)
	localeLayout(c, &r.Card.Locale)
	id(c, &r.Card.Digest)

	c.count(&r.Record)
	runLayout(c, &r.Won)
	id(c, &r.WonBy)
	c.flag(&r.Announced)
}

func runLayout(c *coder, r *match.Run) {
	dealt, size := r.Dealt(), match.RelayTurn.Policy().Size
	if c.flag(&dealt); !dealt {
		return
	}
	c.board(&r.Opening, size)
	c.count(&r.Turns)
	list(c, &r.Legs, func(c *coder, leg *match.Leg) {
		id(c, &leg.User)
		c.bytes(leg.Seed[:])
		list(c, (*[]engine.Action)(&leg.Log), func(c *coder, move *engine.Action) { number(c, move, engine.Action(engine.Right)) })
		c.board(&leg.End, size)
	})
}
