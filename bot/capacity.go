package bot

import "time"

const (
	minLanes = 32
	maxLanes = 10_000
	// slowInput is the time for an input that the capacity aims to stay under. It is half of
	// storeBudget, so that an input that is let in has time to spare.
	slowInput = storeBudget / 2
	// recentInputs is roughly how many inputs the share of slow ones looks back over.
	recentInputs = 16
)

// capacity estimates how many players can be served at once without running out of time.
// Letting in more would only make all of them late.
type capacity struct {
	lanes     float64
	slowShare float64
}

func (c *capacity) admits(open int) bool { return float64(open) < c.lanes }

// observe takes in an input that began with so many lanes open.
func (c *capacity) observe(open int, took time.Duration) {
	c.slowShare -= c.slowShare / recentInputs
	if took <= slowInput {
		c.lanes = min(maxLanes, c.lanes+float64(slowInput-took)/float64(2*slowInput))
		return
	}
	// A slow minority is no overload: it is a long game, or one stuck node of a Cluster.
	if c.slowShare += 1.0 / recentInputs; c.slowShare > 0.5 {
		c.lanes = max(minLanes, min(c.lanes, float64(open)*float64(slowInput)/float64(took)))
	}
}
