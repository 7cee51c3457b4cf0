package record

import (
	"encoding/binary"
	"fmt"
	"math"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
)

// This file holds the kinds of field that layouts are made of.

// number is an unsigned varint of at most limit.
func number[N ~int | ~int64 | ~uint8 | ~uint64](c *coder, field *N, limit N) {
	value := uint64(*field)
	if c.reading {
		var length int
		if value, length = binary.Uvarint(c.data); length <= 0 {
			c.fail(errTruncated)
			return
		}
		c.data = c.data[length:]
	} else {
		c.data = binary.AppendUvarint(c.data, value)
	}
	if value > uint64(limit) {
		c.fail(fmt.Errorf("it holds %d where the most is %d", value, uint64(limit)))
	} else if c.reading {
		*field = N(value)
	}
}

// enumeration is a type that knows its own values.
type enumeration interface {
	~uint8
	Valid() bool
}

func enum[E enumeration](c *coder, field *E) {
	if number(c, field, math.MaxUint8); !(*field).Valid() {
		c.fail(fmt.Errorf("it holds %T %d, which this release does not know", *field, uint8(*field)))
	}
}

func id[ID ~uint64](c *coder, field *ID) { number(c, field, math.MaxUint64) }

func (c *coder) count(field *int) { number(c, field, math.MaxInt32) }

func (c *coder) flag(field *bool) {
	bit := 0
	if *field {
		bit = 1
	}
	number(c, &bit, 1)
	*field = bit == 1
}

// moment is Unix milliseconds, with 0 for the zero time.
func (c *coder) moment(field *time.Time) {
	var millis int64
	if !field.IsZero() {
		millis = field.UnixMilli()
	}
	number(c, &millis, 1<<48)
	if c.reading && millis != 0 {
		*field = time.UnixMilli(millis).UTC()
	}
}

// length is the number of items in a list. Each takes at least a byte, so a damaged length cannot
// allocate more items than there are bytes left.
func (c *coder) length(items int) int {
	limit := math.MaxInt32
	if c.reading {
		items, limit = 0, len(c.data)
	}
	number(c, &items, limit)
	return items
}

func (c *coder) text(field *string) {
	buffer := make([]byte, c.length(len(*field)))
	copy(buffer, *field)
	c.bytes(buffer)
	*field = string(buffer)
}

func list[T any](c *coder, field *[]T, walk Format[T]) {
	if items := c.length(len(*field)); c.reading && items > 0 {
		*field = make([]T, items, items+1) // an update usually appends one
	}
	for i := range *field {
		walk(c, &(*field)[i])
	}
}

func (c *coder) tile(field *engine.Tile) { number(c, field, largestStoredTile) }

func (c *coder) size(field *int) {
	number(c, field, engine.MaxSize)
	if *field < engine.MinSize {
		c.fail(fmt.Errorf("it holds a game of size %d", *field))
	}
}

func (c *coder) board(field *engine.Board, size int) {
	tiles := field.Tiles()
	if c.reading {
		tiles = make([]engine.Tile, size*size)
	}
	for i := range tiles {
		c.tile(&tiles[i])
	}
	if c.reading {
		var err error
		if *field, err = engine.BoardOfTiles(size, tiles); err != nil {
			c.fail(err)
		}
	}
}

func dayLayout(c *coder, d *match.Day) { number(c, d, 1<<20) }

func localeLayout(c *coder, l *match.Locale) { c.text((*string)(l)) }

func resultLayout(c *coder, r *match.Result) {
	c.count(&r.Score)
	c.tile(&r.Top)
}

func cardLayout(c *coder, card *match.Card) {
	id(c, &card.Channel)
	id(c, &card.Message)
}
