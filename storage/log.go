package storage

import (
	"context"
	"fmt"
	"strconv"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// appendLog adds actions to the log of a game. stored is the game before those actions.
func appendLog(t *redisx.Transaction, stored *match.Match, ref match.GameRef, actions engine.Log) {
	offset, tail := record.EncodeLogTail(stored, actions)
	t.Write("SETRANGE", keys.Log(ref), redisx.String, strconv.Itoa(offset), tail)
}

func (s *Store) log(ctx context.Context, m *match.Match) (engine.Log, error) {
	var packed *redis.StringCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { packed = pipe.Get(ctx, keys.Log(m.GameRef)) }); err != nil {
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
