//go:build !unix

package main

import "time"

var started = time.Now()

// cpuTime uses the wall clock, which is the same on an idle machine.
func cpuTime() time.Duration { return time.Since(started) }
