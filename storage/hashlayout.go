package storage

import (
	"cmp"
	"context"

	"github.com/redis/go-redis/v9"

	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// hashLayout says which fields of a hash hold a value, each with the format of its part of that value.
// The value's default is zero, and a part that has its default is not stored.
type hashLayout[T any] []hashField[T]

type hashField[T any] struct {
	name   string
	format record.Format[T]
}

func (l hashLayout[T]) queueRead(ctx context.Context, pipe redis.Pipeliner, key string) *redis.SliceCmd {
	names := make([]string, len(l))
	for i, field := range l {
		names[i] = field.name
	}
	return pipe.HMGet(ctx, key, names...)
}

// decode leaves out the parts that are damaged, and returns the first such damage with the rest.
func (l hashLayout[T]) decode(key string, read *redis.SliceCmd) (value T, damage error) {
	for i, stored := range redisx.Strings(read.Val()) {
		withPart := value
		if err := l[i].format.Decode(stored, &withPart); err != nil {
			damage = cmp.Or(damage, damaged(key, l[i].name, err))
		} else {
			value = withPart
		}
	}
	return value, damage
}

// rewrite adds to t the fields that have changed since they were read, and guards them all. A damaged
// field is never written: t fails if the value has anything to put there, or no other part.
func (l hashLayout[T]) rewrite(t *redisx.Transaction, key string, read *redis.SliceCmd, value *T) {
	for i, stored := range redisx.Strings(read.Val()) {
		t.Expect(key, l[i].name, stored)
		changed := encode(t, l[i].format, value)
		if changed == stored {
			continue
		}
		switch isDefault, err := changed == encode(t, l[i].format, new(T)), l[i].format.Decode(stored, new(T)); {
		case err != nil && (!isDefault || len(l) == 1):
			t.Fail(damaged(key, l[i].name, err))
		case !isDefault:
			t.SetFields(key, l[i].name, changed)
		case err == nil && stored != "":
			t.DeleteField(key, l[i].name)
		}
	}
}

// update reads the value, lets change alter it and add to the transaction, and writes it back.
func (l hashLayout[T]) update(ctx context.Context, s *Store, key string, change func(*T, *redisx.Transaction)) (value T, err error) {
	var read *redis.SliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { read = l.queueRead(ctx, pipe, key) }); err != nil {
		return value, err
	}
	value, _ = l.decode(key, read) // rewrite fails if the damage matters
	var t redisx.Transaction
	change(&value, &t)
	l.rewrite(&t, key, read, &value)
	return value, s.redis.Run(ctx, &t)
}

// updateRecord is [hashLayout.update] for a hash of one record.
func updateRecord[T any](ctx context.Context, s *Store, key string, format record.Format[T], change func(*T, *redisx.Transaction)) (T, error) {
	return hashLayout[T]{{keys.RecordField, format}}.update(ctx, s, key, change)
}
