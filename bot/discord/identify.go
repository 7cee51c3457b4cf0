package discord

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/time/rate"
)

const (
	// Discord resets the token of a bot that spends its last identify of the
	// day. The reserve allows for other processes that are starting too.
	identifyReserve = 5
	// A process may identify twice for each shard, and this many times more, before it is slowed down.
	spareIdentifies    = 10
	usualDailyBudget   = 1000
	maxBudgetRecheck   = 10 * time.Minute
	gatewayInfoTimeout = 15 * time.Second
)

// gatewayInfo is the reply to GET /gateway/bot.
type gatewayInfo struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Budget struct {
		Total          int   `json:"total"`
		Remaining      int   `json:"remaining"`
		ResetAfterMS   int64 `json:"reset_after"`
		MaxConcurrency int   `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

// fetchInfo asks until Discord answers, refuses the token, or ctx ends.
func (g *Gateway) fetchInfo(ctx context.Context) (gatewayInfo, error) {
	ask := func() (info gatewayInfo, err error) {
		ctx, cancel := context.WithTimeout(ctx, gatewayInfoTimeout)
		defer cancel()
		err = g.client.do(ctx, &request{route: "get_gateway", method: http.MethodGet, path: "/gateway/bot", majorID: "bot"}, &info)
		if errors.Is(err, ErrUnauthorized) {
			err = backoff.Permanent(err)
		}
		return info, err
	}
	warn := func(err error, _ time.Duration) {
		g.client.log.Warn("cannot look up the gateway; trying again", "error", err)
	}
	info, err := backoff.Retry(ctx, ask, backoff.WithBackOff(new(g.options.newBackoff())), backoff.WithMaxElapsedTime(0), backoff.WithNotify(warn))
	return info, cmp.Or(ctx.Err(), err) // not the context's cause, which Run would take for a failure
}

// identifyQueue decides when a shard may start a new session. Resumes are free
// and do not pass through it.
type identifyQueue struct {
	gateway *Gateway
	// A bucket holds the earliest time of its next identify. It is empty while
	// a shard holds its permit.
	buckets []chan time.Time
	// allowance refills at half the daily budget, so that no reconnect loop of
	// this process can spend it all.
	allowance *rate.Limiter
	// cached holds Discord's last count of identifies. A shard takes it out while it updates it.
	cached chan cachedInfo
}

type cachedInfo struct {
	gatewayInfo
	at time.Time
}

// identifyPermit lets one shard identify.
type identifyPermit struct {
	url string
	// end must be called once, when the handshake is over.
	end func(identified bool)
}

func newIdentifyQueue(gateway *Gateway, info gatewayInfo, shards int) *identifyQueue {
	perDay := max(info.Budget.Total, usualDailyBudget) / 2
	q := &identifyQueue{
		gateway:   gateway,
		buckets:   make([]chan time.Time, max(info.Budget.MaxConcurrency, 1)),
		allowance: rate.NewLimiter(rate.Every(24*time.Hour/time.Duration(perDay)), 2*shards+spareIdentifies),
		cached:    make(chan cachedInfo, 1),
	}
	for i := range q.buckets {
		q.buckets[i] = make(chan time.Time, 1)
		q.buckets[i] <- time.Time{}
	}
	q.cached <- cachedInfo{info, time.Now()}
	return q
}

// await blocks until the shard may identify. After an error the queue is
// unusable, and the gateway stops.
func (q *identifyQueue) await(ctx context.Context, shard Shard) (identifyPermit, error) {
	bucket := q.buckets[shard.ID%len(q.buckets)]
	var notBefore time.Time
	select {
	case notBefore = <-bucket:
	case <-ctx.Done():
		return identifyPermit{}, ctx.Err()
	}
	pause := time.Until(notBefore)
	if lack := 1 - q.allowance.Tokens(); lack > 0 {
		pause = max(pause, time.Duration(lack/float64(q.allowance.Limit())*float64(time.Second)))
		q.gateway.client.log.Warn("gateway sessions keep ending; slowing down to spare the daily identify budget", "pause", pause.Round(time.Second))
	}
	if err := sleep(ctx, pause); err != nil {
		return identifyPermit{}, err
	}
	url, err := q.claimBudget(ctx)
	if err != nil {
		return identifyPermit{}, err
	}
	return identifyPermit{url: url, end: func(identified bool) {
		if identified {
			q.allowance.Reserve()
			notBefore = time.Now().Add(q.gateway.options.IdentifyInterval)
		}
		bucket <- notBefore
	}}, nil
}

// claimBudget waits until Discord's own count, which includes other processes
// and earlier runs, has room for an identify. It returns the gateway's URL.
func (q *identifyQueue) claimBudget(ctx context.Context) (string, error) {
	var cached cachedInfo
	select {
	case cached = <-q.cached:
	case <-ctx.Done():
		return "", ctx.Err()
	}
	options := q.gateway.options
	for fresh := time.Since(cached.at) < options.IdentifyInterval; ; fresh = false {
		if !fresh {
			info, err := q.gateway.fetchInfo(ctx)
			if err != nil {
				return "", err
			}
			cached = cachedInfo{info, time.Now()}
		}
		// A proxy may leave the budget out.
		if cached.Budget.Total == 0 || cached.Budget.Remaining > identifyReserve {
			cached.Budget.Remaining--
			q.cached <- cached
			return cached.URL, nil
		}
		resetAfter := time.Duration(cached.Budget.ResetAfterMS) * time.Millisecond
		q.gateway.client.log.Error("the day's gateway identifies are nearly spent; waiting, as Discord would reset the token. Look for a copy of the bot that keeps restarting",
			"remaining", cached.Budget.Remaining, "reset_after", resetAfter.Round(time.Second))
		if err := sleep(ctx, min(max(resetAfter, options.MinBackoff), maxBudgetRecheck)); err != nil {
			return "", err
		}
	}
}
