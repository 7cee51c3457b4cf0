package record

import (
	"errors"
	"fmt"

	"twenty48/engine"
	"twenty48/engine/match"
)

// A log holds two actions a byte, the earlier in the high half. A move writes one byte at its end,
// so it costs the same however long the game is.

// EncodeLogTail returns the bytes that add actions to a stored game's log, and the offset to write them at.
func EncodeLogTail(stored *match.Match, actions engine.Log) (offset int, tail string) {
	if stored.Game.Actions%2 == 1 { // the last byte is half full, and is written again
		actions = append(engine.Log{stored.LastAction}, actions...)
	}
	packed := make([]byte, (len(actions)+1)/2)
	for i, action := range actions {
		packed[i/2] |= byte(action) << halfShift(i)
	}
	return stored.Game.Actions / 2, string(packed)
}

// DecodeLog returns a game's log. A log has no checksum, so it is checked by replaying it.
func DecodeLog(m *match.Match, packed string) (engine.Log, error) {
	log, err := unpackLog(packed, m.Game.Actions)
	if err != nil {
		return nil, err
	}
	replayed, err := m.Game.Replay(log)
	if err != nil {
		return nil, err
	}
	if replayed.Board != m.Game.Board || replayed.Moves != m.Game.Moves {
		return nil, errors.New("it does not lead to the stored board")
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
