package solver

import (
	"sync"

	"twenty48/engine/solver/internal/packed"
)

const cacheBits = 15

// cache remembers the values of boards within one analysis, where many orders of moves and
// spawns lead to the same board. A newer entry simply replaces an older one in its place.
type cache struct {
	entries [1 << cacheBits]cacheEntry
	// era changes with each borrower, which empties the cache without touching its entries.
	era uint16
}

type cacheEntry struct {
	board packed.Board
	value float32
	depth uint16
	era   uint16
}

var spareCaches = sync.Pool{New: func() any { return new(cache) }}

func borrowCache() *cache {
	c := spareCaches.Get().(*cache)
	c.forget()
	return c
}

func (c *cache) giveBack() { spareCaches.Put(c) }

func (c *cache) forget() {
	if c.era++; c.era == 0 {
		clear(c.entries[:])
		c.era++
	}
}

func (c *cache) get(board packed.Board, depth int) (value float32, ok bool) {
	entry := c.place(board, depth)
	return entry.value, entry.board == board && entry.depth == uint16(depth) && entry.era == c.era
}

func (c *cache) put(board packed.Board, depth int, value float32) {
	*c.place(board, depth) = cacheEntry{board: board, value: value, depth: uint16(depth), era: c.era}
}

func (c *cache) place(board packed.Board, depth int) *cacheEntry {
	const goldenRatio = 0x9e37_79b9_7f4a_7c15 // multiplying by it stirs every bit into the top ones
	return &c.entries[(uint64(board^board>>29)+uint64(depth))*goldenRatio>>(64-cacheBits)]
}
