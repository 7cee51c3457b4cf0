package record

import (
	"twenty48/engine"
)

// Seed is the secret under which the tries at a contest are marked.
var Seed Format[engine.Seed] = seedLayout

func seedLayout(c *coder, s *engine.Seed) { c.bytes(s[:]) }
