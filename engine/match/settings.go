package match

import (
	"slices"
	"time"

	"twenty48/engine"
)

// Theme is how a board is shown. Its number is stored.
type Theme uint8

// The themes.
const (
	Tiles Theme = iota
	Text
	Spoken
)

// Valid reports whether this release knows the theme.
func (t Theme) Valid() bool { return t <= Spoken }

// Settings are a user's choices, the same in every scope. The zero value is the default.
type Settings struct {
	Controls Controls
	Private  bool
	Theme    Theme
}

// MaxChannels is the most channels that public boards can be limited to.
const MaxChannels = 25

// Server is what a server's admins have set.
type Server struct {
	Channels []ChannelID // where boards may be public; empty means anywhere
	// SizeReset and DailyReset say when the leaderboards were last reset.
	SizeReset  [engine.MaxSize + 1]time.Time
	DailyReset time.Time
}

// Place is a channel, with its parent if it is a thread.
type Place struct{ Channel, Parent ChannelID }

// AllowsPublic reports whether a board there may be public.
func (s *Server) AllowsPublic(place Place) bool {
	return len(s.Channels) == 0 || slices.Contains(s.Channels, place.Channel) || slices.Contains(s.Channels, place.Parent)
}

// EverySize stands for all sizes and the daily standings in [Server.Reset].
const EverySize = 0

// Reset notes that the leaderboards of a size start afresh, and returns the tables to empty.
func (s *Server) Reset(size int, now time.Time) []Table {
	tables := slices.DeleteFunc(KeptTables(now), func(t Table) bool {
		return size != EverySize && (t.Size != size || t.Span == OneDay)
	})
	for _, table := range tables {
		*s.resetOf(table) = now
	}
	return tables
}

// ResetSince reports whether the game began before its leaderboards were reset. Such a game must
// not count again, or its next move would put its score straight back.
func (s *Server) ResetSince(m *Match) bool {
	return slices.ContainsFunc(m.Tables(), func(t Table) bool { return !m.Started.After(*s.resetOf(t)) })
}

func (s *Server) resetOf(table Table) *time.Time {
	if table.Span == OneDay {
		return &s.DailyReset
	}
	return &s.SizeReset[table.Size]
}
