package record

import (
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/relay"
)

// Relay is a server's shared game.
var Relay Format[relay.Relay] = relayLayout

func relayLayout(c *coder, r *relay.Relay) {
	runLayout(c, &r.Run)
	c.moment(&r.Since)
	number(c, &r.Dropped, relay.DropsToStepBack)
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
	if c.version >= 4 {
		c.moment(&r.FirstDrop)
		list(c, &r.Droppers, id)
	}
}

func runLayout(c *coder, r *relay.Run) {
	dealt, size := r.Dealt(), match.ModeRelay.Policy().Size
	if c.flag(&dealt); !dealt {
		return
	}
	c.board(&r.Opening, size)
	c.count(&r.Turns)
	list(c, &r.Kept, func(c *coder, turn *relay.KeptTurn) {
		id(c, &turn.User)
		c.bytes(turn.Seed[:])
		list(c, (*[]engine.Action)(&turn.Log), func(c *coder, move *engine.Action) { number(c, move, engine.Action(engine.Right)) })
		c.board(&turn.End, size)
	})
}
