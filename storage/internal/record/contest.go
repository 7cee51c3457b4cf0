package record

import (
	"twenty48/engine"
)

// Seed is the seed that all games of a contest share.
var Seed Format[engine.Seed] = seedLayout

func seedLayout(c *coder, s *engine.Seed) { c.bytes(s[:]) }
