// Package redisconn opens the bot's connection to Redis: standalone, Sentinel,
// Cluster or an embedded store.
//
// Its clients honour context deadlines, give up after about a second, leave
// retries to the caller and reconnect by themselves. Its errors are one line
// that names the cause and the fix, and never hold a password.
package redisconn

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// Conn is an open connection pool.
type Conn struct {
	redis.UniversalClient

	embedded *miniredis.Miniredis
}

// go-redis prints to stderr on every failed dial. Callers get the same errors
// and log them properly.
var silenceLibrary = sync.OnceFunc(logging.Disable)

// Open connects and checks that the server answers and can hold the games.
func Open(ctx context.Context, config Config) (*Conn, error) {
	silenceLibrary()
	if config.URL == Memory {
		return openEmbedded(ctx)
	}
	newClient, err := config.clientFactory()
	if err != nil {
		return nil, err
	}
	conn := &Conn{UniversalClient: newClient()}
	if err := conn.verify(ctx, config); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

func openEmbedded(ctx context.Context) (*Conn, error) {
	// The store listens on loopback, where other local users could read seeds.
	password := rand.Text()
	store := miniredis.NewMiniRedis()
	store.RequireAuth(password)
	store.ClockTTL(true)
	if err := store.Start(); err != nil {
		return nil, fmt.Errorf("the embedded store cannot start (%w): set REDIS_URL to a real Redis", err)
	}
	conn, err := Open(ctx, Config{URL: "redis://:" + password + "@" + store.Addr()})
	if err != nil {
		store.Close()
		return nil, err
	}
	conn.embedded = store
	return conn, nil
}

// Close closes the client, and stops the embedded store if there is one.
func (c *Conn) Close() error {
	err := c.UniversalClient.Close()
	if c.embedded != nil {
		c.embedded.Close()
	}
	return err
}

// ping accepts MISCONF: a Redis that cannot write to its disk refuses PING, but can still be read.
func ping(ctx context.Context, client redis.Cmdable) error {
	if err := client.Ping(ctx).Err(); !redis.HasErrorPrefix(err, "MISCONF") {
		return err
	}
	return nil
}

// verify finds at the start the mistakes that would otherwise fail every move.
func (c *Conn) verify(ctx context.Context, config Config) error {
	if err := ping(ctx, c.UniversalClient); err != nil {
		return explain(config, err)
	}
	node := inspect(ctx, c.UniversalClient)
	switch {
	case node.mode != "" && node.mode != "standalone" && config.Mode == Standalone:
		return fmt.Errorf("the Redis at %s runs in %s mode: set REDIS_MODE=%[2]s", config, node.mode)
	case node.replica && config.Mode == Standalone:
		return fmt.Errorf("the Redis at %s is a read-only replica: point REDIS_URL at its master", config)
	case node.TooOld():
		return fmt.Errorf("the Redis at %s is version %s: upgrade it to %s or later", config, node.Version, OldestVersion)
	}
	return nil
}
