package storage

import (
	"context"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/redisx"
)

// Matches returns several of the player's games in one round trip, without any that have gone since.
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
		if text == "" {
			continue
		}
		m, err := decodeMatch(match.GameRef{PlayerID: snap.PlayerID, ID: games[i].ID}, text)
		if err != nil {
			return nil, err
		}
		matches = append(matches, m)
	}
	return matches, nil
}
