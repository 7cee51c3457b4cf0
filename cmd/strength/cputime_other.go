//go:build !unix

package main

import "time"

var started = time.Now()

// cpuTime falls back on the clock, which on an idle machine comes to the same.
func cpuTime() time.Duration { return time.Since(started) }
