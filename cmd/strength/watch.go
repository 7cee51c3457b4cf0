package main

import "time"

// watch times work by the clock and by the CPU time of the process, which leaves out the waits
// for a core on a shared machine.
type watch struct {
	wall time.Time
	cpu  time.Duration
}

func startWatch() watch { return watch{wall: time.Now(), cpu: cpuTime()} }

func (w watch) wallMillis() float64 { return 1000 * time.Since(w.wall).Seconds() }

func (w watch) cpuMillis() float64 { return 1000 * (cpuTime() - w.cpu).Seconds() }
