package queue

import (
	"cmp"
	"sync"
	"time"

	"twenty48/engine/match"
)

const (
	// StoreBudget is the time, from its arrival, in which an input must be done with the store.
	// The rest of Discord's three seconds is for sending the answer.
	StoreBudget = 1800 * time.Millisecond
	// MaxWait is how long an interaction may wait behind its player's earlier inputs.
	MaxWait = 1600 * time.Millisecond

	maxLaneDepth = 64
)

// Lanes is a first-in, first-out queue for each player. A lane, and its goroutine, exists only while it has work.
type Lanes struct {
	tasks *Tasks

	mu       sync.Mutex
	open     map[match.UserID]*lane
	capacity capacity
}

type lane struct {
	waiting []job
	jobTime time.Duration // a moving average over its timed jobs
}

type job struct {
	run   func()
	timed bool // see Submit and SubmitUntimed
}

// NewLanes returns lanes whose goroutines belong to tasks.
func NewLanes(tasks *Tasks) *Lanes {
	return &Lanes{tasks: tasks, open: map[match.UserID]*lane{}, capacity: capacity{limit: burstLanes}}
}

// Submit queues work that has a deadline and waits only on the store, so that its duration measures
// the store's load. It never blocks. It returns false if too many lanes are open, or if the user's
// lane is full or would not reach the work within [MaxWait].
func (l *Lanes) Submit(user match.UserID, work func()) bool { return l.submit(user, job{work, true}) }

// SubmitUntimed is Submit for work that has no deadline, or also waits on Discord. It may wait
// longer than MaxWait, and its duration is not measured.
func (l *Lanes) SubmitUntimed(user match.UserID, work func()) bool {
	return l.submit(user, job{work, false})
}

func (l *Lanes) submit(user match.UserID, j job) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	own := l.open[user]
	switch {
	case own == nil && !l.capacity.admits(len(l.open)):
		return false
	case own == nil:
		own = &lane{}
		l.open[user] = own
		l.tasks.running.Go(func() { l.drain(user, own) })
	case len(own.waiting) == maxLaneDepth, j.timed && own.jobTime*time.Duration(len(own.waiting)+1) > MaxWait:
		return false
	}
	own.waiting = append(own.waiting, j)
	return true
}

// drain runs a lane's jobs, and closes it when there are no more.
func (l *Lanes) drain(user match.UserID, own *lane) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(own.waiting) > 0 {
		j, openBefore, began := own.waiting[0], len(l.open), time.Now()
		own.waiting[0], own.waiting = job{}, own.waiting[1:]
		l.mu.Unlock()
		l.tasks.Guard(j.run)
		took := time.Since(began)
		l.mu.Lock()
		if j.timed {
			own.jobTime = (cmp.Or(own.jobTime, took) + took) / 2
			l.capacity.observe((openBefore+len(l.open))/2, took)
		}
	}
	delete(l.open, user)
}

// Len is the number of open lanes.
func (l *Lanes) Len() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.open)
}
