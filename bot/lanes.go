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
	usualRunners = 32
	// patience is how long a lane waits for one of them before it gets its own. They may all be held
	// up by a distant Redis, or stuck on one node of a Cluster while the others are well.
	patience = 200 * time.Millisecond
)

// lanes runs each player's inputs one at a time, in arrival order. A lane exists only while it has
// work, and its work never waits on Discord. A runner works off one lane after another, and ends when idle.
type lanes struct {
	tasks   *tasks
	mu      sync.Mutex
	waiting map[match.UserID][]func()
	line    []turn // the lanes that have no runner, oldest first
	runners int
	relief  *time.Timer // set while it is armed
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
	if len(queue) == laneDepth || !open && len(l.waiting) == maxLanes {
		return false
	}
	l.waiting[user] = append(queue, job)
	if !open {
		l.line = append(l.line, turn{user, time.Now()})
		l.startRunners()
	}
	return true
}

// startRunners serves the head of the line as far as it may, and comes back for the rest.
func (l *lanes) startRunners() {
	for len(l.line) > 0 && (l.runners < usualRunners || time.Since(l.line[0].since) >= patience) {
		user := l.takeTurn()
		l.runners++
		l.tasks.running.Go(func() { l.run(user) })
	}
	if len(l.line) > 0 && l.relief == nil {
		l.relief = time.AfterFunc(patience-time.Since(l.line[0].since), func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.relief = nil
			l.startRunners()
		})
	}
}

func (l *lanes) takeTurn() match.UserID {
	user := l.line[0].user
	l.line = l.line[1:]
	return user
}

func (l *lanes) run(user match.UserID) {
	growStack(0)
	for user, job := l.next(user); job != nil; user, job = l.next(user) {
		l.tasks.guard(job)
	}
}

// next takes the lane's oldest job. If it has none, the lane closes and the runner turns to the
// next in line, or else retires and gets nil.
func (l *lanes) next(user match.UserID) (match.UserID, func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting[user]) == 0 {
		delete(l.waiting, user)
		if len(l.line) == 0 {
			l.runners--
			return 0, nil
		}
		user = l.takeTurn()
	}
	queue := l.waiting[user]
	l.waiting[user] = queue[1:]
	return user, queue[0]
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
