package record

import (
	"math"

	"twenty48/engine/match"
)

// Player is one user's history in one scope, without what [EncodePlayer] puts in their extras.
var Player = Format[match.Player]{newest: lastSingleRecordFormat, walk: playerLayout}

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

func reactionBoardLayout(c *coder, b *match.ReactionBoard) {
	id(c, &b.Message)
	id(c, &b.View)
	id(c, &b.Game)
	number(c, &b.Held, math.MaxUint8)
	c.moment(&b.Toggled)
	c.since(2, func() { localeLayout(c, &b.Locale) })
}
