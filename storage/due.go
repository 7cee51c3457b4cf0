package storage

import (
	"context"
	_ "embed"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/redisx"
)

var (
	//go:embed claim.lua
	claimSource string
	//go:embed pace.lua
	paceSource string

	claimScript = redis.NewScript(claimSource)
	paceScript  = redis.NewScript(paceSource)
)

// Lease gives one process the sole right to do a server's due work, until it ends.
type Lease struct {
	App    match.AppID
	Server match.ServerID
	Ends   time.Time
}

func schedule(ctx context.Context, pipe redis.Pipeliner, app match.AppID, server match.ServerID, at time.Time) {
	pipe.ZAddLT(ctx, keys.Due(app), redis.Z{Score: float64(at.UnixMilli()), Member: server.String()})
}

// Schedule schedules work for servers at a moment. A server that is already due sooner stays so.
func (s *Store) Schedule(ctx context.Context, app match.AppID, at time.Time, servers ...match.ServerID) error {
	return s.redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for _, server := range servers {
			schedule(ctx, pipe, app, server, at)
		}
	})
}

// Schedule is [Store.Schedule] for the snapshot's server, in the round trip of the commit.
func (snap *Snapshot) Schedule(ctx context.Context, app match.AppID, at time.Time) {
	snap.pending.Alongside(func(pipe redis.Pipeliner) {
		schedule(ctx, pipe, app, snap.PlayerID.Scope.Server, at)
	})
}

// Claim leases up to most due servers, alternating between the oldest and the newest. If the
// lease names a server, it claims only that one, due or not. next is when to claim again, or zero for never.
func (s *Store) Claim(ctx context.Context, lease Lease, most int, now time.Time) (leases []Lease, next time.Time, err error) {
	only := ""
	if lease.Server != 0 {
		only = lease.Server.String()
	}
	call := redisx.Call{Keys: []string{keys.Due(lease.App), keys.Claimed(lease.App)}, Arguments: []any{now.UnixMilli(), lease.Ends.UnixMilli(), most, only}}
	if err := s.redis.Eval(ctx, claimScript, &call); err != nil {
		return nil, next, err
	}
	reply, err := call.Reply.StringSlice()
	if err != nil {
		return nil, next, s.redis.Classify(err)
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

// Release ends a lease, and schedules the server for next unless that is zero. It does nothing if
// another process has taken the lease over.
func (s *Store) Release(ctx context.Context, lease Lease, next time.Time) error {
	var t redisx.Transaction
	server := lease.Server.String()
	t.ExpectScore(keys.Claimed(lease.App), server, strconv.FormatInt(lease.Ends.UnixMilli(), 10))
	if !next.IsZero() {
		t.Write("ZADD", keys.Due(lease.App), redisx.SortedSet, "LT", strconv.FormatInt(next.UnixMilli(), 10), server)
	}
	t.Write("ZREM", keys.Claimed(lease.App), redisx.SortedSet, server)
	if err := s.redis.Run(ctx, &t); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil
}

// ReserveCall books a call to Discord in a schedule that keeps all the application's processes one
// interval apart, and returns how long to wait for it.
func (s *Store) ReserveCall(ctx context.Context, app match.AppID, interval time.Duration) (time.Duration, error) {
	call := redisx.Call{Keys: []string{keys.Pace(app)}, Arguments: []any{interval.Milliseconds()}}
	if err := s.redis.Eval(ctx, paceScript, &call); err != nil {
		return 0, err
	}
	millis, err := call.Reply.Int64()
	return time.Duration(millis) * time.Millisecond, s.redis.Classify(err)
}
