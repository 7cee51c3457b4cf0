package redistest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"twenty48/storage/redisconn"
)

const (
	clusterNodes = 3
	clusterSlots = 16384
)

// Cluster is a real Redis Cluster of three masters.
type Cluster struct {
	Address

	// Nodes each hold a third of the slots, in order.
	Nodes []*Server
}

// StartCluster starts a Cluster, with any extra lines of redis.conf on every
// node. It skips under -short, and else skips or fails as StartReal does.
func StartCluster(tb testing.TB, config ...string) *Cluster {
	tb.Helper()
	if testing.Short() {
		tb.Skip("a Cluster takes seconds to form")
	}
	c := &Cluster{}
	for range clusterNodes {
		c.Nodes = append(c.Nodes, StartReal(tb, append([]string{"cluster-enabled yes"}, config...)...))
	}
	c.config = redisconn.Config{
		URL:  fmt.Sprintf("redis://%s?addr=%s&addr=%s", c.Nodes[0].addr, c.Nodes[1].addr, c.Nodes[2].addr),
		Mode: redisconn.Cluster,
	}
	for i := range c.Nodes {
		if err := c.join(tb.Context(), i); err != nil {
			tb.Fatalf("form the cluster: %v", err)
		}
	}
	for _, node := range c.Nodes {
		if err := node.awaitClusterUp(); err != nil {
			tb.Fatal(err)
		}
	}
	return c
}

// join gives node i its slots and introduces it to the nodes before it.
func (c *Cluster) join(ctx context.Context, i int) error {
	admin := c.Nodes[i].admin()
	defer admin.Close()
	first, last := i*clusterSlots/clusterNodes, (i+1)*clusterSlots/clusterNodes-1
	err := errors.Join(
		admin.Do(ctx, "cluster", "set-config-epoch", i+1).Err(),
		admin.ClusterAddSlotsRange(ctx, first, last).Err(),
	)
	for _, other := range c.Nodes[:i] {
		host, port := other.hostPort()
		err = errors.Join(err, admin.ClusterMeet(ctx, host, port).Err())
	}
	return err
}

func (s *Server) awaitClusterUp() error {
	admin := s.admin()
	defer admin.Close()
	return await("wait for the cluster", func(ctx context.Context) error {
		info, err := admin.ClusterInfo(ctx).Result()
		if err == nil && !strings.Contains(info, "cluster_state:ok") {
			return errors.New(info)
		}
		return err
	})
}
