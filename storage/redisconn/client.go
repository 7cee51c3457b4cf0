package redisconn

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const (
	// timeout leaves room to tell the player within Discord's three seconds.
	// The URL can override it, for instance with read_timeout=2s.
	timeout = time.Second

	// A retry after a lost reply runs a write twice, and only the caller knows
	// whether that is safe. To go-redis, zero would mean three.
	noRetries = -1

	// Pipelines would have a pool of their own. After an outage each pool comes
	// back in its own time, so moves could work while other calls still failed.
	onePool = -1

	// RESP3 adds only push messages here, and looking for them costs time on
	// every command.
	protocol = 2

	// slotRefresh bounds how long a Cluster client keeps sending to a master
	// that went silent and was replaced.
	slotRefresh = 5 * time.Second
)

// clientFactory checks the URL against the mode. Building the client is left
// to the returned function, because a client starts goroutines.
func (c Config) clientFactory() (func() redis.UniversalClient, error) {
	u, err := c.parseURL()
	if err != nil {
		return nil, err
	}
	query := u.Query()
	for _, option := range []string{"read_only", "replica_only", "route_by_latency", "route_randomly"} {
		if query.Has(option) {
			return nil, errors.New("REDIS_URL sends reads to replicas, which may hold old boards: remove " + option)
		}
	}
	switch {
	case c.Mode != Sentinel && query.Has("master_name"):
		return nil, errors.New("REDIS_URL has a master_name, which is for Sentinel: set REDIS_MODE=sentinel")
	case c.Mode == Sentinel:
		return c.sentinelFactory(u)
	case c.Mode == Cluster:
		return c.clusterFactory(u)
	case query.Has("addr"):
		return nil, errors.New("REDIS_URL lists several nodes: set REDIS_MODE to cluster or sentinel")
	default:
		return c.standaloneFactory(u)
	}
}

func (c Config) standaloneFactory(u *url.URL) (func() redis.UniversalClient, error) {
	o, err := parseOptions(u, redis.ParseURL)
	if err != nil {
		return nil, err
	}
	o.Protocol, o.MaxRetries, o.DialerRetries = protocol, noRetries, 1
	o.ContextTimeoutEnabled, o.DisableIdentity = true, true
	o.PipelinePoolSize = cmp.Or(o.PipelinePoolSize, onePool)
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	c.defaultTimeouts(&o.DialTimeout, &o.ReadTimeout, &o.WriteTimeout, &o.PoolTimeout)
	return func() redis.UniversalClient { return withIdleCheck(redis.NewClient(o)) }, nil
}

func (c Config) sentinelFactory(u *url.URL) (func() redis.UniversalClient, error) {
	o, err := parseOptions(u, redis.ParseFailoverURL)
	if err != nil {
		return nil, err
	}
	if o.MasterName == "" {
		return nil, errors.New("REDIS_URL names no master for Sentinel: write it as redis://sentinel:26379?master_name=mymaster")
	}
	o.Protocol, o.MaxRetries, o.DialerRetries = protocol, noRetries, 1
	o.ContextTimeoutEnabled, o.DisableIdentity = true, true
	o.PipelinePoolSize = cmp.Or(o.PipelinePoolSize, onePool)
	c.defaultTimeouts(&o.DialTimeout, &o.ReadTimeout, &o.WriteTimeout, &o.PoolTimeout)
	return func() redis.UniversalClient { return withIdleCheck(redis.NewFailoverClient(o)) }, nil
}

// A Cluster client resends after a lost reply whatever MaxRetries says, as part
// of following redirects. Only idempotent writes are safe on it.
func (c Config) clusterFactory(u *url.URL) (func() redis.UniversalClient, error) {
	o, err := parseOptions(u, redis.ParseClusterURL)
	if err != nil {
		return nil, err
	}
	if database := strings.Trim(u.Path, "/"); database != "" && database != "0" {
		return nil, errors.New("REDIS_URL has a database number, and a Cluster has only database 0: remove it")
	}
	o.Protocol, o.MaxRetries, o.DialerRetries = protocol, noRetries, 1
	o.ContextTimeoutEnabled, o.DisableIdentity = true, true
	o.PipelinePoolSize = cmp.Or(o.PipelinePoolSize, onePool)
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	o.ClusterStateReloadInterval = slotRefresh
	o.NewClient = func(node *redis.Options) *redis.Client { return withIdleCheck(redis.NewClient(node)) }
	c.defaultTimeouts(&o.DialTimeout, &o.ReadTimeout, &o.WriteTimeout, &o.PoolTimeout)
	return func() redis.UniversalClient { return redis.NewClusterClient(o) }, nil
}

func (c Config) defaultTimeouts(timeouts ...*time.Duration) {
	for _, t := range timeouts {
		*t = cmp.Or(*t, c.Timeout, timeout)
	}
}
