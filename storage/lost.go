package storage

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

// A key of the wrong type has lost what it listed. A deletion finds that again by a scan of all
// keys, and removes the bad key last, so that a scan that is cut short is made again.

// replaceIndex keeps a set that is there, since another process has then come first.
var replaceIndex = redis.NewScript(`
if redis.call('TYPE', KEYS[1]).ok ~= 'set' then redis.call('UNLINK', KEYS[1]) end
for _, scope in ipairs(ARGV) do redis.call('SADD', KEYS[1], scope) end
return 1`)

// SeatsToForget is [Store.Seats], but rebuilds an index of the wrong type from the scopes that
// hold the user's name. None can be added meanwhile, as [Store.enrol] fails.
func (s *Store) SeatsToForget(ctx context.Context, user match.UserID) ([]match.Seat, error) {
	if seats, err := s.Seats(ctx, user); !errors.Is(err, ErrDamaged) {
		return seats, err
	}
	call := &scriptCall{keys: []string{scopesKey(user)}}
	err := s.scan(ctx, keyPrefix+"{*}:names", hashType, func(keys []string) error {
		named := make([]*redis.BoolCmd, len(keys))
		err := s.survey(ctx, func(pipe redis.Pipeliner) {
			for i, key := range keys {
				named[i] = pipe.HExists(ctx, key, user.String())
			}
		})
		if err != nil {
			return err
		}
		for i, key := range keys {
			if scope, name := splitKey(key); name != "" && named[i].Val() {
				call.arguments = append(call.arguments, scope.String())
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := s.evaluate(ctx, replaceIndex, call); err != nil {
		return nil, classify(err)
	}
	if err := call.reply.Err(); err != nil {
		return nil, classify(err)
	}
	return s.Seats(ctx, user)
}

// deleteLost deletes what [inventory.deletion] leaves: keys of the wrong type, and what they listed.
func (s *Store) deleteLost(ctx context.Context, found []inventory) error {
	for _, v := range found {
		if failure(v.player) != nil {
			if err := s.deleteLostLogs(ctx, v.Seat); err != nil {
				return err
			}
		}
		if failure(v.duels) != nil {
			if err := s.deleteLostDuels(ctx, v.Seat); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) deleteLostLogs(ctx context.Context, seat match.Seat) error {
	var t transaction
	err := s.scan(ctx, scopeKey(seat.Scope, "log:"+seat.User.String()+":*"), anyType, func(keys []string) error {
		for _, key := range keys {
			t.delete(key)
		}
		return nil
	})
	if err != nil {
		return err
	}
	t.delete(playerKey(seat))
	return s.run(ctx, &t)
}

func (s *Store) deleteLostDuels(ctx context.Context, seat match.Seat) error {
	var own []match.Ref
	prefix := scopeKey(seat.Scope, "duel:")
	err := s.scan(ctx, prefix+"*", hashType, func(keys []string) error {
		ids := make([]string, len(keys))
		for i, key := range keys {
			ids[i] = key[len(prefix):]
		}
		duels, err := s.loadDuels(ctx, duelRefs(seat, ids))
		for _, duel := range duels {
			if duel.Challenger.User == seat.User || duel.Opponent.User == seat.User {
				own = append(own, match.Ref{Seat: seat, ID: duel.ID})
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	var t transaction
	t.dropDuels(seat, own)
	return s.run(ctx, &t)
}
