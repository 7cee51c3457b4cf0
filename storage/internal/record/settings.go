package record

import (
	"twenty48/engine/match"
)

// Settings is what a user has chosen for all servers.
var Settings Format[match.Settings] = settingsLayout

func settingsLayout(c *coder, s *match.Settings) {
	enum(c, &s.Controls)
	c.flag(&s.Private)
	enum(c, &s.Theme)
	if c.version >= 2 {
		localeLayout(c, &s.Language)
	}
}
