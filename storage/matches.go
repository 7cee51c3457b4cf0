package storage

import (
	"context"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

// Matches returns several of the player's games in one round trip, without any that have gone since.
func (snap *Snapshot) Matches(ctx context.Context, games []match.Summary) ([]match.Match, error) {
	if len(games) == 0 {
		return nil, nil
	}
	fields := make([]string, len(games))
	for i, game := range games {
		fields[i] = gameField(game.ID)
	}
	var read *redis.SliceCmd
	if err := snap.store.pipeline(ctx, func(pipe redis.Pipeliner) { read = pipe.HMGet(ctx, playerKey(snap.Seat), fields...) }); err != nil {
		return nil, err
	}
	var matches []match.Match
	for i, record := range texts(read.Val()) {
		if record == "" {
			continue
		}
		m, err := decodeMatch(match.Ref{Seat: snap.Seat, ID: games[i].ID}, record)
		if err != nil {
			return nil, err
		}
		matches = append(matches, m)
	}
	return matches, nil
}
