package redistest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"testing"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/redis/go-redis/v9"

	"twenty48/storage/redisconn"
)

// Address is the way to reach a Server, Cluster, Sentinel or Proxy.
type Address struct {
	config redisconn.Config
}

// URL returns the value for REDIS_URL.
func (a Address) URL() string { return a.config.URL }

// Config returns the argument for redisconn.Open.
func (a Address) Config() redisconn.Config { return a.config }

// Client opens a new client, set up as the bot's is, and closes it when the
// test ends.
func (a Address) Client(tb testing.TB) redis.UniversalClient {
	tb.Helper()
	var conn *redisconn.Conn
	// A busy machine can miss the client's one-second timeout.
	err := await("open a client", func(ctx context.Context) (err error) {
		conn, err = redisconn.Open(ctx, a.config)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = conn.Close() })
	return conn.UniversalClient
}

// FreeAddr returns a loopback host:port that nothing listens on.
//
// The port is below the range that the system hands to outgoing connections,
// so none of those takes it while its server restarts. So is the Cluster bus
// port, 10,000 higher.
func FreeAddr() (string, error) {
	for range 100 {
		addr := fmt.Sprintf("127.0.0.1:%d", 12000+rand.IntN(10000))
		if listener, err := net.Listen("tcp", addr); err == nil {
			return addr, listener.Close()
		}
	}
	return "", errors.New("no free loopback port")
}

// startTimeout is far more than any step needs, for the sake of busy machines.
const startTimeout = time.Minute

// await calls try until it succeeds. After startTimeout it returns the last error.
func await(what string, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	_, err := backoff.Retry(context.WithoutCancel(ctx), func() (struct{}, error) { return struct{}{}, try(ctx) },
		backoff.WithBackOff(backoff.NewConstantBackOff(20*time.Millisecond)), backoff.WithMaxElapsedTime(startTimeout))
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return nil
}
