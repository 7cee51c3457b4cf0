package redisx

import (
	"cmp"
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

// Type is a key's type, as Redis's TYPE command names it.
type Type string

// The types. AnyType skips the type check.
const (
	AnyType   Type = ""
	Hash      Type = "hash"
	String    Type = "string"
	SortedSet Type = "zset"
)

// Transaction is a list of writes that all happen if every guard holds, or else none does. Its keys
// must share a hash tag. It is safe to send twice if it guards a field that it also changes.
type Transaction struct {
	keys      []string
	types     []Type
	guards    []string
	writes    []string
	err       error // why it must not run
	alongside []func(redis.Pipeliner)
}

// Expect lets the transaction run only while a hash field has this value; "" means absent.
func (t *Transaction) Expect(key, field, value string) { t.guard(t.index(key, Hash), field, value) }

// ExpectScore is [Transaction.Expect] for a member of a sorted set.
func (t *Transaction) ExpectScore(key, member, score string) {
	t.guard(t.index(key, SortedSet), member, score)
}

func (t *Transaction) guard(index, field, value string) {
	guard := []string{index, field, value}
	for earlier := range slices.Chunk(t.guards, len(guard)) {
		if slices.Equal(earlier, guard) {
			return
		}
	}
	t.guards = append(t.guards, guard...)
}

// ExpectLength lets the transaction run only while a hash has this many fields.
func (t *Transaction) ExpectLength(key string, fields int) { t.Expect(key, "", strconv.Itoa(fields)) }

// Write adds any command whose first argument is the key. The key must be absent or of the given type.
func (t *Transaction) Write(command, key string, kind Type, arguments ...string) {
	t.writes = append(append(t.writes, command, t.index(key, kind), strconv.Itoa(len(arguments))), arguments...)
}

// SetFields sets fields of a hash, each followed by its value.
func (t *Transaction) SetFields(key string, pairs ...string) {
	t.Write("HSET", key, Hash, pairs...)
}

// DeleteField deletes a field of a hash.
func (t *Transaction) DeleteField(key, field string) { t.Write("HDEL", key, Hash, field) }

// Delete deletes a key of any type.
func (t *Transaction) Delete(key string) { t.Write("UNLINK", key, AnyType) }

// MoveSortedSet replaces a key with a sorted set, which may be absent, in constant time.
func (t *Transaction) MoveSortedSet(from, to string) {
	t.Delete(to)                              // RENAME would block while it frees the old value
	t.Write("ZADD", from, SortedSet, "0", "") // and fails on an absent key
	t.Write("RENAME", from, SortedSet, to)
	t.Write("ZREM", to, AnyType, "")
}

// Expire takes a duration, not a moment, since Redis's clock may differ from the bot's.
func (t *Transaction) Expire(key string, after time.Duration) {
	t.Write("PEXPIRE", key, AnyType, strconv.FormatInt(max(1, after.Milliseconds()), 10))
}

// Alongside adds commands to the transaction's round trip. They run whether or not its guards hold.
func (t *Transaction) Alongside(queue func(redis.Pipeliner)) {
	t.alongside = append(t.alongside, queue)
}

// Fail keeps the transaction from running, unless err is nil. The first error is kept.
func (t *Transaction) Fail(err error) { t.err = cmp.Or(t.err, err) }

// Err is the error given to [Transaction.Fail], if any.
func (t *Transaction) Err() error { return t.err }

// index is the key's place in KEYS, which Lua counts from 1.
func (t *Transaction) index(key string, kind Type) string {
	i := slices.Index(t.keys, key)
	if i < 0 {
		i = len(t.keys)
		t.keys, t.types = append(t.keys, key), append(t.types, kind)
	} else if kind != AnyType {
		t.types[i] = kind
	}
	return strconv.Itoa(i + 1)
}

// arguments returns the script's ARGV, as a []any so that go-redis need not copy it.
func (t *Transaction) arguments() []any {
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

// Run sends the transactions in one round trip. Each succeeds or fails on its own, and one whose
// guard does not hold fails with [ErrConflict].
func (c *Client) Run(ctx context.Context, transactions ...*Transaction) (err error) {
	calls := make([]*Call, len(transactions))
	for i, t := range transactions {
		if t.err != nil {
			return t.err
		}
		calls[i] = &Call{Keys: t.keys, Arguments: t.arguments(), alongside: t.alongside}
	}
	if err := c.evaluate(ctx, transactionScript, calls...); err != nil {
		return c.classifyWrite(err)
	}
	for _, call := range calls {
		if written, failed := call.Reply.Bool(); failed != nil {
			err = PreferError(err, c.classifyWrite(failed))
		} else if !written {
			err = PreferError(err, ErrConflict)
		}
	}
	return err
}
