package bot

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"twenty48/render"
)

func TestAHintOvertakesWaitingReviewsAndOutlivesAShutdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		p := newPoolOf(ctx, 1)
		var order []string
		var jobs sync.WaitGroup
		for _, c := range []chore{reviewChore, reviewChore, reviewChore, hintChore} {
			jobs.Go(func() {
				_, _ = p.run(c, func(ctx context.Context) (*render.Message, error) {
					order = append(order, string(c.kind))
					<-ctx.Done()
					return &render.Message{}, nil
				})
			})
			synctest.Wait()
		}
		stop()
		jobs.Wait()
		if want := []string{"review", "hint", "review", "review"}; !slices.Equal(order, want) {
			t.Errorf("the jobs ran as %v, want %v", order, want)
		}
	})
}
