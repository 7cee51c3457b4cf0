package bot

import (
	"sync"

	"twenty48/engine/match"
)

const (
	laneDepth = 64
	maxLanes  = 10_000
)

// lanes runs each player's inputs one at a time, in arrival order. A lane exists, with a goroutine
// of its own, only while it has work.
type lanes struct {
	tasks   *tasks
	mu      sync.Mutex
	waiting map[match.UserID][]func()
}

func newLanes(tasks *tasks) *lanes { return &lanes{tasks: tasks, waiting: map[match.UserID][]func(){}} }

// submit reports whether there was room for the job.
func (l *lanes) submit(user match.UserID, job func()) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	queue, open := l.waiting[user]
	if len(queue) == laneDepth || !open && len(l.waiting) == maxLanes {
		return false
	}
	l.waiting[user] = append(queue, job)
	if !open {
		l.tasks.running.Go(func() {
			for job := l.next(user); job != nil; job = l.next(user) {
				l.tasks.guard(job)
			}
		})
	}
	return true
}

// next takes the lane's oldest job, or closes the lane and returns nil.
func (l *lanes) next(user match.UserID) func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	queue := l.waiting[user]
	if len(queue) == 0 {
		delete(l.waiting, user)
		return nil
	}
	l.waiting[user] = queue[1:]
	return queue[0]
}

func (l *lanes) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.waiting)
}
