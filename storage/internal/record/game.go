package record

import (
	"errors"
	"fmt"

	"twenty48/engine"
	"twenty48/engine/match"
)

// Match is one game, without its log.
var Match Format[match.Match] = matchLayout

func matchLayout(c *coder, m *match.Match) {
	enum(c, &m.Mode)
	gameLayout(c, &m.Game)
	m.Game.NoSpawns = m.Mode.Valid() && m.Mode.Policy().NoSpawns
	c.moment(&m.Started)
	c.moment(&m.Deadline)
	id(c, &m.Revision)
	enum(c, &m.Status)
	resultLayout(c, &m.Counted)
	number(c, &m.CountedActions, m.Game.Actions)
	number(c, &m.LastAction, engine.Undo)
	c.flag(&m.Won)
	c.flag(&m.Abandoned)
	id(c, &m.Live.ID)
	enum(c, &m.Live.Controls)
	c.flag(&m.Live.Private)
	id(c, &m.Next)
	if c.version >= 2 {
		dayLayout(c, &m.LocalDay)
		number(c, &m.Cap, match.MaxEventMoves)
	}
	if c.version >= 4 {
		c.count(&m.TopAt)
		c.flag(&m.SharedSeed)
	} else {
		m.SharedSeed = m.Mode.Valid() && m.Mode.Policy().Contest
	}
}

func gameLayout(c *coder, g *engine.Game) {
	rules, size := engine.RulesVersion, g.Board.Size()
	if c.count(&rules); rules != engine.RulesVersion {
		c.fail(fmt.Errorf("it follows rules %d and this release knows %d: upgrade the bot", rules, engine.RulesVersion))
	}
	c.size(&size)
	c.bytes(g.Seed[:])
	c.board(&g.Opening, size)
	c.board(&g.Board, size)
	c.count(&g.Score)
	number(c, &g.Actions, engine.MaxActions)
	number(c, &g.Moves, g.Actions)
	if g.Moves == 0 {
		return
	}
	c.board(&g.Last.Before, size)
	if number(c, &g.Last.Direction, engine.Right); g.Last.Direction == 0 {
		c.fail(errors.New("its last move has no direction"))
	}
	c.count(&g.Last.Points)
	number(c, &g.Last.Spawn.Row, size-1)
	number(c, &g.Last.Spawn.Column, size-1)
}
