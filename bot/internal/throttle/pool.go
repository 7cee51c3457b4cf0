package throttle

import (
	"context"
	"errors"
	"time"

	"twenty48/render"
)

const (
	longJobsPerWorker  = 7
	shortJobsPerWorker = 32
	jobTimeout         = 30 * time.Second
)

// ErrBusy means that the pool is full, or that a job ran out of time or was cut short by a shutdown.
var ErrBusy = errors.New("the pool for slow work is full")

// Class is how long a job is expected to take.
type Class int

// Each class has slots of its own, so that long jobs cannot crowd out short ones.
const (
	Long  Class = iota // a review, a picture or an export
	Short              // a hint
)

// Job computes a message. It holds a worker while it runs, so it should not wait on the network.
type Job func(context.Context) (*render.Message, error)

// Pool runs jobs on a fixed number of workers, and bounds how many may wait for one.
type Pool struct {
	running context.Context
	slots   [Short + 1]chan struct{} // semaphores, by class
	workers chan struct{}
	// longGate lets only as many long jobs as there are workers hold a worker or wait for one.
	// A short job therefore waits for one long job at most.
	longGate chan struct{}
}

// NewPool returns a pool whose jobs are cancelled when running ends.
func NewPool(running context.Context, workers int) *Pool {
	p := &Pool{running: running, workers: make(chan struct{}, workers), longGate: make(chan struct{}, workers)}
	p.slots[Long] = make(chan struct{}, workers*longJobsPerWorker)
	p.slots[Short] = make(chan struct{}, workers*shortJobsPerWorker)
	return p
}

// Len is the number of slots that are reserved.
func (p *Pool) Len() int { return len(p.slots[Long]) + len(p.slots[Short]) }

// Slot is the right to run one job. Release it exactly once, whether or not it was used.
type Slot struct {
	pool  *Pool
	class Class
}

// Reserve takes a slot, or fails at once with [ErrBusy].
func (p *Pool) Reserve(class Class) (Slot, error) {
	select {
	case p.slots[class] <- struct{}{}:
		return Slot{p, class}, nil
	default:
		return Slot{}, ErrBusy
	}
}

// Release frees the slot.
func (s Slot) Release() { <-s.pool.slots[s.class] }

// Run waits for a worker and runs the job. At shutdown it still does, with a cancelled context:
// a long job then gives up at once, while a hint, which has already made its game unranked, finishes.
func (s Slot) Run(job Job) (*render.Message, error) {
	p := s.pool
	if s.class == Long {
		p.longGate <- struct{}{}
		defer func() { <-p.longGate }()
	}
	p.workers <- struct{}{}
	defer func() { <-p.workers }()
	ctx, cancel := context.WithTimeout(p.running, jobTimeout)
	defer cancel()
	message, err := job(ctx)
	if err != nil && ctx.Err() != nil {
		return nil, ErrBusy
	}
	return message, err
}
