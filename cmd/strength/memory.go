package main

import (
	"context"
	"fmt"
	"os"
	"runtime"

	"twenty48/engine"
	"twenty48/engine/solver"
)

const megabyte = 1e6

func measureMemory(ctx context.Context, b bench) error {
	heapBefore := liveHeap()
	residentBefore, hasResident := resident()
	for _, size := range b.sizesOr(3, 4) {
		game, err := engine.NewGame(engine.Seed{}, size)
		if err != nil {
			return err
		}
		watch := startWatch()
		if _, err := solver.Hint(ctx, game.Board); err != nil {
			return err
		}
		b.printf("memory: the first %d×%d hint takes %.0f ms of CPU\n", size, size, watch.cpuMillis())
	}
	b.printf("memory: %.1f MB more live heap\n", (liveHeap()-heapBefore)/megabyte)
	if residentAfter, _ := resident(); hasResident {
		b.printf("memory: %.1f MB more resident, the embedded files included\n", (residentAfter-residentBefore)/megabyte)
	}
	return nil
}

func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// resident is the process's size in bytes, which only Linux tells this way.
func resident() (bytes float64, ok bool) {
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, false
	}
	var totalPages, residentPages int
	_, err = fmt.Sscan(string(statm), &totalPages, &residentPages)
	return float64(residentPages * os.Getpagesize()), err == nil
}
