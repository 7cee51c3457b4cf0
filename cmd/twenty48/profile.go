//go:build profile

package main

import (
	"io"
	"log"
	"os"
	"runtime/pprof"
)

// A build for loadbench -profile writes a CPU profile to its output, and ends when its input closes.
func init() {
	if err := pprof.StartCPUProfile(os.Stdout); err != nil {
		log.Fatal(err)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		pprof.StopCPUProfile()
		os.Exit(0)
	}()
}
