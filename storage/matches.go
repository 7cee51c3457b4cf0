package storage

import (
	"context"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/redisx"
)

// Matches is [Snapshot.Match] for several games in one round trip. It leaves out any that have gone since.
func (snap *Snapshot) Matches(ctx context.Context, games []match.Summary) ([]match.Match, error) {
	if len(games) == 0 {
		return nil, nil
	}
	fields := make([]string, len(games))
	for i, game := range games {
		fields[i] = keys.GameField(game.ID)
	}
	var read *redis.SliceCmd
	if err := snap.store.read(ctx, func(pipe redis.Pipeliner) { read = pipe.HMGet(ctx, keys.Player(snap.PlayerID), fields...) }); err != nil {
		return nil, err
	}
	var matches []match.Match
	for i, text := range redisx.Strings(read.Val()) {
		id := games[i].ID
		if _, known := snap.stored[id]; !known && text != "" {
			m, err := decodeMatch(match.GameRef{PlayerID: snap.PlayerID, ID: id}, text)
			if err != nil {
				return nil, err
			}
			snap.stored[id] = m
		}
		if m, known := snap.stored[id]; known {
			matches = append(matches, m)
		}
	}
	return matches, nil
}
