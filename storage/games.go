package storage

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
)

// Match returns one of the player's games, or fails with [ErrNotFound]. Unless it was prefetched, that takes a round trip.
func (snap *Snapshot) Match(ctx context.Context, id match.GameID) (match.Match, error) {
	if _, known := snap.stored[id]; !known && snap.Player.HasGame(id) {
		if _, err := snap.Matches(ctx, []match.Summary{{ID: id}}); err != nil {
			return match.Match{}, err
		}
	}
	if m, known := snap.stored[id]; known {
		return m, nil
	}
	return match.Match{}, ErrNotFound
}

// Matches reads several of the player's games in one round trip. It leaves out any that have been deleted.
func (snap *Snapshot) Matches(ctx context.Context, games []match.Summary) (matches []match.Match, err error) {
	if len(games) == 0 {
		return nil, nil
	}
	fields := make([]string, len(games))
	for i, game := range games {
		fields[i] = keys.GameField(game.ID)
	}
	texts, err := snap.store.fields(ctx, keys.Player(snap.PlayerID), fields...)
	for i, text := range texts {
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
	return matches, err
}

func decodeMatch(ref match.GameRef, text string) (match.Match, error) {
	m := match.Match{GameRef: ref}
	err := record.Match.Decode(text, &m)
	return m, damaged(keys.Player(ref.PlayerID), keys.GameField(ref.ID), err)
}

// Log returns a game's log. Unless it was prefetched, that takes a round trip.
func (snap *Snapshot) Log(ctx context.Context, m *match.Match) (engine.Log, error) {
	if packed, ok := snap.packedLogs[m.ID]; ok {
		return decodeLog(m, packed)
	}
	var packed *redis.StringCmd
	if err := snap.store.read(ctx, func(pipe redis.Pipeliner) { packed = pipe.Get(ctx, keys.Log(m.GameRef)) }); err != nil {
		return nil, err
	}
	return decodeLog(m, packed.Val())
}

func decodeLog(m *match.Match, packed string) (engine.Log, error) {
	log, err := record.DecodeLog(m, packed)
	if err != nil {
		return nil, fmt.Errorf("%w: key %s: %w", ErrDamaged, keys.Log(m.GameRef), err)
	}
	return log, nil
}
