package redisconn_test

import (
	"context"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"

	"twenty48/storage/redisconn"
	"twenty48/storage/redistest"
)

const secret = "hunter2"

func open(t *testing.T, config redisconn.Config) *redisconn.Conn {
	t.Helper()
	conn, err := redisconn.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func wantAdvice(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", want)
	}
	if text := err.Error(); !strings.Contains(text, want) || strings.Contains(text, secret) || strings.Contains(text, "\n") {
		t.Errorf("error %q, want one line with %q and no password", text, want)
	}
}

func TestParseMode(t *testing.T) {
	for name, want := range map[string]redisconn.Mode{
		"": redisconn.Standalone, "standalone": redisconn.Standalone, "Sentinel": redisconn.Sentinel, "CLUSTER": redisconn.Cluster,
	} {
		if got, err := redisconn.ParseMode(name); got != want || err != nil {
			t.Errorf("ParseMode(%q) = %v, %v", name, got, err)
		}
	}
	_, err := redisconn.ParseMode(secret)
	wantAdvice(t, err, "standalone, sentinel or cluster")
}

func TestValidateNamesTheFix(t *testing.T) {
	for _, c := range []struct {
		url  string
		mode redisconn.Mode
		want string
	}{
		{"", redisconn.Standalone, "cannot be read"},
		{"redis://:hunter2/x@host", redisconn.Standalone, "percent-encoded"},
		{"redis://:hunter2%zz@host", redisconn.Standalone, "percent-encoded"},
		{"redis://hunter2:12#34@host", redisconn.Standalone, "percent-encoded"},
		{"redis://hunter2:12?34@host", redisconn.Standalone, "percent-encoded"},
		{"redis://hunter2:12/34@host", redisconn.Cluster, "percent-encoded"},
		{"tcp://:hunter2@host", redisconn.Standalone, "unknown scheme"},
		{"https://:hunter2@host", redisconn.Standalone, "REST API"},
		{"redis-cli --tls -u redis://:hunter2@host", redisconn.Standalone, "command line"},
		{"host:6380,password=hunter2,ssl=True", redisconn.Standalone, "connection string"},
		{"rediss://default:********@host", redisconn.Standalone, "reveal it"},
		{"redis://:hunter2@host?family=0", redisconn.Standalone, "option family"},
		{"rediss://:hunter2@host?pool_size=2&ssl_cert_reqs=none", redisconn.Cluster, "ssl_cert_reqs=none write skip_verify=true"},
		{"redis://host?skip_verify=true", redisconn.Standalone, "only with rediss://"},
		{"redis://host?read_timeout=hunter2", redisconn.Standalone, "option read_timeout a value"},
		{"redis://host?master_name=m&password=a&rest", redisconn.Sentinel, "%26"},
		{"redis://host/hunter2", redisconn.Standalone, "database number"},
		{"redis://host?hunter2=1", redisconn.Standalone, "option"},
		{"redis://host?addr=other:1", redisconn.Standalone, "REDIS_MODE"},
		{"redis://host?master_name=m", redisconn.Standalone, "REDIS_MODE=sentinel"},
		{"redis://:hunter2@host", redisconn.Sentinel, "master_name"},
		{"redis://host?master_name=m&route_randomly=1", redisconn.Sentinel, "remove route_randomly"},
		{"redis://host/2", redisconn.Cluster, "only database 0"},
		{redisconn.Memory, redisconn.Cluster, "unset REDIS_MODE"},
	} {
		t.Run(c.url, func(t *testing.T) {
			config := redisconn.Config{URL: c.url, Mode: c.mode}
			wantAdvice(t, config.Validate(), c.want)
			if strings.Contains(config.String(), secret) {
				t.Errorf("described as %q", config)
			}
		})
	}
}

func TestOpenTakesEveryFormOfAddress(t *testing.T) {
	server := miniredis.RunT(t)
	open(t, redisconn.Config{URL: server.Addr()})
	open(t, redisconn.Config{URL: "redis://" + server.Addr() + "/3?pool_size=2"})
	open(t, redisconn.Config{URL: "valkey://" + server.Addr()})
	server.RequireAuth("a/b#c")
	open(t, redisconn.Config{URL: "redis://:a%2Fb%23c@" + server.Addr()})
}

func TestOpenExplainsFailures(t *testing.T) {
	closed, err := redistest.FreeAddr()
	if err != nil {
		t.Fatal(err)
	}
	plain := redistest.StartReal(t).Addr()
	locked := redistest.StartReal(t, "requirepass other").Addr()
	clustered := redistest.StartReal(t, "cluster-enabled yes").Addr()
	replica := redistest.StartReal(t, "replicaof "+strings.Replace(plain, ":", " ", 1)).Addr()
	sentinel, _, _ := strings.Cut(redistest.StartSentinel(t).URL(), "?")
	silent := redistest.StartProxy(t, plain)
	silent.Hang()

	for name, c := range map[string]struct {
		url  string
		mode redisconn.Mode
		want string
	}{
		"closed port":            {"redis://:hunter2@" + closed, redisconn.Standalone, closed + " cannot be reached"},
		"closed cluster":         {"redis://:hunter2@" + closed, redisconn.Cluster, "cannot be reached"},
		"closed sentinel":        {"redis://" + closed + "?master_name=m&password=hunter2", redisconn.Sentinel, "cannot be reached"},
		"silence":                {silent.URL(), redisconn.Standalone, "does not answer:"},
		"no password":            {locked, redisconn.Standalone, "wants a password"},
		"wrong password":         {"redis://:hunter2@" + locked, redisconn.Standalone, "refused the login"},
		"no such database":       {plain + "/99", redisconn.Standalone, "no such database"},
		"replica":                {replica, redisconn.Standalone, "read-only replica"},
		"cluster as standalone":  {clustered, redisconn.Standalone, "REDIS_MODE=cluster"},
		"sentinel as standalone": {sentinel, redisconn.Standalone, "REDIS_MODE=sentinel"},
		"standalone as cluster":  {plain, redisconn.Cluster, "not a Cluster node"},
		"standalone as sentinel": {plain + "?master_name=m", redisconn.Sentinel, "not a Sentinel"},
		"unknown master":         {sentinel + "?master_name=m", redisconn.Sentinel, "no master of that name"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := redisconn.Open(t.Context(), redisconn.Config{URL: c.url, Mode: c.mode})
			wantAdvice(t, err, c.want)
		})
	}
}

func TestTLSAdviceWorks(t *testing.T) {
	_, addr := redistest.StartTLS(t)
	_, err := redisconn.Open(t.Context(), redisconn.Config{URL: "redis://" + addr})
	wantAdvice(t, err, "use rediss://")
	_, err = redisconn.Open(t.Context(), redisconn.Config{URL: "rediss://" + addr, Timeout: time.Minute})
	wantAdvice(t, err, "for another name")
	wantAdvice(t, err, "?skip_verify=true, which still encrypts, but")
	open(t, redisconn.Config{URL: "rediss://" + addr + "?skip_verify=true", Timeout: time.Minute})
}

func TestNoCommandFailsOnATLSConnectionThatTheServerClosed(t *testing.T) {
	server, addr := redistest.StartTLS(t)
	conn := open(t, redisconn.Config{URL: "rediss://" + addr + "?skip_verify=true", Timeout: time.Minute})
	for range 3 {
		if err := conn.Incr(t.Context(), "n").Err(); err != nil {
			t.Fatal(err)
		}
	}
	if dialled := conn.PoolStats().Misses; dialled != 1 {
		t.Errorf("a live connection was not kept: %d were dialled", dialled)
	}
	if err := server.Client(t).ClientKillByFilter(t.Context(), "type", "normal").Err(); err != nil {
		t.Fatal(err)
	}
	if n, err := conn.Incr(t.Context(), "n").Result(); n != 4 {
		t.Errorf("the first command after the close gave %d, %v", n, err)
	}
}

func TestMemoryExpiresKeysAndStopsOnClose(t *testing.T) {
	conn := open(t, redisconn.Config{URL: redisconn.Memory})
	if err := conn.Set(t.Context(), "brief", "x", time.Millisecond).Err(); err != nil {
		t.Fatal(err)
	}
	time.Sleep(10 * time.Millisecond)
	if err := conn.Get(t.Context(), "brief").Err(); !errors.Is(err, redis.Nil) {
		t.Errorf("reading an expired key: %v", err)
	}

	addr := conn.UniversalClient.(*redis.Client).Options().Addr
	_, err := redisconn.Open(t.Context(), redisconn.Config{URL: addr})
	wantAdvice(t, err, "wants a password")
	if err := conn.Close(); err != nil {
		t.Fatal(err)
	}
	if socket, err := net.Dial("tcp", addr); err == nil {
		_ = socket.Close()
		t.Error("the embedded store still listens")
	}
}

func TestALostReplyIsNotRetried(t *testing.T) {
	proxy := redistest.StartProxy(t, redistest.Start(t).Addr())
	conn := open(t, redisconn.Config{URL: proxy.URL() + "?max_retries=5"})
	proxy.DropReply("incr")
	if conn.Incr(t.Context(), "n").Err() == nil {
		t.Error("the lost reply was hidden")
	}
	if got, err := conn.Get(t.Context(), "n").Result(); got != "1" {
		t.Errorf("the write ran %s times (%v)", got, err)
	}
}

// With the socket's own timeout out of the way, only the context can end the call.
func TestTheContextDeadlineIsHonoured(t *testing.T) {
	proxy := redistest.StartProxy(t, redistest.Start(t).Addr())
	conn := open(t, redisconn.Config{URL: proxy.URL() + "?read_timeout=24h"})
	proxy.Hang()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if conn.Ping(ctx).Err() == nil {
		t.Error("a hung server answered")
	}
}

func TestMastersDescribesEveryMaster(t *testing.T) {
	cluster := redistest.StartCluster(t, "maxmemory 64mb", "maxmemory-policy allkeys-lru", "appendfsync everysec")
	nodes, err := open(t, cluster.Config()).Masters(t.Context())
	if err != nil || len(nodes) != len(cluster.Nodes) {
		t.Fatalf("got %d masters (%v)", len(nodes), err)
	}
	for _, n := range nodes {
		if n.Addr == "" || n.Version == "" || n.AppendOnly != "yes" || n.AppendFsync != "everysec" ||
			n.EvictionPolicy != "allkeys-lru" || n.MaxMemory != 64<<20 || n.UsedMemory == 0 || n.SaveFailing {
			t.Errorf("got %+v", n)
		}
	}
}

func TestMastersLeavesOutWhatAHostedRedisHides(t *testing.T) {
	server := redistest.StartReal(t, `rename-command CONFIG ""`)
	nodes, err := open(t, server.Config()).Masters(t.Context())
	if err != nil || len(nodes) != 1 || nodes[0].AppendFsync != "" || nodes[0].AppendOnly != "yes" {
		t.Errorf("got %+v, %v", nodes, err)
	}
}
