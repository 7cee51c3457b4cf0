package storage

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
)

// A log is a Redis string with two actions a byte, the earlier in the high half. A move writes
// one byte at its end, so it costs the same however long the game is.

// appendLog writes the actions that led on from a game as it was stored.
func (t *transaction) appendLog(stored *match.Match, ref match.Ref, actions engine.Log) {
	if stored.Game.Actions%2 == 1 {
		actions = append(engine.Log{stored.LastAction}, actions...)
	}
	packed := make([]byte, (len(actions)+1)/2)
	for i, action := range actions {
		packed[i/2] |= byte(action) << halfShift(i)
	}
	t.write("SETRANGE", logKey(ref), stringType, strconv.Itoa(stored.Game.Actions/2), string(packed))
}

func (s *Store) log(ctx context.Context, m *match.Match) (engine.Log, error) {
	var packed *redis.StringCmd
	if err := s.pipeline(ctx, func(pipe redis.Pipeliner) { packed = pipe.Get(ctx, logKey(m.Ref)) }); err != nil {
		return nil, err
	}
	return decodeLog(m, packed.Val())
}

// decodeLog checks a log by replaying it, since it has no checksum.
func decodeLog(m *match.Match, packed string) (engine.Log, error) {
	var replayed engine.Game
	log, err := unpackLog(packed, m.Game.Actions)
	if err == nil {
		replayed, err = m.Game.Replay(log)
	}
	if err == nil && (replayed.Board != m.Game.Board || replayed.Moves != m.Game.Moves) {
		err = errors.New("it does not lead to the stored board")
	}
	if err != nil {
		return nil, fmt.Errorf("%w: key %s: %w", ErrDamaged, logKey(m.Ref), err)
	}
	return log, nil
}

// unpackLog reads the first actions of a log. It may hold more, if a move came after the game was read.
func unpackLog(packed string, actions int) (engine.Log, error) {
	if len(packed) < (actions+1)/2 {
		return nil, fmt.Errorf("its %d bytes cannot hold %d actions", len(packed), actions)
	}
	log := make(engine.Log, actions)
	for i := range log {
		log[i] = engine.Action(packed[i/2] >> halfShift(i) & 0xF)
		if log[i] == 0 || log[i] > engine.Undo {
			return nil, fmt.Errorf("action %d is unknown", i+1)
		}
	}
	return log, nil
}

func halfShift(index int) int { return 4 * (1 - index%2) }
