package queue

import "time"

const (
	minLanes = 32
	// burstLanes is how many players a bot that is well lets in at once, however quiet it has been.
	// More must be earned, or a sudden flood would be far inside before the first slow input gave it away.
	burstLanes = 1024
	maxLanes   = 10_000
	// slowInput is the time for an input that the capacity aims to stay under. It leaves much of
	// StoreBudget to spare, and is still above six round trips to a Redis that is 80 ms away.
	slowInput = StoreBudget * 3 / 5
	// regrowth is the room that each input in time adds. A full house grows by that share in the time
	// that an input takes, so it overshoots by less than StoreBudget has to spare.
	regrowth = 0.3
	// recentInputs is roughly how many inputs the share of slow ones looks back over.
	recentInputs = 16
)

// capacity estimates how many players can be served at once without running out of time.
// Letting in more would only make all of them late.
type capacity struct {
	limit     float64
	slowShare float64
}

func (c *capacity) admits(open int) bool { return float64(open) < c.limit }

// observe takes in an input that had, on average, so many lanes open around it.
func (c *capacity) observe(open int, took time.Duration) {
	c.slowShare -= c.slowShare / recentInputs
	if took <= slowInput {
		earned := min(max(burstLanes, 2*open), maxLanes)
		c.limit = min(float64(earned), c.limit+regrowth)
		return
	}
	// A slow minority is no overload: it is a long game, or one stuck node of a Cluster.
	if c.slowShare += 1.0 / recentInputs; c.slowShare > 0.5 {
		c.limit = max(minLanes, min(c.limit, float64(open)*float64(slowInput)/float64(took)))
	}
}
