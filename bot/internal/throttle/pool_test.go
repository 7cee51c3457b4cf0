package throttle

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"twenty48/render"
)

func TestAHintOvertakesWaitingReviewsAndOutlivesAShutdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		p := NewPool(ctx, 1)
		var order []Class
		var jobs sync.WaitGroup
		for _, class := range []Class{Long, Long, Long, Short} {
			slot, err := p.Reserve(class)
			if err != nil {
				t.Fatal(err)
			}
			jobs.Go(func() {
				_, _ = slot.Run(func(ctx context.Context) (*render.Message, error) {
					order = append(order, class)
					<-ctx.Done()
					return &render.Message{}, nil
				})
			})
			synctest.Wait()
		}
		stop()
		jobs.Wait()
		if want := []Class{Long, Short, Long, Long}; !slices.Equal(order, want) {
			t.Errorf("the jobs ran as %v, want %v", order, want)
		}
	})
}

func TestLongJobsFillOnlyTheirOwnSlots(t *testing.T) {
	p := NewPool(t.Context(), 1)
	var last Slot
	for range longJobsPerWorker {
		last, _ = p.Reserve(Long)
	}
	if _, err := p.Reserve(Long); !errors.Is(err, ErrBusy) {
		t.Errorf("one long job too many: got %v, want ErrBusy", err)
	}
	if _, err := p.Reserve(Short); err != nil {
		t.Errorf("a short job: %v", err)
	}
	last.Release()
	if _, err := p.Reserve(Long); err != nil {
		t.Errorf("a long job after a release: %v", err)
	}
}

func TestAJobThatRunsOutOfTimeIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slot, _ := NewPool(t.Context(), 1).Reserve(Long)
		_, err := slot.Run(func(ctx context.Context) (*render.Message, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		})
		if !errors.Is(err, ErrBusy) {
			t.Errorf("got %v, want ErrBusy", err)
		}
	})
}
