package redisx

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/redis/go-redis/v9"
)

const (
	keysPerScan = 2000
	keysPerTake = 200
)

// Scan passes the keys that match a pattern and have a type to take, at most 200 at a time.
// It covers every master of a Cluster. A key may come twice.
func (c *Client) Scan(ctx context.Context, pattern string, kind Type, take func(keys []string) error) error {
	masters, err := c.Masters(ctx)
	for _, master := range masters {
		if err == nil {
			err = c.scanNode(ctx, master, pattern, kind, take)
		}
	}
	return err
}

func (c *Client) scanNode(ctx context.Context, node *redis.Client, pattern string, kind Type, take func([]string) error) error {
	// A cursor is valid on one server only. Staying on one connection makes a failover an error, and not missed keys.
	conn := node.Conn()
	defer conn.Close()
	for cursor := uint64(0); ; {
		keys, next, err := conn.ScanType(ctx, cursor, pattern, keysPerScan, string(kind)).Result()
		if err != nil {
			return c.Classify(err)
		}
		for chunk := range slices.Chunk(keys, keysPerTake) {
			if err := take(chunk); err != nil {
				return err
			}
		}
		if cursor = next; cursor == 0 {
			return nil
		}
	}
}

// Masters returns a client for each node that holds keys.
func (c *Client) Masters(ctx context.Context) (masters []*redis.Client, err error) {
	switch client := c.raw.(type) {
	case *redis.Client:
		return []*redis.Client{client}, nil
	case *redis.ClusterClient:
		var mu sync.Mutex
		err := client.ForEachMaster(ctx, func(_ context.Context, master *redis.Client) error {
			mu.Lock()
			defer mu.Unlock()
			masters = append(masters, master)
			return nil
		})
		return masters, c.Classify(err)
	}
	return nil, errors.New("this kind of client cannot list its keys")
}
