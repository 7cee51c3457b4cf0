package play

import (
	"cmp"
	"sync"
)

// together does work on all items at once, so that the store sends their calls in the same round trips.
func together[In, Out any](items []In, work func(In) (Out, error)) ([]Out, error) {
	results, errs := make([]Out, len(items)), make([]error, len(items))
	var running sync.WaitGroup
	for i, item := range items {
		running.Go(func() { results[i], errs[i] = work(item) })
	}
	running.Wait()
	return results, cmp.Or(errs...)
}
