package bot

import (
	"sync"

	"twenty48/engine/match"
)

// frame is one state of a message, waiting to be shown. Only paint is required.
type frame struct {
	// paint edits the message, and returns once Discord has confirmed it or refused.
	paint func()
	// skip answers in place of paint if a newer frame overtakes this one.
	skip func()
	// then follows either of the two, without holding up the message.
	then func()
	// recheck runs after paint if no frame is waiting. It returns the frame that makes up for an
	// edit from elsewhere that this one may have covered, or nil.
	recheck func() *frame
}

// painter keeps one edit in flight per message, since Discord may apply two in either order.
// Of the frames that come meanwhile, only the newest is painted.
type painter struct {
	tasks   *tasks
	mu      sync.Mutex
	waiting map[match.MessageID]*frame // has an entry, nil or not, while an edit is in flight
}

func newPainter(tasks *tasks) *painter {
	return &painter{tasks: tasks, waiting: map[match.MessageID]*frame{}}
}

func (p *painter) show(message match.MessageID, f *frame) {
	p.mu.Lock()
	overtaken, busy := p.waiting[message]
	if busy {
		p.waiting[message] = f
	} else {
		p.waiting[message] = nil
	}
	p.mu.Unlock()

	switch {
	case !busy:
		p.tasks.call(func() { p.paintAll(message, f) })
	case overtaken != nil && overtaken.skip != nil:
		p.tasks.call(func() {
			overtaken.skip()
			p.follow(overtaken)
		})
	case overtaken != nil:
		p.follow(overtaken)
	}
}

func (p *painter) paintAll(message match.MessageID, f *frame) {
	for f != nil {
		p.tasks.guard(f.paint)
		p.follow(f)
		var correction *frame
		if f.recheck != nil && !p.hasWaiting(message) {
			p.tasks.guard(func() { correction = f.recheck() })
		}
		f = p.next(message, correction)
	}
}

func (p *painter) follow(f *frame) {
	if f.then != nil {
		p.tasks.call(f.then)
	}
}

func (p *painter) hasWaiting(message match.MessageID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.waiting[message] != nil
}

// next takes the waiting frame, or else the correction. With neither, the message is free.
func (p *painter) next(message match.MessageID, correction *frame) *frame {
	p.mu.Lock()
	defer p.mu.Unlock()
	if waiting := p.waiting[message]; waiting != nil {
		p.waiting[message] = nil
		return waiting
	}
	if correction == nil {
		delete(p.waiting, message)
	}
	return correction
}
