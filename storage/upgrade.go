package storage

import (
	"context"
	_ "embed"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

var (
	//go:embed upgrade.lua
	upgradeSource string
	upgradeScript = redis.NewScript(upgradeSource)
)

const (
	// upgraded is the value of [keys.Upgrade] once nothing is left to do.
	upgraded = "done"
	// spareTime is what an unfinished upgrade leaves to its caller, for the rest of its work.
	spareTime = 500 * time.Millisecond
)

// ErrUpgrading means that a large server's league is still being built. Asking again goes on with it.
var ErrUpgrading = errors.New("the server's league is still being built")

// upgrade builds the leagues and turnouts of the weeks that a server began in format 3, which had neither.
// It goes in short steps and keeps its progress in Redis, so callers share the work, and one whose time
// runs short gets [ErrUpgrading] and leaves the rest to the next.
func (s *Store) upgrade(ctx context.Context, scope match.Scope, now time.Time) error {
	if err := s.CheckRestored(ctx); err != nil { // some of the players may be still to come
		return err
	}
	call := redisx.Call{Keys: []string{keys.Upgrade(scope), keys.Names(scope)}, Arguments: []any{record.ScoreStep, match.LeagueDailies}}
	for _, monday := range match.KeptWeeks(now) {
		call.Keys = append(call.Keys, keys.Leaderboard(scope, monday.League()), keys.Turnout(scope, monday),
			keys.ModeTurnout(scope, monday, match.ModeDaily), keys.ModeTurnout(scope, monday, match.ModeSolo))
		for _, daily := range monday.Dailies() {
			call.Keys = append(call.Keys, keys.Leaderboard(scope, daily))
		}
		for size := engine.MinSize; size <= engine.MaxSize; size++ {
			call.Keys = append(call.Keys, keys.Leaderboard(scope, match.Leaderboard{Span: match.OneWeek, Size: size, From: monday}))
		}
		call.Arguments = append(call.Arguments, monday.League().Expires().Sub(now).Milliseconds())
	}
	for {
		if err := s.redis.Eval(ctx, upgradeScript, &call); err != nil {
			return err
		}
		if done, _ := call.Reply.Bool(); done {
			return nil
		}
		if deadline, bounded := ctx.Deadline(); bounded && time.Until(deadline) < spareTime {
			return ErrUpgrading
		}
	}
}
