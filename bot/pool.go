package bot

import (
	"context"
	"errors"
	"runtime"
	"time"

	"twenty48/render"
)

const (
	longJobsPerWorker = 7
	hintsPerWorker    = 32
	slowWorkTimeout   = 30 * time.Second
)

var errBusy = errors.New("the pool for slow work is full")

// pool bounds slow work, such as the solver and pictures, to half the cores. The rest stay free for moves.
type pool struct {
	running context.Context // ends with the bot
	// A job holds a place from its admission to its end. Hints have their own, so that no other work crowds them out.
	hintPlaces, longPlaces chan struct{}
	workers                chan struct{}
	// Only as many long jobs as there are workers may ask for one, so a hint waits for one long job at most.
	longAsking chan struct{}
}

func newPool(running context.Context) *pool {
	return newPoolOf(running, max(1, runtime.GOMAXPROCS(0)/2))
}

func newPoolOf(running context.Context, workers int) *pool {
	return &pool{
		running:    running,
		hintPlaces: make(chan struct{}, workers*hintsPerWorker), longPlaces: make(chan struct{}, workers*longJobsPerWorker),
		workers: make(chan struct{}, workers), longAsking: make(chan struct{}, workers),
	}
}

func (p *pool) places(c chore) chan struct{} {
	if c == hintChore {
		return p.hintPlaces
	}
	return p.longPlaces
}

func (p *pool) count() int { return len(p.hintPlaces) + len(p.longPlaces) }

// slowWork only computes. What it needs of the store is read before it takes a worker.
type slowWork func(context.Context) (*render.Message, error)

// run waits for a worker even at a shutdown: long work then gives up at once, and a hint, which
// has already cost its player the ranking, still finds a move.
func (p *pool) run(c chore, work slowWork) (*render.Message, error) {
	if c != hintChore {
		p.longAsking <- struct{}{}
		defer func() { <-p.longAsking }()
	}
	p.workers <- struct{}{}
	defer func() { <-p.workers }()
	ctx, cancel := context.WithTimeout(p.running, slowWorkTimeout)
	defer cancel()
	message, err := work(ctx)
	if err != nil && p.running.Err() != nil {
		return nil, errBusy
	}
	return message, err
}
