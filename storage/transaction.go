package storage

import (
	"context"
	_ "embed"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"
)

//go:embed transaction.lua
var transactionSource string

var transactionScript = redis.NewScript(transactionSource)

// keyType is a type as Redis's TYPE names it.
type keyType string

const (
	anyType    keyType = ""
	hashType   keyType = "hash"
	stringType keyType = "string"
	zsetType   keyType = "zset"
)

// transaction is a set of writes within one scope that happen together or not at all.
// One that guards a field which it also changes is safe to send twice.
type transaction struct {
	keys   []string
	types  []keyType
	guards []string
	writes []string
	err    error // why it must not run
	// alongside queues commands that share the round trip, whatever comes of it.
	alongside []func(redis.Pipeliner)
}

// expect lets the transaction run only while a hash field has this value; "" means absent.
func (t *transaction) expect(key, field, value string) { t.guard(t.index(key, hashType), field, value) }

// expectScore is expect for a member of a sorted set.
func (t *transaction) expectScore(key, member, score string) {
	t.guard(t.index(key, zsetType), member, score)
}

func (t *transaction) guard(index, field, value string) {
	guard := []string{index, field, value}
	for earlier := range slices.Chunk(t.guards, len(guard)) {
		if slices.Equal(earlier, guard) {
			return
		}
	}
	t.guards = append(t.guards, guard...)
}

// expectLength lets the transaction run only while a hash has this many fields.
func (t *transaction) expectLength(key string, fields int) { t.expect(key, "", strconv.Itoa(fields)) }

func (t *transaction) write(command, key string, kind keyType, arguments ...string) {
	t.writes = append(append(t.writes, command, t.index(key, kind), strconv.Itoa(len(arguments))), arguments...)
}

func (t *transaction) setFields(key string, pairs ...string) {
	t.write("HSET", key, hashType, pairs...)
}
func (t *transaction) deleteField(key, field string) { t.write("HDEL", key, hashType, field) }
func (t *transaction) delete(key string)             { t.write("UNLINK", key, anyType) }

// expire takes a duration, not a moment, since Redis's clock may differ from the bot's.
func (t *transaction) expire(key string, after time.Duration) {
	t.write("PEXPIRE", key, anyType, strconv.FormatInt(max(1, after.Milliseconds()), 10))
}

// index is the key's place in KEYS, which Lua counts from 1.
func (t *transaction) index(key string, kind keyType) string {
	i := slices.Index(t.keys, key)
	if i < 0 {
		i = len(t.keys)
		t.keys, t.types = append(t.keys, key), append(t.types, kind)
	} else if kind != anyType {
		t.types[i] = kind
	}
	return strconv.Itoa(i + 1)
}

// arguments are the script's ARGV, as the client takes them without copying.
func (t *transaction) arguments() []any {
	all := make([]any, 0, len(t.types)+1+len(t.guards)+len(t.writes))
	for _, kind := range t.types {
		all = append(all, string(kind))
	}
	all = append(all, len(t.guards)/3)
	for _, part := range [...][]string{t.guards, t.writes} {
		for _, argument := range part {
			all = append(all, argument)
		}
	}
	return all
}

// run sends the transactions in one round trip. Each is written or not on its own.
func (s *Store) run(ctx context.Context, transactions ...*transaction) (err error) {
	calls := make([]*scriptCall, len(transactions))
	for i, t := range transactions {
		if t.err != nil {
			return t.err
		}
		calls[i] = &scriptCall{keys: t.keys, arguments: t.arguments(), alongside: t.alongside}
	}
	if err := s.evaluate(ctx, transactionScript, calls...); err != nil {
		return s.classifyWrite(err)
	}
	for _, call := range calls {
		if written, failed := call.reply.Bool(); failed != nil {
			err = graver(err, s.classifyWrite(failed))
		} else if !written {
			err = graver(err, ErrConflict)
		}
	}
	return err
}

// CheckWrite makes a write as a move would, with every command that a transaction uses, and leaves
// nothing behind. It fails with a [RefusedError] if Redis answers but nobody could play on it.
// On a Cluster it reaches one node.
func (s *Store) CheckWrite(ctx context.Context) error {
	var t transaction
	t.expect(checkKey, recordField, "")
	t.expectLength(emptyKey, 0)
	t.setFields(checkKey, seedField, "1") // first, as Redis minds maxmemory only until a script has written
	t.expire(checkKey, time.Minute)
	t.write("HINCRBY", checkKey, anyType, seedField, "1")
	t.deleteField(checkKey, seedField)
	t.write("ZREM", checkKey, anyType, "1")
	t.delete(checkKey) // the deletions are tried before they are needed
	t.write("ZADD", checkKey, anyType, "GT", "1", "1")
	t.delete(checkKey)
	t.write("SETRANGE", checkKey, anyType, "0", "1")
	t.delete(checkKey)
	return s.run(ctx, &t)
}
