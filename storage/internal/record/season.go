package record

import (
	"math"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/season"
)

// Season is a server's recent titles, and which results have been posted.
var Season Format[season.Season] = seasonLayout

// These parts of a season are records of their own, in other fields of its hash.
var (
	// League is the league's titles.
	League Format[season.Season] = leagueLayout
	// Events is the last events that closed.
	Events Format[season.Season] = closedEventsLayout
	// RoleWarnings is what admins are to be told about the winner's role.
	RoleWarnings Format[season.Season] = roleWarningsLayout
	// Past is the old titles.
	Past Format[season.Season] = pastLayout
	// FirstWin is the latest first 2048, which a move writes without reading the rest.
	FirstWin Format[season.Season] = firstWinLayout
)

func pastLayout(c *coder, s *season.Season) {
	list(c, &s.Past, func(c *coder, t *season.Title) {
		titleLayout(c, t)
		c.flag(&t.League)
	})
}

func firstWinLayout(c *coder, s *season.Season) {
	id(c, &s.FirstWin.User)
	dayLayout(c, &s.FirstWin.Day)
}

func leagueLayout(c *coder, s *season.Season) {
	dayLayout(c, &s.League.Week)
	list(c, &s.League.Titles, func(c *coder, t *season.Title) {
		titleLayout(c, t)
		t.League = true
	})
}

func closedEventsLayout(c *coder, s *season.Season) {
	list(c, &s.Events, func(c *coder, e *season.ClosedEvent) {
		eventLayout(c, &e.Event)
		number(c, &e.Slot, match.KeptEvents)
		c.flag(&e.Posted)
		c.flag(&e.CardClosed)
		c.moment(&e.Retry)
	})
}

func roleWarningsLayout(c *coder, s *season.Season) {
	id(c, &s.UnknownHolders.Role)
	c.count(&s.UnknownHolders.Count)
	c.flag(&s.UnknownHolders.Reported)
	c.flag(&s.RoleFailure.TwoFactor)
}

func seasonLayout(c *coder, s *season.Season) {
	list(c, &s.Titles, titleLayout)
	dayLayout(c, &s.Streak.Last)
	c.count(&s.Streak.Length)
	watermarkLayout(c, &s.Awarded)
	watermarkLayout(c, &s.Posted)
	cardLayout(c, &s.Live.Card)
	id(c, &s.Live.For)
	id(c, &s.Live.Digest)
	c.moment(&s.Live.Edited)
	list(c, &s.PendingPosts, pendingPostLayout)
	dayLayout(c, &s.Role.Week)
	id(c, &s.Role.ID)
	list(c, &s.Role.Holders, id)
	failureLayout(c, &s.PostFailure)
	failureLayout(c, &s.RoleFailure)
	if c.version >= 4 {
		number(c, &s.RoleFailure.Powers, math.MaxInt64)
		c.moment(&s.MembersChecked)
		for size := engine.MinSize; size <= engine.MaxSize; size++ {
			c.count(&s.Records[size])
		}
	}
}

func titleLayout(c *coder, t *season.Title) {
	id(c, &t.User)
	resultLayout(c, &t.Result)
	c.size(&t.Size)
	dayLayout(c, &t.Day)
	id(c, &t.Event)
	c.text(&t.Name)
}

func pendingPostLayout(c *coder, s *season.PendingPost) {
	c.text(&s.Nonce)
	c.moment(&s.At)
}

func watermarkLayout(c *coder, r *season.Watermark) {
	dayLayout(c, &r.Day)
	dayLayout(c, &r.Week)
	id(c, &r.Event)
}

func failureLayout(c *coder, t *season.Failure) {
	enum(c, &t.Cause)
	id(c, &t.Channel)
	c.moment(&t.Since)
	c.moment(&t.Retry)
	c.flag(&t.Reported)
}
