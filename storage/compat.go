package storage

import (
	"context"

	"twenty48/engine"
	"twenty48/engine/match"
)

// TakeDaily is [Snapshot.TakeTry] for today's daily game.
//
// Deprecated: Use [Snapshot.TakeTry].
func (snap *Snapshot) TakeDaily(ctx context.Context, offered engine.Seed) (engine.Seed, error) {
	today, _ := snap.Server.Contest(match.Daily, snap.now)
	return snap.TakeTry(ctx, &today, offered)
}
