package redistest

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

func set(t *testing.T, client redis.Cmdable, key, value string) {
	t.Helper()
	if err := await("set "+key, func(ctx context.Context) error { return client.Set(ctx, key, value, 0).Err() }); err != nil {
		t.Fatal(err)
	}
}

func wantValue(t *testing.T, client redis.Cmdable, key, want string) {
	t.Helper()
	err := await("get "+key, func(ctx context.Context) error {
		got, err := client.Get(ctx, key).Result()
		if err == nil && got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestRestartKeepsData(t *testing.T) {
	starts := map[string]func(testing.TB) *Server{
		"real":      func(tb testing.TB) *Server { return StartReal(tb) },
		"miniredis": func(tb testing.TB) *Server { return closeWithTest(tb)(onFreePort(startMini)) },
	}
	for name, start := range starts {
		t.Run(name, func(t *testing.T) {
			server := start(t)
			client := server.Client(t)
			for how, end := range map[string]func(){"stop": server.Stop, "kill": server.Kill} {
				set(t, client, "last", how)
				end()
				if client.Ping(t.Context()).Err() == nil {
					t.Fatalf("the server answers after %s", how)
				}
				if err := server.Restart(); err != nil {
					t.Fatal(err)
				}
				wantValue(t, client, "last", how)
			}
		})
	}
}

func TestClusterSpreadsKeysOverThreeNodes(t *testing.T) {
	t.Parallel()
	cluster := StartCluster(t)
	client := cluster.Client(t)
	for i := range 30 {
		set(t, client, fmt.Sprint("key", i), "x")
	}
	for _, node := range cluster.Nodes {
		admin := node.admin()
		if keys, err := admin.DBSize(t.Context()).Result(); err != nil || keys == 0 {
			t.Errorf("node %s has %d keys (%v)", node.Addr(), keys, err)
		}
		_ = admin.Close()
	}
}

func TestSentinelFailsOverTwice(t *testing.T) {
	t.Parallel()
	group := StartSentinel(t)
	client := group.Client(t)
	for _, value := range []string{"first", "second"} {
		set(t, client, "key", value)
		before := group.master
		if err := group.Failover(); err != nil {
			t.Fatal(err)
		}
		if group.master == before {
			t.Fatal("the master did not change")
		}
		wantValue(t, client, "key", value)
	}
}

func TestProxyDropsTheReplyToAWriteThatRan(t *testing.T) {
	proxy := StartProxy(t, Start(t).Addr())
	client := proxy.Client(t)
	dropped := proxy.DropReply("counter")
	set(t, client, "other", "passes")

	// The script is new to Redis, so the first reply is NOSCRIPT.
	increment := redis.NewScript(`return redis.call("INCR", KEYS[1])`)
	if increment.Run(t.Context(), client, []string{"counter"}).Err() == nil {
		t.Fatal("the reply arrived")
	}
	<-dropped
	wantValue(t, client, "counter", "1")
}

func TestProxyFaultsLastUntilRestore(t *testing.T) {
	server := Start(t)
	faults := map[string]func(*Proxy){
		"cut":   (*Proxy).Cut,
		"hang":  (*Proxy).Hang,
		"delay": func(p *Proxy) { p.Delay(time.Second) },
	}
	for name, inject := range faults {
		t.Run(name, func(t *testing.T) {
			proxy := StartProxy(t, server.Addr())
			client := proxy.Client(t)
			set(t, client, "key", name)
			inject(proxy)
			for range 2 { // The open connection, then a new one.
				ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
				if client.Ping(ctx).Err() == nil {
					t.Error("a ping got through")
				}
				cancel()
			}
			proxy.Restore()
			wantValue(t, client, "key", name)
		})
	}
}

func TestProxyCountsRoundTrips(t *testing.T) {
	proxy := StartProxy(t, StartReal(t).Addr())
	client := proxy.Client(t)
	before := proxy.RoundTrips()
	set(t, client, "a", "1")
	_, err := client.Pipelined(t.Context(), func(pipe redis.Pipeliner) error {
		pipe.Incr(t.Context(), "a")
		pipe.Incr(t.Context(), "b")
		return nil
	})
	if got := proxy.RoundTrips() - before; err != nil || got != 2 {
		t.Errorf("a command and a pipeline took %d round trips (%v), want 2", got, err)
	}
}
