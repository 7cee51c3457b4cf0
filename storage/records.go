package storage

import (
	"errors"
	"fmt"
	"math"

	"twenty48/engine"
	"twenty48/engine/match"
)

// The kinds of record. To add a field, raise its kind's version here, and walk it in the layout as
//
//	c.since(2, func() { c.count(&p.Added) })
//
// Ids that a key or field name already gives are not repeated.
var (
	matchFormat    = format[match.Match]{newest: 2, walk: matchLayout}
	playerFormat   = format[match.Player]{newest: 2, walk: playerLayout}
	settingsFormat = format[match.Settings]{newest: 2, walk: settingsLayout}
	serverFormat   = format[match.Server]{newest: 2, walk: serverLayout}
	seasonFormat   = format[match.Season]{newest: 1, walk: seasonLayout}
	duelFormat     = format[match.Challenge]{newest: 2, walk: duelLayout}
	progressFormat = format[match.Progress]{newest: 1, walk: progressLayout}
	seedFormat     = format[engine.Seed]{newest: 1, walk: seedLayout}
)

func matchLayout(c *coder, m *match.Match) {
	modeLayout(c, &m.Mode)
	gameLayout(c, &m.Game)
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
	c.since(2, func() {
		dayLayout(c, &m.LocalDay)
		number(c, &m.Cap, match.MaxEventMoves)
	})
}

// modeLayout has a newer mode raise the record's version, so that an older release says to upgrade.
func modeLayout(c *coder, mode *match.Mode) {
	if enum(c, mode); *mode > match.Sandbox {
		c.needs(2)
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

func resultLayout(c *coder, r *match.Result) {
	c.count(&r.Score)
	c.tile(&r.Top)
}

func playerLayout(c *coder, p *match.Player) {
	c.text(&p.Name)
	list(c, &p.Games, summaryLayout)
	list(c, &p.Bests, bestLayout)
	c.count(&p.Played)
	c.count(&p.Wins)
	c.tile(&p.Top)
	dayLayout(c, &p.Streak.Last)
	c.count(&p.Streak.Length)
	c.moment(&p.Cleared)
	list(c, &p.Inputs, id)
	list(c, &p.ReactionBoards, reactionBoardLayout)
}

func summaryLayout(c *coder, s *match.Summary) {
	id(c, &s.ID)
	modeLayout(c, &s.Mode)
	c.size(&s.Size)
	c.count(&s.Score)
	c.count(&s.Moves)
	c.flag(&s.Finished)
	c.moment(&s.Started)
	c.moment(&s.Deadline)
}

func bestLayout(c *coder, b *match.Best) {
	enum(c, &b.Table.Span)
	c.size(&b.Table.Size)
	dayLayout(c, &b.Table.From)
	id(c, &b.Game)
	resultLayout(c, &b.Result)
}

func dayLayout(c *coder, d *match.Day) { number(c, d, 1<<20) }

func reactionBoardLayout(c *coder, b *match.ReactionBoard) {
	id(c, &b.Message)
	id(c, &b.View)
	id(c, &b.Game)
	number(c, &b.Held, math.MaxUint8)
	c.moment(&b.Toggled)
	c.since(2, func() { localeLayout(c, &b.Locale) })
}

func settingsLayout(c *coder, s *match.Settings) {
	enum(c, &s.Controls)
	c.flag(&s.Private)
	enum(c, &s.Theme)
	c.since(2, func() { localeLayout(c, &s.Language) })
}

func duelLayout(c *coder, d *match.Challenge) {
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
	c.since(2, func() { localeLayout(c, &d.Locale) })
}

func progressLayout(c *coder, p *match.Progress) {
	c.count(&p.Score)
	c.flag(&p.Started)
	c.flag(&p.Finished)
}

func seedLayout(c *coder, s *engine.Seed) { c.bytes(s[:]) }
