package backup

import (
	"context"
	_ "embed"
	"iter"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/storage"
	"twenty48/storage/internal/archive"
	"twenty48/storage/internal/redisx"
)

// This file reads keys without knowing what they mean. It avoids DUMP, which managed services withhold.

//go:embed copy.lua
var copySource string

var copyScript = redis.NewScript(copySource)

const (
	// copiesPerTrip bounds the memory that one reply takes, and how long Redis works on it.
	copiesPerTrip = 200
	firstCursor   = "0" // Redis also returns it after the last page
)

// part names what to copy of a key. copy.lua has the meaning of extent and argument.
type part struct{ key, extent, argument string }

func wholeKey(key string) part          { return part{key, "all", ""} }
func onePage(key, cursor string) part   { return part{key, "page", cursor} }
func oneMember(key, member string) part { return part{key, "member", member} }

// copied is what a part held. It has no values where there was nothing.
type copied struct {
	archive.Entry
	next string // the cursor of the next page, or "" after the last
}

// copyParts reads each list of parts at one moment, and all the lists in one round trip.
// The keys of a list must share a Cluster slot.
func (s *database) copyParts(ctx context.Context, lists [][]part) ([]map[part]copied, error) {
	calls := make([]*redisx.Call, len(lists))
	for i, parts := range lists {
		calls[i] = &redisx.Call{}
		for _, p := range parts {
			calls[i].Keys, calls[i].Arguments = append(calls[i].Keys, p.key), append(calls[i].Arguments, p.extent, p.argument)
		}
	}
	if err := s.redis.Eval(ctx, copyScript, calls...); err != nil {
		return nil, err
	}

	now, copies := time.Now(), make([]map[part]copied, len(lists))
	for i, parts := range lists {
		found, err := calls[i].Reply.Slice()
		if err != nil {
			return nil, s.redis.Classify(err)
		}
		copies[i] = make(map[part]copied, len(parts))
		for j, p := range parts {
			reply, _ := found[j].([]any)
			copies[i][p] = parseCopy(p.key, redisx.Strings(reply), now)
		}
	}
	return copies, nil
}

func parseCopy(key string, reply []string, now time.Time) (c copied) {
	if len(reply) == 0 {
		return c
	}
	c.Entry = archive.Entry{Key: key, Type: reply[0], Values: reply[3:]}
	if left, _ := strconv.ParseInt(reply[1], 10, 64); left >= 0 {
		c.Expires = now.UnixMilli() + left
	}
	if reply[2] != firstCursor {
		c.next = reply[2]
	}
	return c
}

// copyKeys passes the keys to take page by page, so that a large key does not block Redis.
func (s *database) copyKeys(ctx context.Context, names []string, take func([]archive.Entry) error) error {
	var pages [][]part
	for _, key := range names {
		pages = append(pages, []part{onePage(key, firstCursor)})
	}
	for len(pages) > 0 {
		copies, err := s.copyParts(ctx, pages)
		if err != nil {
			return err
		}
		pages = nil
		var entries []archive.Entry
		for _, list := range copies {
			for _, c := range list {
				entries = append(entries, c.Entry)
				if c.next != "" {
					pages = append(pages, []part{onePage(c.Key, c.next)})
				}
			}
		}
		if err := take(entries); err != nil {
			return err
		}
	}
	return nil
}

// pairs yields the fields and values of a hash, or the members and scores of a sorted set.
func pairs(values []string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i := 0; i+1 < len(values); i += 2 {
			if !yield(values[i], values[i+1]) {
				return
			}
		}
	}
}

// database is a store with its connections.
type database struct {
	*storage.Store
	redis  *redisx.Client
	client redis.UniversalClient
}

func open(store *storage.Store) *database {
	db := &database{Store: store}
	db.redis, db.client = store.Clients()
	return db
}
