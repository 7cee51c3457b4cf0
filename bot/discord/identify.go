package discord

import (
	"context"
	"errors"
	"net/http"
	"time"

	"golang.org/x/time/rate"
)

const (
	// Discord resets the token of a bot that spends its last identify of the
	// day. The reserve allows for other processes that are starting too.
	identifyReserve = 5
	// Beyond two for each shard, so many identifies may come in quick succession.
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

// lookUp asks until Discord answers, refuses the token, or ctx ends.
func (g *Gateway) lookUp(ctx context.Context) (gatewayInfo, error) {
	for failures := 0; ; failures++ {
		var info gatewayInfo
		attempt, cancel := context.WithTimeout(ctx, gatewayInfoTimeout)
		err := g.client.do(attempt, &request{route: "get_gateway", method: http.MethodGet, path: "/gateway/bot", major: "bot"}, &info)
		cancel()
		if err == nil || errors.Is(err, ErrUnauthorized) {
			return info, err
		}
		if ctx.Err() == nil {
			g.client.log.Warn("cannot look up the gateway; trying again", "error", err)
		}
		if err := sleep(ctx, g.options.backoff(failures)); err != nil {
			return info, err
		}
	}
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
	// known holds Discord's count, and is empty while a shard works on it.
	known chan knownInfo
}

type knownInfo struct {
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
		known:     make(chan knownInfo, 1),
	}
	for i := range q.buckets {
		q.buckets[i] = make(chan time.Time, 1)
		q.buckets[i] <- time.Time{}
	}
	q.known <- knownInfo{info, time.Now()}
	return q
}

// await blocks until the shard may identify. After an error the queue is of no
// more use, and the gateway stops.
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

// claimBudget waits until Discord's own count, which takes in other processes
// and earlier runs, has room for an identify. It returns the gateway's URL.
func (q *identifyQueue) claimBudget(ctx context.Context) (string, error) {
	var known knownInfo
	select {
	case known = <-q.known:
	case <-ctx.Done():
		return "", ctx.Err()
	}
	options := q.gateway.options
	for fresh := time.Since(known.at) < options.IdentifyInterval; ; fresh = false {
		if !fresh {
			info, err := q.gateway.lookUp(ctx)
			if err != nil {
				return "", err
			}
			known = knownInfo{info, time.Now()}
		}
		// A proxy may leave the budget out.
		if known.Budget.Total == 0 || known.Budget.Remaining > identifyReserve {
			known.Budget.Remaining--
			q.known <- known
			return known.URL, nil
		}
		resetAfter := time.Duration(known.Budget.ResetAfterMS) * time.Millisecond
		q.gateway.client.log.Error("the day's gateway identifies are nearly spent; waiting, as Discord would reset the token. Look for a copy of the bot that keeps restarting",
			"remaining", known.Budget.Remaining, "reset_after", resetAfter.Round(time.Second))
		if err := sleep(ctx, min(max(resetAfter, options.MinBackoff), maxBudgetRecheck)); err != nil {
			return "", err
		}
	}
}
