package storage

import (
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

func (l hashLayout[T]) decode(key string, read *redis.SliceCmd) (value T, err error) {
	for i, stored := range redisx.Strings(read.Val()) {
		if err := l[i].format.Decode(stored, &value); err != nil {
			return value, damaged(key, l[i].name, err)
		}
	}
	return value, nil
}

// rewrite adds to t the fields that have changed since they were read, and guards them all.
func (l hashLayout[T]) rewrite(t *redisx.Transaction, key string, read *redis.SliceCmd, value *T) {
	for i, stored := range redisx.Strings(read.Val()) {
		t.Expect(key, l[i].name, stored)
		changed := encode(t, l[i].format, value)
		switch isDefault := changed == encode(t, l[i].format, new(T)); {
		case isDefault && stored != "":
			t.DeleteField(key, l[i].name)
		case !isDefault && changed != stored:
			t.SetFields(key, l[i].name, changed)
		}
	}
}

// update reads the value, lets change alter it and add to the transaction, and writes it back.
func (l hashLayout[T]) update(ctx context.Context, s *Store, key string, change func(*T, *redisx.Transaction)) (value T, err error) {
	var read *redis.SliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { read = l.queueRead(ctx, pipe, key) }); err != nil {
		return value, err
	}
	if value, err = l.decode(key, read); err != nil {
		return value, err
	}
	var t redisx.Transaction
	change(&value, &t)
	l.rewrite(&t, key, read, &value)
	return value, s.redis.Run(ctx, &t)
}

// updateRecord is [hashLayout.update] for a hash of one record.
func updateRecord[T any](ctx context.Context, s *Store, key string, format record.Format[T], change func(*T, *redisx.Transaction)) (T, error) {
	return hashLayout[T]{{keys.RecordField, format}}.update(ctx, s, key, change)
}
