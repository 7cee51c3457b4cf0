package storage

import (
	"context"
	_ "embed"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

var (
	//go:embed claim.lua
	claimSource string
	//go:embed pace.lua
	paceSource string

	claimScript = redis.NewScript(claimSource)
	paceScript  = redis.NewScript(paceSource)
)

// Lease is a process's sole right to see to a server, until it runs out.
type Lease struct {
	App    match.AppID
	Server match.ServerID
	Ends   time.Time
}

func wake(ctx context.Context, pipe redis.Pipeliner, app match.AppID, server match.ServerID, at time.Time) {
	pipe.ZAddLT(ctx, dueKey(app), redis.Z{Score: float64(at.UnixMilli()), Member: server.String()})
}

// Wake notes that servers have something due at a moment, unless they have something sooner.
func (s *Store) Wake(ctx context.Context, app match.AppID, at time.Time, servers ...match.ServerID) error {
	return s.pipeline(ctx, func(pipe redis.Pipeliner) {
		for _, server := range servers {
			wake(ctx, pipe, app, server, at)
		}
	})
}

// Wake is [Store.Wake] for the snapshot's server, in the round trip of the commit.
func (snap *Snapshot) Wake(ctx context.Context, app match.AppID, at time.Time) {
	snap.pending.alongside = append(snap.pending.alongside, func(pipe redis.Pipeliner) {
		wake(ctx, pipe, app, snap.Seat.Scope.Server, at)
	})
}

// Claim leases up to most of the servers that are due, the longest due and the newest in turn. If the lease names a
// server, it claims that one alone, due or not. It also tells when more falls due, or zero for never.
func (s *Store) Claim(ctx context.Context, lease Lease, most int, now time.Time) (leases []Lease, next time.Time, err error) {
	only := ""
	if lease.Server != 0 {
		only = lease.Server.String()
	}
	call := scriptCall{keys: []string{dueKey(lease.App), claimedKey(lease.App)}, arguments: []any{now.UnixMilli(), lease.Ends.UnixMilli(), most, only}}
	if err := s.evaluate(ctx, claimScript, &call); err != nil {
		return nil, next, classify(err)
	}
	reply, err := call.reply.StringSlice()
	if err != nil {
		return nil, next, classify(err)
	}
	if millis, err := strconv.ParseInt(reply[0], 10, 64); err == nil {
		next = time.UnixMilli(millis)
	}
	for _, server := range reply[1:] {
		lease.Server = match.ParseID[match.ServerID](server)
		leases = append(leases, lease)
	}
	return leases, next, nil
}

// Release gives a server back, with the time at which it is next due, or zero for never.
// If the lease has passed to another process, the server is that one's to give back.
func (s *Store) Release(ctx context.Context, lease Lease, next time.Time) error {
	var t transaction
	server := lease.Server.String()
	t.expectScore(claimedKey(lease.App), server, strconv.FormatInt(lease.Ends.UnixMilli(), 10))
	if !next.IsZero() {
		t.write("ZADD", dueKey(lease.App), zsetType, "LT", strconv.FormatInt(next.UnixMilli(), 10), server)
	}
	t.write("ZREM", claimedKey(lease.App), zsetType, server)
	if err := s.run(ctx, &t); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil
}

// BookCall books a call to Discord in a schedule that keeps all the application's processes one
// interval apart, and returns how long to wait for it.
func (s *Store) BookCall(ctx context.Context, app match.AppID, interval time.Duration) (time.Duration, error) {
	call := scriptCall{keys: []string{paceKey(app)}, arguments: []any{interval.Milliseconds()}}
	if err := s.evaluate(ctx, paceScript, &call); err != nil {
		return 0, classify(err)
	}
	millis, err := call.reply.Int64()
	return time.Duration(millis) * time.Millisecond, classify(err)
}
