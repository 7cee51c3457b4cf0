package record

import (
	"twenty48/engine/match"
)

// Settings is what a user has chosen for all servers.
var Settings = Format[match.Settings]{newest: 2, walk: settingsLayout}

func settingsLayout(c *coder, s *match.Settings) {
	enum(c, &s.Controls)
	c.flag(&s.Private)
	enum(c, &s.Theme)
	c.since(2, func() { localeLayout(c, &s.Language) })
}
