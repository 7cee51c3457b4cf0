package bot

import (
	"context"
	"errors"
	"runtime"
	"time"

	"twenty48/render"
)

const (
	waitingPerWorker = 6
	slowWorkTimeout  = 30 * time.Second
)

var errBusy = errors.New("the pool for slow work is full")

// pool bounds slow work, such as the solver and pictures, to half the cores. The rest stay free for moves.
type pool struct {
	ctx     context.Context // ends with the bot
	places  chan struct{}
	workers chan struct{}
	// long is a line before the line for a worker, so that a hint waits for one long job at most.
	long chan struct{}
}

func newPool(ctx context.Context) *pool {
	workers := max(1, runtime.GOMAXPROCS(0)/2)
	return &pool{
		ctx: ctx, places: make(chan struct{}, workers*(1+waitingPerWorker)),
		workers: make(chan struct{}, workers), long: make(chan struct{}, workers),
	}
}

type slowWork func(context.Context) (*render.Message, error)

// run waits for a worker even at a shutdown: long work then gives up at once, and a hint, which
// has already cost its player the ranking, still finds a move.
func (p *pool) run(c chore, work slowWork) (*render.Message, error) {
	if c != hintChore {
		p.long <- struct{}{}
		defer func() { <-p.long }()
	}
	p.workers <- struct{}{}
	defer func() { <-p.workers }()
	ctx, cancel := context.WithTimeout(p.ctx, slowWorkTimeout)
	defer cancel()
	message, err := work(ctx)
	if err != nil && p.ctx.Err() != nil {
		return nil, errBusy
	}
	return message, err
}

// ticket is a place in the pool. A handler takes it before it changes anything, so that a
// refused hint does not cost the player their ranking.
type ticket struct {
	bot     *bot
	request *request
	chore   chore
	used    bool
}

func (b *bot) reserve(r *request, c chore) (*ticket, error) {
	if err := b.limits.checkCooldown(r.input.User, c); err != nil {
		return nil, err
	}
	select {
	case b.pool.places <- struct{}{}:
		return &ticket{bot: b, request: r, chore: c}, nil
	default:
		return nil, errBusy
	}
}

// releaseUnused gives the place back, unless a job has taken it over.
func (t *ticket) releaseUnused() {
	if !t.used {
		<-t.bot.pool.places
	}
}

// job starts the cooldown, and returns what defers the reply, waits its turn, works and replies.
// It must be run.
func (t *ticket) job(private bool, work slowWork) func() {
	b, r := t.bot, t.request
	b.limits.startCooldown(r.input.User, t.chore)
	t.used = true
	return func() {
		var message *render.Message
		err := errPanic
		b.tasks.guard(func() {
			defer func() { <-b.pool.places }()
			if err = r.Responder.Defer(private); err == nil {
				message, err = b.pool.run(t.chore, work)
			}
		})
		if err != nil {
			message = b.explain(r.route, err).Message()
		}
		b.sent(r.route, r.Responder.Reply(message))
	}
}

// start runs the job now.
func (t *ticket) start(private bool, work slowWork) { t.bot.tasks.call(t.job(private, work)) }
