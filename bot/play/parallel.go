package play

import (
	"fmt"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// inParallel does work on all items at once, so that the store sends their calls in the same round trips.
// A panic in the work becomes its error, since no caller could recover it from another goroutine.
func inParallel[In, Out any](items []In, work func(In) (Out, error)) ([]Out, error) {
	results := make([]Out, len(items))
	var group errgroup.Group
	for i, item := range items {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
				}
			}()
			results[i], err = work(item)
			return err
		})
	}
	err := group.Wait()
	return results, err
}
