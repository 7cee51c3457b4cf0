package record

import (
	"math"
	"slices"

	"twenty48/engine/match"
)

// Player is one user's history in one scope.
var Player Format[match.Player] = playerLayout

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
	if c.version >= 4 {
		puzzlesLayout(c, &p.Puzzles)
		id(c, &p.Current)
	} else {
		assumeCurrent(p)
	}
}

// assumeCurrent takes the game last played for the current one, which formats before 4 do not store.
func assumeCurrent(p *match.Player) {
	if len(p.Games) > 0 {
		p.Current = p.Games[len(p.Games)-1].ID
	}
}

// Extras is the second record of a player in format 3, with their puzzles and their games of that
// format's modes. It is only ever decoded, after the [Player].
var Extras Format[match.Player] = extrasLayout

func extrasLayout(c *coder, p *match.Player) {
	for range c.length(0) {
		var index int
		var game match.Summary
		c.count(&index)
		summaryLayout(c, &game)
		p.Games = slices.Insert(p.Games, min(index, len(p.Games)), game)
	}
	puzzlesLayout(c, &p.Puzzles)
	assumeCurrent(p)
}

func puzzlesLayout(c *coder, p *match.Puzzles) {
	c.count(&p.Solved)
	dayLayout(c, &p.Streak.Last)
	c.count(&p.Streak.Length)
	if length := c.length(len(p.Marks)); c.reading && length > 0 {
		p.Marks = make([]byte, length)
	}
	c.bytes(p.Marks)
	if c.version >= 4 {
		dayLayout(c, &p.Earlier.Last)
		c.count(&p.Earlier.Length)
		dayLayout(c, &p.Opened[0])
		dayLayout(c, &p.Opened[1])
	}
}

func summaryLayout(c *coder, s *match.Summary) {
	id(c, &s.ID)
	enum(c, &s.Mode)
	c.size(&s.Size)
	c.count(&s.Score)
	c.count(&s.Moves)
	c.flag(&s.Finished)
	c.moment(&s.Started)
	c.moment(&s.Deadline)
}

func bestLayout(c *coder, b *match.Best) {
	enum(c, &b.Leaderboard.Span)
	c.size(&b.Leaderboard.Size)
	dayLayout(c, &b.Leaderboard.From)
	id(c, &b.Game)
	resultLayout(c, &b.Result)
}

func reactionBoardLayout(c *coder, b *match.ReactionBoard) {
	id(c, &b.Message)
	id(c, &b.View)
	id(c, &b.Game)
	number(c, &b.Held, math.MaxUint8)
	c.moment(&b.Toggled)
	if c.version >= 2 {
		localeLayout(c, &b.Locale)
	}
}
