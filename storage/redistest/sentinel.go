package redistest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"testing"

	"github.com/redis/go-redis/v9"

	"twenty48/storage/redisconn"
)

const masterName = "games"

// Sentinel is a real master and replica, watched by one real Sentinel.
type Sentinel struct {
	Address

	master, replica, watcher *Server
}

// StartSentinel starts a Sentinel group. It skips under -short, and else skips or fails as StartReal does.
func StartSentinel(tb testing.TB) *Sentinel {
	tb.Helper()
	if testing.Short() {
		tb.Skip("a Sentinel group takes seconds to form")
	}
	s := &Sentinel{master: StartReal(tb)}
	host, port := s.master.hostPort()
	s.replica = StartReal(tb, "replicaof "+host+" "+port)
	// A Sentinel asks for replicas at its start, and then only every ten seconds.
	if err := s.awaitReplication(); err != nil {
		tb.Fatal(err)
	}
	s.watcher = closeWithTest(tb)(launch(redisProgram, true, []string{
		fmt.Sprintf("sentinel monitor %s %s %s 1", masterName, host, port),
	}))
	s.config = redisconn.Config{URL: s.watcher.URL() + "?master_name=" + masterName, Mode: redisconn.Sentinel}
	return s
}

// Nodes returns the master, the replica and the Sentinel, for a test that orders a failover itself.
func (s *Sentinel) Nodes() (master, replica, watcher *Server) { return s.master, s.replica, s.watcher }

// AwaitStandby waits until the Sentinel could promote the replica with nothing lost.
func (s *Sentinel) AwaitStandby() error {
	watcher := s.watcherClient()
	defer watcher.Close()
	return errors.Join(s.awaitReplication(), s.awaitReplicaKnown(watcher))
}

func (s *Sentinel) watcherClient() *redis.SentinelClient {
	return redis.NewSentinelClient(&redis.Options{Addr: s.watcher.addr, DisableIdentity: true})
}

// Failover lets the replica catch up, kills the master, and returns once the
// Sentinel has promoted the replica. The old master comes back as a replica,
// so Failover can be called again.
func (s *Sentinel) Failover() error {
	if err := s.AwaitStandby(); err != nil {
		return err
	}
	watcher := s.watcherClient()
	defer watcher.Close()
	s.master.Kill()
	// The failover is ordered, since with a short down-after time a busy machine
	// would cause failovers that the test did not ask for.
	err := await("promote the replica", func(ctx context.Context) error {
		master, err := watcher.Master(ctx, masterName).Result()
		if err != nil || net.JoinHostPort(master["ip"], master["port"]) == s.replica.addr {
			return err
		}
		return errors.Join(errors.New("not yet promoted"), watcher.Failover(ctx, masterName).Err())
	})
	if err != nil {
		return err
	}
	s.master, s.replica = s.replica, s.master
	host, port := s.master.hostPort()
	return s.replica.run("--replicaof", host, port)
}

// awaitReplication waits until the replica has everything written so far.
func (s *Sentinel) awaitReplication() error {
	admin := s.master.admin()
	defer admin.Close()
	conn := admin.Conn()
	defer conn.Close()
	return await("wait for the replica", func(ctx context.Context) error {
		// WAIT covers its own connection's writes. PUBLISH is one that leaves no key.
		if err := conn.Publish(ctx, "redistest", "sync").Err(); err != nil {
			return err
		}
		replicas, err := conn.Do(ctx, "wait", 1, 200).Int()
		if err == nil && replicas == 0 {
			return errors.New("it is behind")
		}
		return err
	})
}

func (s *Sentinel) awaitReplicaKnown(watcher *redis.SentinelClient) error {
	return await("wait for the Sentinel to see the replica", func(ctx context.Context) error {
		replicas, err := watcher.Replicas(ctx, masterName).Result()
		if err == nil && (len(replicas) != 1 || replicas[0]["flags"] != "slave" || replicas[0]["runid"] == "") {
			return fmt.Errorf("it sees %v", replicas)
		}
		return err
	})
}
