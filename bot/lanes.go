package bot

import (
	"sync"

	"twenty48/engine/match"
)

const (
	laneDepth = 64
	maxLanes  = 10_000
)

// lanes runs each player's inputs one at a time, in arrival order. A lane exists only while it has
// work, and its work never waits on Discord.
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
	switch {
	case open && len(queue) < laneDepth:
		l.waiting[user] = append(queue, job)
	case !open && len(l.waiting) < maxLanes:
		l.waiting[user] = nil
		l.tasks.running.Go(func() {
			growStack(0)
			for ; job != nil; job = l.next(user) {
				l.tasks.guard(job)
			}
		})
	default:
		return false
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

// growStack makes room for a move while the stack is still empty. Left to itself, a new goroutine
// would copy its stack several times on the way down.
//
//go:noinline
func growStack(index int) byte {
	var room [20 << 10]byte
	return room[index]
}
