// Package announce does the scheduled work of each server: it gives out titles, posts results, keeps the
// live leaderboard current, closes the cards of events and duels, keeps the winner's role with the winners,
// and drops members who have left.
//
// A sorted set in Redis lists the servers by when they next have work due. A process claims a due server
// with a lease and makes a run: it reads the server's [season.ServerState], makes each step, and stores when
// to come again. Every step is safe to interrupt and repeat, so a run that dies is simply made again.
package announce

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
	"twenty48/engine/season"
	"twenty48/render"
	"twenty48/storage"
)

const (
	// callInterval leaves a third of the client's 45 calls a second to reaction boards and duel cards.
	callInterval = time.Second / 30
	// runsAtOnce is enough to keep that pace when every call and every round trip is slow.
	runsAtOnce = 32
	// A run ends before its lease does, so that no two overlap.
	runTime   = 25 * time.Second
	leaseTime = 30 * time.Second
	// pollInterval is how soon a process finds work that another one scheduled and then did not do.
	pollInterval = 30 * time.Second
	// Run reads the clock this often. It cannot sleep until the next work, since the clock may jump.
	tick = 250 * time.Millisecond
)

// Announcer serves the servers of one application. Any number of processes can each run one.
type Announcer struct {
	App      match.AppID
	Client   *discord.Client
	Channels *edit.Channels
	Store    *storage.Store
	Play     *play.Service
	Tiles    func() render.Tiles
	Now      func() time.Time
	Log      *slog.Logger
	// OnRelayRun, if set, is told after each run in a server with a relay which card is current, or 0 if none is.
	OnRelayRun func(match.ServerID, match.MessageID)

	mu       sync.Mutex
	nextPoll time.Time
}

// OnScheduled notes that a server has something due at a moment.
func (a *Announcer) OnScheduled(at time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if at.Before(a.nextPoll) {
		a.nextPoll = at
	}
}

// timeToPoll reports whether work may be due, and if so sets the time of the next poll.
func (a *Announcer) timeToPoll(now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if wait := a.nextPoll.Sub(now); wait > 0 && wait <= pollInterval { // a longer wait means that the clock was set back
		return false
	}
	a.nextPoll = now.Add(pollInterval)
	return true
}

// Run runs each server as it falls due, until ctx ends.
func (a *Announcer) Run(ctx context.Context) {
	var runs sync.WaitGroup
	defer runs.Wait()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	busy, outageLog := make(chan struct{}, runsAtOnce), rate.Sometimes{Interval: 10 * time.Minute}
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		for ctx.Err() == nil && len(busy) < cap(busy) && a.timeToPoll(a.Now()) {
			leases, err := a.claim(ctx, 0, cap(busy)-len(busy))
			if err != nil && ctx.Err() == nil {
				outageLog.Do(func() { a.Log.Warn("cannot look for results that are due; trying again", "error", err) })
			}
			for _, lease := range leases {
				busy <- struct{}{}
				runs.Go(func() {
					defer func() { <-busy }()
					a.serve(ctx, lease)
				})
			}
			// Waiting for a free place here, and not for the next tick, keeps a long queue moving.
			busy <- struct{}{}
			<-busy
		}
	}
}

// RunServer does what is due in one server now, for an admin who is waiting. If another run is under
// way there, it goes after that one.
func (a *Announcer) RunServer(ctx context.Context, server match.ServerID) error {
	for {
		leases, err := a.claim(ctx, server, 1)
		if err != nil {
			return err
		}
		if len(leases) > 0 {
			a.serve(ctx, leases[0])
			return nil
		}
		if err := sleep(ctx, tick); err != nil {
			return play.ErrConflict
		}
	}
}

// Retry lifts a server's pauses and runs it, for an admin who has changed or mended something.
func (a *Announcer) Retry(ctx context.Context, scope match.Scope) error {
	if _, err := a.Play.ChangeSeason(ctx, scope, (*season.Season).Resume); err != nil {
		return err
	}
	return a.RunServer(ctx, scope.Server)
}

func (a *Announcer) claim(ctx context.Context, only match.ServerID, most int) ([]storage.Lease, error) {
	ctx, cancel := context.WithTimeout(ctx, leaseTime-runTime)
	defer cancel()
	now := a.Now()
	leases, next, err := a.Store.Claim(ctx, storage.Lease{App: a.App, Server: only, Ends: now.Add(leaseTime)}, most, now)
	if !next.IsZero() {
		a.OnScheduled(next)
	}
	return leases, err
}

// serve makes a run under a lease, and releases it.
func (a *Announcer) serve(ctx context.Context, lease storage.Lease) {
	working, cancel := context.WithTimeout(ctx, runTime)
	defer cancel()
	next := a.runSteps(discord.WithPace(working, a.pace), match.Scope{Server: lease.Server})
	if ctx.Err() != nil {
		next = a.Now() // for whichever process still runs
	}
	releasing, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if a.Store.Release(releasing, lease, next) == nil && !next.IsZero() { // if not, the lease runs out
		a.OnScheduled(next)
	}
}

// pace waits for a turn to call Discord, in a schedule that all processes share.
func (a *Announcer) pace(ctx context.Context) error {
	wait, err := a.Store.ReserveCall(ctx, a.App, callInterval)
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
