package bot

import (
	"sync"
	"time"

	"twenty48/engine/match"
)

const (
	laneDepth = 64
	maxLanes  = 10_000
	// usualRunners keeps a backlog in a queue, where it takes far less memory than on stacks.
	usualRunners = 64
	// stalled is a wait for a runner that calls for more of them: they may all be stuck on one
	// node of a Cluster, which is no reason to hold up the players on the others.
	stalled = 250 * time.Millisecond
)

// lanes runs each player's inputs one at a time, in arrival order. A lane exists only while it has
// work, and its work never waits on Discord. Lanes take turns on runners, which end when idle.
type lanes struct {
	tasks   *tasks
	mu      sync.Mutex
	waiting map[match.UserID][]func() // a lane's first job stays until it is done
	turns   []turn                    // lanes that want a runner, oldest first
	runners int
}

type turn struct {
	user  match.UserID
	since time.Time
}

func newLanes(tasks *tasks) *lanes { return &lanes{tasks: tasks, waiting: map[match.UserID][]func(){}} }

// submit reports whether there was room for the job.
func (l *lanes) submit(user match.UserID, job func()) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	queue, open := l.waiting[user]
	if len(queue) > laneDepth || !open && len(l.waiting) == maxLanes {
		return false
	}
	l.waiting[user] = append(queue, job)
	if open {
		return true
	}
	l.turns = append(l.turns, turn{user, time.Now()})
	if l.runners < usualRunners || time.Since(l.turns[0].since) > stalled {
		l.runners++
		l.tasks.running.Go(l.run)
	}
	return true
}

func (l *lanes) run() {
	for user, job := l.take(); job != nil; user, job = l.take() {
		l.tasks.guard(job)
		l.finish(user)
	}
}

// take gives the job whose turn it is, or retires the runner and gives nil.
func (l *lanes) take() (match.UserID, func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.turns) == 0 {
		l.runners--
		return 0, nil
	}
	user := l.turns[0].user
	l.turns = l.turns[1:]
	return user, l.waiting[user][0]
}

// finish closes a lane after its last job, or puts it in line again.
func (l *lanes) finish(user match.UserID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	rest := l.waiting[user][1:]
	if len(rest) == 0 {
		delete(l.waiting, user)
		return
	}
	l.waiting[user] = rest
	l.turns = append(l.turns, turn{user, time.Now()})
}

func (l *lanes) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.waiting)
}
