package queue

import "time"

const (
	minLanes = 32
	maxLanes = 10_000
	// burstLanes is the limit of an idle bot. Above it, the limit is at most twice the lanes in use.
	// Otherwise a sudden flood would be admitted whole before its first input turned out to be slow.
	burstLanes = 1024
	// slowInput divides fast inputs from slow ones. It leaves much of StoreBudget to spare, and is
	// still above six round trips to a Redis that is 80 ms away.
	slowInput = StoreBudget * 3 / 5
	// growth is what each fast input adds to the limit. That makes at most 30% in the time that an
	// input takes, so an overshoot stays within what StoreBudget has to spare.
	growth = 0.3
	// These are roughly how many inputs the two moving averages look back over.
	slowShareWindow = 16
	fastLanesWindow = 128
)

// capacity is an adaptive limit on the lanes that are open at once. Admitting more than the store
// can serve in time would only make all of them late.
//
// While most inputs are slow, each cuts the limit in proportion to its time. Fast inputs raise it in
// small steps. An outage cuts it to the minimum, from where those steps would take many seconds. So
// once most inputs are fast again, the limit returns at once to a level that worked before.
type capacity struct {
	limit     float64
	slowShare float64 // of recent inputs
	fastLanes float64 // the lanes that were open during recent fast inputs, on average
}

func (c *capacity) admits(open int) bool { return float64(open) < c.limit }

// observe records an input's time, and the average number of lanes that were open meanwhile.
func (c *capacity) observe(open int, took time.Duration) {
	slow := took > slowInput
	c.slowShare -= c.slowShare / slowShareWindow
	if slow {
		c.slowShare += 1.0 / slowShareWindow
	}
	// A slow minority is no overload: it is a long game, or one stuck node of a Cluster.
	overloaded := c.slowShare > 0.5
	switch {
	case slow && overloaded:
		c.limit = max(minLanes, min(c.limit, float64(open)*float64(slowInput)/float64(took)))
	case !slow:
		c.fastLanes += (float64(open) - c.fastLanes) / fastLanesWindow
		if !overloaded && c.limit < c.fastLanes {
			c.limit = c.fastLanes
			c.fastLanes /= 2 // if the store has become slower for good, the next try is lower
		}
		c.limit = min(c.limit+growth, float64(max(burstLanes, 2*open)), maxLanes)
	}
}
