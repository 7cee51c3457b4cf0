package solver

import (
	"sync"

	"twenty48/engine/solver/internal/packed"
)

const cacheBits = 15

// cache remembers the values of boards within one analysis or trial, where many orders of moves and
// spawns lead to the same board. A newer entry simply replaces an older one in its place.
type cache struct {
	entries [1 << cacheBits]cacheEntry
	// generation goes up with each use, which makes all entries stale without clearing them.
	generation uint16
}

type cacheEntry struct {
	board      packed.Board
	value      float32
	depth      uint16
	generation uint16
}

var cachePool = sync.Pool{New: func() any { return new(cache) }}

func getCache() *cache {
	c := cachePool.Get().(*cache)
	c.reset()
	return c
}

func (c *cache) release() { cachePool.Put(c) }

func (c *cache) reset() {
	if c.generation++; c.generation == 0 {
		clear(c.entries[:])
		c.generation++
	}
}

func (c *cache) get(board packed.Board, depth int) (value float32, ok bool) {
	entry := c.place(board, depth)
	return entry.value, entry.board == board && entry.depth == uint16(depth) && entry.generation == c.generation
}

func (c *cache) put(board packed.Board, depth int, value float32) {
	*c.place(board, depth) = cacheEntry{board: board, value: value, depth: uint16(depth), generation: c.generation}
}

func (c *cache) place(board packed.Board, depth int) *cacheEntry {
	const goldenRatio = 0x9e37_79b9_7f4a_7c15 // Fibonacci hashing
	return &c.entries[(uint64(board^board>>29)+uint64(depth))*goldenRatio>>(64-cacheBits)]
}
