package bot

import (
	"cmp"
	"sync"
	"time"

	"twenty48/engine/match"
)

const (
	laneDepth = 64
	// longestLaneWait is how long an interaction may wait behind its player's earlier ones.
	longestLaneWait = 1600 * time.Millisecond
)

// lanes runs each player's inputs one at a time, in arrival order. A lane exists, with a goroutine
// of its own, only while it has work. What it could not finish in time it refuses on arrival.
type lanes struct {
	tasks    *tasks
	mu       sync.Mutex
	open     map[match.UserID]*lane
	capacity capacity
}

type lane struct {
	waiting []job
	pace    time.Duration // how long its inputs have been taking
}

type job struct {
	run func()
	// timed jobs have a deadline, and wait on nothing but the store. So they tell how busy that is.
	timed bool
}

func newLanes(tasks *tasks) *lanes {
	return &lanes{tasks: tasks, open: map[match.UserID]*lane{}, capacity: capacity{lanes: burstLanes}}
}

// submit reports whether there was room for the job. It never blocks.
func (l *lanes) submit(user match.UserID, j job) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	own := l.open[user]
	switch {
	case own == nil && !l.capacity.admits(len(l.open)):
		return false
	case own == nil:
		own = &lane{}
		l.open[user] = own
		l.tasks.running.Go(func() { l.work(user, own) })
	case len(own.waiting) == laneDepth, j.timed && own.pace*time.Duration(len(own.waiting)+1) > longestLaneWait:
		return false
	}
	own.waiting = append(own.waiting, j)
	return true
}

// work runs a lane's jobs, and closes it when there are no more.
func (l *lanes) work(user match.UserID, own *lane) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(own.waiting) > 0 {
		j, busy, began := own.waiting[0], len(l.open), time.Now()
		own.waiting[0], own.waiting = job{}, own.waiting[1:]
		l.mu.Unlock()
		l.tasks.guard(j.run)
		took := time.Since(began)
		l.mu.Lock()
		if j.timed {
			own.pace = (cmp.Or(own.pace, took) + took) / 2
			l.capacity.observe((busy+len(l.open))/2, took)
		}
	}
	delete(l.open, user)
}

func (l *lanes) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.open)
}
