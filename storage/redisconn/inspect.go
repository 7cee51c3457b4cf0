package redisconn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// OldestVersion is the first with ZADD GT, which leaderboards rely on.
const OldestVersion = "6.2"

// Node is what one Redis master says about itself. Hosted services often
// refuse INFO or CONFIG, so an empty string means "would not say".
type Node struct {
	// Addr tells the masters of a Cluster apart. It is empty in other modes.
	Addr    string
	Version string
	// AppendOnly is "yes" or "no".
	AppendOnly string
	// AppendFsync is "always", "everysec" or "no".
	AppendFsync string
	// Configurable is set when CONFIG is allowed, which managed services withhold.
	Configurable bool
	// SaveFailing is set when the last write to disk failed.
	SaveFailing    bool
	EvictionPolicy string
	// UsedMemory and MaxMemory are in bytes. A MaxMemory of zero is no limit.
	UsedMemory, MaxMemory int64

	mode    string
	replica bool
}

// Masters describes every master, in order of address.
func (c *Conn) Masters(ctx context.Context) ([]Node, error) {
	cluster, ok := c.UniversalClient.(*redis.ClusterClient)
	if !ok {
		if err := ping(ctx, c.UniversalClient); err != nil {
			return nil, fmt.Errorf("ask the master: %w", err)
		}
		return []Node{inspect(ctx, c.UniversalClient)}, nil
	}
	var (
		mu    sync.Mutex
		nodes []Node
	)
	err := cluster.ForEachMaster(ctx, func(ctx context.Context, master *redis.Client) error {
		addr := master.Options().Addr
		if err := ping(ctx, master); err != nil {
			return fmt.Errorf("ask the master at %s: %w", addr, err)
		}
		node := inspect(ctx, master)
		node.Addr = addr
		mu.Lock()
		defer mu.Unlock()
		nodes = append(nodes, node)
		return nil
	})
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Compare(a.Addr, b.Addr) })
	return nodes, err
}

// inspect drops errors: a refused command leaves its fields empty.
func inspect(ctx context.Context, client redis.Cmdable) Node {
	info := map[string]string{}
	for line := range strings.Lines(client.Info(ctx).Val()) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), ":"); ok {
			info[name] = value
		}
	}
	node := Node{
		Version:        info["redis_version"],
		AppendOnly:     map[string]string{"0": "no", "1": "yes"}[info["aof_enabled"]],
		AppendFsync:    client.ConfigGet(ctx, "appendfsync").Val()["appendfsync"],
		SaveFailing:    info["aof_last_write_status"] == "err" || info["rdb_last_bgsave_status"] == "err",
		EvictionPolicy: info["maxmemory_policy"],
		mode:           cmp.Or(info["redis_mode"], info["server_mode"]), // The second is Valkey's.
		replica:        info["role"] == "slave",
	}
	node.Configurable = node.AppendFsync != ""
	node.UsedMemory, _ = strconv.ParseInt(info["used_memory"], 10, 64)
	node.MaxMemory, _ = strconv.ParseInt(info["maxmemory"], 10, 64)
	return node
}

// TooOld reports whether the node is known to be older than OldestVersion.
func (n Node) TooOld() bool {
	have := majorMinor(n.Version)
	return have != nil && slices.Compare(have, majorMinor(OldestVersion)) < 0
}

func majorMinor(version string) []int {
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil {
		return nil
	}
	return []int{major, minor}
}
