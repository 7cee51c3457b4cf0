// Package herald does the scheduled work of each server: it gives out titles, posts results, keeps the
// live leaderboard current, closes the cards of events and duels, and keeps the winner's role with the winners.
//
// A sorted set in Redis lists the servers by when they next have work due. A process claims a due server
// with a lease and makes a visit: it reads the server's [match.Agenda], runs each step, and stores when to
// come again. Every step is safe to interrupt and repeat, so a visit that dies is simply made again.
package herald

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"twenty48/bot/discord"
	"twenty48/bot/internal/edit"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
	"twenty48/storage"
)

const (
	// callInterval leaves a third of the client's 45 calls a second to reaction boards and duel cards.
	callInterval = time.Second / 30
	// visitsAtOnce is enough to keep that pace when every call and every round trip is slow.
	visitsAtOnce = 32
	// A visit ends before its lease does, so that no two overlap.
	visitTime = 25 * time.Second
	leaseTime = 30 * time.Second
	// pollInterval is how soon a process finds work that another one scheduled and then did not do.
	pollInterval = 30 * time.Second
	// Run reads the clock this often. It cannot sleep until the next work, since the clock may jump.
	tick = 250 * time.Millisecond
)

// Herald serves the servers of one application. Any number of processes can each run one.
type Herald struct {
	App      match.AppID
	Client   *discord.Client
	Channels *edit.Channels
	Store    *storage.Store
	Play     *play.Service
	Tiles    func() render.Tiles // for the relay's card
	Now      func() time.Time
	Log      *slog.Logger

	mu       sync.Mutex
	nextPoll time.Time
}

// Woken notes that a server has something due at a moment.
func (h *Herald) Woken(at time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if at.Before(h.nextPoll) {
		h.nextPoll = at
	}
}

// timeToPoll reports whether work may be due, and if so sets the time of the next poll.
func (h *Herald) timeToPoll(now time.Time) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if wait := h.nextPoll.Sub(now); wait > 0 && wait <= pollInterval { // a longer wait means that the clock was set back
		return false
	}
	h.nextPoll = now.Add(pollInterval)
	return true
}

// Run visits each server as it falls due, until ctx ends.
func (h *Herald) Run(ctx context.Context) {
	var visits sync.WaitGroup
	defer visits.Wait()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	busy, outageLog := make(chan struct{}, visitsAtOnce), rate.Sometimes{Interval: 10 * time.Minute}
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		for ctx.Err() == nil && len(busy) < cap(busy) && h.timeToPoll(h.Now()) {
			leases, err := h.claim(ctx, 0, cap(busy)-len(busy))
			if err != nil && ctx.Err() == nil {
				outageLog.Do(func() { h.Log.Warn("cannot look for results that are due; trying again", "error", err) })
			}
			for _, lease := range leases {
				busy <- struct{}{}
				visits.Go(func() {
					defer func() { <-busy }()
					h.visit(ctx, lease)
				})
			}
			// Waiting for a free place here, and not for the next tick, keeps a long queue moving.
			busy <- struct{}{}
			<-busy
		}
	}
}

// Visit does what is due in one server now, for an admin who is waiting. If another visit is under
// way there, it goes after that one.
func (h *Herald) Visit(ctx context.Context, server match.ServerID) error {
	for {
		leases, err := h.claim(ctx, server, 1)
		if err != nil {
			return err
		}
		if len(leases) > 0 {
			h.visit(ctx, leases[0])
			return nil
		}
		if err := sleep(ctx, tick); err != nil {
			return play.ErrContended
		}
	}
}

// Retry lifts a server's pauses and visits it, for an admin who has changed or mended something.
func (h *Herald) Retry(ctx context.Context, scope match.Scope) error {
	if _, err := h.Play.ChangeSeason(ctx, scope, (*match.Season).Resume); err != nil {
		return err
	}
	return h.Visit(ctx, scope.Server)
}

func (h *Herald) claim(ctx context.Context, only match.ServerID, most int) ([]storage.Lease, error) {
	ctx, cancel := context.WithTimeout(ctx, leaseTime-visitTime)
	defer cancel()
	now := h.Now()
	leases, next, err := h.Store.Claim(ctx, storage.Lease{App: h.App, Server: only, Ends: now.Add(leaseTime)}, most, now)
	if !next.IsZero() {
		h.Woken(next)
	}
	return leases, err
}

func (h *Herald) visit(ctx context.Context, lease storage.Lease) {
	working, cancel := context.WithTimeout(ctx, visitTime)
	defer cancel()
	next, err := h.runSteps(discord.WithPace(working, h.pace), match.Scope{Server: lease.Server})
	if ctx.Err() != nil {
		next = h.Now() // for whichever process still runs
	} else if err != nil {
		h.Log.Warn("cannot finish a server's results; trying again", "server", lease.Server, "error", err)
		next = match.Sooner(next, h.Now().Add(retryDelay(err)))
	}
	releasing, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if h.Store.Release(releasing, lease, next) == nil && !next.IsZero() { // if not, the lease runs out
		h.Woken(next)
	}
}

// pace waits for a turn to call Discord, in a schedule that all processes share.
func (h *Herald) pace(ctx context.Context) error {
	wait, err := h.Store.BookCall(ctx, h.App, callInterval)
	if err != nil {
		return err
	}
	return sleep(ctx, wait)
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
