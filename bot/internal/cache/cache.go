// Package cache makes the bounded maps in which the bot remembers recent messages and users.
package cache

import lru "github.com/hashicorp/golang-lru/v2"

// The sizes of the caches that have an entry for each message, and for each user.
const (
	Messages = 4096
	Users    = 20_000
)

// New returns a cache that drops its least recently used entry when it is full. It is safe for
// concurrent use. Size must be positive.
func New[K comparable, V any](size int) *lru.Cache[K, V] {
	entries, err := lru.New[K, V](size)
	if err != nil {
		panic(err)
	}
	return entries
}
