package bot

import (
	"context"
	"errors"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
)

const (
	firstRepaintPause   = 250 * time.Millisecond
	longestRepaintPause = 4 * time.Second
	// repaintPatience is how long a message is tried through passing failures.
	repaintPatience = 15 * time.Minute
	// editPatience is how long a tap waits to learn whether the tap before it could be shown.
	editPatience = 400 * time.Millisecond
	// slowEditPatience replaces it while Discord has yet to answer. It leaves a click behind the tap time to be answered.
	slowEditPatience = 1500 * time.Millisecond
	// rememberedMessages bounds each list of messages that the bot keeps in memory.
	rememberedMessages = 4096
)

// painter brings messages that are behind up to date. It keeps one edit in flight for each, since
// Discord may apply two in either order, and paints only the newest of the states that come meanwhile.
type painter struct {
	running  context.Context // ends with the bot, and ends the retries
	tasks    *tasks
	channels *channelEditor
	sent     func(route string, err error) bool

	mu      sync.Mutex
	behind  map[match.MessageID]*lag
	doubts  *lru.Cache[match.MessageID, doubt]
	painted *lru.Cache[match.MessageID, lastEdit]
}

type lastEdit struct {
	state     state
	confirmed time.Time
}

// lag is a message that is behind. The painter's lock guards it.
type lag struct {
	next      *repaint
	since     time.Time     // when the wait for the coming edit began
	attempted chan struct{} // closed once that edit has been tried
	editBegan time.Time     // zero unless an edit is in flight

	pause        time.Duration // before the next attempt
	failingSince time.Time
	// hurry ends a pause or a wait for the channel, for a click, which must be answered now.
	hurry context.CancelFunc
}

func newPainter(running context.Context, tasks *tasks, channels *channelEditor, sent func(string, error) bool) *painter {
	return &painter{
		running: running, tasks: tasks, channels: channels, sent: sent, behind: map[match.MessageID]*lag{},
		doubts:  newLRU[match.MessageID, doubt](rememberedMessages),
		painted: newLRU[match.MessageID, lastEdit](rememberedMessages),
	}
}

// mark notes that a message is behind. A click that this overtakes is acknowledged silently.
func (p *painter) mark(r *repaint) {
	p.mu.Lock()
	l, busy := p.behind[r.message]
	if !busy {
		l = &lag{since: time.Now(), attempted: make(chan struct{}), hurry: func() {}}
		p.behind[r.message] = l
	}
	overtaken := l.next
	if l.next = merge(overtaken, r); l.next != r {
		p.mu.Unlock()
		return
	}
	if r.unsure {
		p.doubt(r.message)
	}
	if r.token != nil {
		l.pause = 0
		l.hurry()
	}
	p.mu.Unlock()

	if !busy {
		p.tasks.call(func() {
			for p.attempt(r.message, l) {
			}
		})
	} else if overtaken != nil && overtaken.token != nil {
		p.tasks.call(func() {
			p.sent(overtaken.route, overtaken.token.Acknowledge())
			p.follow(overtaken)
		})
	}
}

// attempt makes one try at a message, and reports whether there may be more to do.
func (p *painter) attempt(message match.MessageID, l *lag) bool {
	waiting, hurry := context.WithCancel(context.Background())
	defer hurry()
	p.sitOutPause(waiting, l, hurry)
	next := p.peek(message, l)
	if next == nil {
		return false
	}
	var slot *editSlot
	if next.needsSlot() {
		slot = p.channels.await(waiting, next.address)
		defer slot.release()
	}
	r := p.take(l, slot)
	if r == nil {
		return true
	}
	var shown *picture
	err := errPanic
	p.tasks.guard(func() { shown, err = p.paint(r, slot) })
	p.follow(r)
	p.settle(l, r, shown, err)
	return true
}

// sitOutPause also leaves hurry where a click will find it.
func (p *painter) sitOutPause(waiting context.Context, l *lag, hurry context.CancelFunc) {
	p.mu.Lock()
	pause := l.pause
	l.pause, l.hurry = 0, hurry
	p.mu.Unlock()
	if pause > 0 {
		select {
		case <-time.After(pause):
		case <-waiting.Done():
		case <-p.running.Done():
		}
	}
}

// peek is the repaint that is due. If there is none, the message is no longer behind.
func (p *painter) peek(message match.MessageID, l *lag) *repaint {
	p.mu.Lock()
	defer p.mu.Unlock()
	if l.next == nil {
		delete(p.behind, message)
		close(l.attempted)
	}
	return l.next
}

// take hands out the newest repaint, or nil if that has yet to wait for the channel.
func (p *painter) take(l *lag, slot *editSlot) *repaint {
	p.mu.Lock()
	defer p.mu.Unlock()
	r := l.next
	if r.needsSlot() && slot == nil {
		return nil
	}
	l.next, l.editBegan = nil, time.Now()
	return r
}

// errChanged is what a check finds when the store has moved on.
var errChanged = errors.New("the message is behind the store")

// paint returns the picture that it has shown, or nil if there was no need.
func (p *painter) paint(r *repaint, slot *editSlot) (*picture, error) {
	current, err := r.picture()
	switch last, _ := p.painted.Peek(r.message); {
	case err != nil:
		return nil, err
	case r.ifChanged && current.state == last.state:
		return nil, nil
	case r.ifChanged:
		return nil, errChanged
	case r.token != nil:
		if err = r.token.Update(current.draw()); err == nil && r.channel != 0 {
			// This makes no call. If another process refused the click first, the token leads to its notice.
			err = r.token.Claim()
		}
	default:
		err = slot.edit(current.draw())
	}
	if !errors.Is(err, errLostEmbeds) {
		p.sent(r.route, err)
	}
	return current, err
}

// follow starts what was waiting for the click to be answered.
func (p *painter) follow(r *repaint) {
	if then := r.then; then != nil {
		r.then = nil
		p.tasks.call(then)
	}
}

// settle takes in how an attempt went, and queues what is still to do unless something newer has come.
func (p *painter) settle(l *lag, r *repaint, shown *picture, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	again, pause := r, time.Duration(0)
	switch {
	case err == nil:
		again = p.succeeded(l, r, shown)
	case errors.Is(err, errChanged), errors.Is(err, errLostEmbeds):
		var reachable bool
		if r.address, reachable = r.at(p.channels.now()); !reachable {
			again = nil
		}
		r.ifChanged = false
	case r.token != nil && r.channel != 0 && (errors.Is(err, discord.ErrExpired) || errors.Is(err, discord.ErrAlreadyAnswered)):
		p.doubt(r.message)
		r.token = nil
	default:
		again, pause = p.failed(l, r, err)
	}
	if clickWaits := l.next != nil && l.next.token != nil && !l.next.ifChanged; !clickWaits {
		l.pause = pause
	}
	l.next = merge(again, l.next)
	close(l.attempted)
	l.since, l.attempted, l.editBegan = time.Now(), make(chan struct{}), time.Time{}
}

func (p *painter) succeeded(l *lag, r *repaint, shown *picture) (again *repaint) {
	l.failingSince = time.Time{}
	if l.next == nil || !l.next.unsure {
		p.endDoubt(r.message, shown)
	}
	if shown == nil {
		return nil
	}
	p.painted.Add(r.message, lastEdit{shown.state, time.Now()})
	if r.recheck {
		return r.check()
	}
	return nil
}

// failed pauses after a lasting failure too, so that taps on a locked board do not hammer Discord.
func (p *painter) failed(l *lag, r *repaint, err error) (again *repaint, pause time.Duration) {
	if l.failingSince.IsZero() {
		l.failingSince = time.Now()
	}
	failing := time.Since(l.failingSince)
	backOff := max(discord.RetryAfter(err), min(max(failing, firstRepaintPause), longestRepaintPause))
	switch {
	case !passing(err) || failing > repaintPatience || p.running.Err() != nil:
		p.doubt(r.message)
		return nil, max(backOff, time.Second)
	case discord.RetryAfter(err) > 0 && r.token == nil:
		return r, discord.RetryAfter(err) // a channel's rate limit raises no doubt, unless it lasts: see frozenBoard
	default:
		p.doubt(r.message)
		return r, backOff
	}
}

func passing(err error) bool {
	return discord.Passing(err) && !errors.Is(err, play.ErrGone) && !errors.Is(err, play.ErrDamaged) && !errors.Is(err, errPanic)
}

// awaitAttempt has a tap wait until the edit that its message is due has been tried. Its patience runs
// from the tap or from when the edit fell due, whichever was first, so that taps do not pile up.
func (p *painter) awaitAttempt(message match.MessageID, tapped time.Time) {
	p.mu.Lock()
	l := p.behind[message]
	if l == nil || l.next == nil && l.editBegan.IsZero() {
		p.mu.Unlock()
		return
	}
	attempted, left := l.attempted, editPatience-max(time.Since(l.since), time.Since(tapped))
	p.mu.Unlock()
	select {
	case <-attempted:
		return
	case <-time.After(left):
	}
	if p.unansweredSince(message, tapped) {
		select {
		case <-attempted:
		case <-time.After(time.Until(tapped.Add(slowEditPatience))):
		}
	}
}

// unansweredSince reports whether an edit of a message is in flight, and none has succeeded since a moment.
func (p *painter) unansweredSince(message match.MessageID, moment time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	l := p.behind[message]
	last, _ := p.painted.Peek(message)
	return l != nil && !l.editBegan.IsZero() && !last.confirmed.After(moment)
}

// paintedSince reports whether this process has edited a message since a moment, or is about to.
func (p *painter) paintedSince(message match.MessageID, moment time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	last, _ := p.painted.Peek(message)
	return p.behind[message] != nil || last.confirmed.After(moment)
}
