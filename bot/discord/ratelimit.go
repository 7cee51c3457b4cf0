package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

const (
	// Rate and burst add up to Discord's 50 requests in any one second.
	globalRate  = 45
	globalBurst = 5

	// Forgetting a quota costs one 429 at worst.
	maxQuotas = 4096
	maxPause  = 24 * time.Hour
)

// limiter delays calls to avoid 429s: too many of those get the
// host's address banned.
type limiter struct {
	global *rate.Limiter

	mu          sync.Mutex // never held while waiting
	quotas      *simplelru.LRU[quotaKey, *quota]
	pausedUntil time.Time // by a global 429
}

type quotaKey struct{ route, majorID string }

// quota is what Discord's headers last said of a route, less the calls since.
type quota struct {
	limit     int
	remaining int
	window    time.Duration
	resetAt   time.Time
	updatedAt time.Time // when the headers came
}

func newLimiter() *limiter {
	quotas, _ := simplelru.NewLRU[quotaKey, *quota](maxQuotas, nil) // fails only on a size below 1
	return &limiter{global: rate.NewLimiter(globalRate, globalBurst), quotas: quotas}
}

// wait blocks until the request may go, and fails at once if that is too late.
func (l *limiter) wait(ctx context.Context, req *request) error {
	if req.interaction && req.majorID == "" {
		return nil
	}
	for {
		freeAt, taken := l.take(req)
		if taken {
			break
		}
		if endsBefore(ctx, freeAt) {
			return rateLimited()
		}
		if err := sleep(ctx, time.Until(freeAt)); err != nil {
			return err
		}
	}
	if !req.interaction && l.global.Wait(ctx) != nil {
		return cmp.Or(ctx.Err(), rateLimited())
	}
	return nil
}

// spacing is the delay that spreads a quota's remaining calls evenly over the rest of its
// window. A window's first two calls have none, so an occasional call never waits.
func (l *limiter) spacing(req *request) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	q, known := l.quotas.Peek(quotaKey{req.route, req.majorID})
	if !known || q.limit-q.remaining < 2 {
		return 0
	}
	return time.Until(q.updatedAt.Add(q.resetAt.Sub(q.updatedAt) / time.Duration(max(q.remaining, 0)+1)))
}

func rateLimited() error {
	return &Error{Status: http.StatusTooManyRequests, Message: "the rate limit lasts beyond the call's deadline"}
}

// take spends one call of the request's quota, or says when to ask again.
func (l *limiter) take(req *request) (freeAt time.Time, taken bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if !req.interaction && now.Before(l.pausedUntil) {
		return l.pausedUntil, false
	}
	q, known := l.quotas.Get(quotaKey{req.route, req.majorID})
	if !known {
		return now, true
	}
	if !now.Before(q.resetAt) {
		q.remaining, q.resetAt = q.limit, now.Add(q.window)
	}
	if q.remaining <= 0 {
		return q.resetAt, false
	}
	q.remaining--
	return now, true
}

// update reads the quota headers of a reply.
func (l *limiter) update(req *request, header http.Header) {
	if req.majorID == "" {
		return
	}
	remaining, err := strconv.Atoi(header.Get("X-Ratelimit-Remaining"))
	if err != nil {
		return
	}
	limit, _ := strconv.Atoi(header.Get("X-Ratelimit-Limit"))
	resetAfter := parseSeconds(header.Get("X-Ratelimit-Reset-After"))

	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	q := l.quota(req)
	if now.Before(q.resetAt) {
		// Calls still in flight are counted here, but not yet in the header.
		remaining = min(remaining, q.remaining)
	}
	*q = quota{limit: max(limit, 1), remaining: remaining, window: max(q.window, resetAfter), resetAt: now.Add(resetAfter), updatedAt: now}
}

// pause delays the calls that would get the same 429 as this request.
func (l *limiter) pause(req *request, duration time.Duration, global bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	until := time.Now().Add(duration)
	switch {
	case global && !req.interaction:
		if until.After(l.pausedUntil) {
			l.pausedUntil = until
		}
	case req.majorID != "":
		q := l.quota(req)
		q.remaining, q.resetAt = 0, until
	}
}

func (l *limiter) quota(req *request) *quota {
	key := quotaKey{req.route, req.majorID}
	q, known := l.quotas.Get(key)
	if !known {
		q = &quota{limit: 1}
		l.quotas.Add(key, q)
	}
	return q
}

// retryAfter reads a 429. The delay is 0 if it names none.
func (r reply) retryAfter() (delay time.Duration, global bool) {
	var parsed struct {
		RetryAfter json.Number `json:"retry_after"`
		Global     bool        `json:"global"`
	}
	_ = json.Unmarshal(r.data, &parsed) // a 429 from Cloudflare has only the header
	delay = cmp.Or(parseSeconds(parsed.RetryAfter.String()), parseSeconds(r.header.Get("Retry-After")))
	return delay, parsed.Global || r.header.Get("X-Ratelimit-Global") != ""
}

// parseSeconds reads a decimal, and gives 0 for anything but a positive number.
func parseSeconds(text string) time.Duration {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, maxPause.Seconds()) * float64(time.Second))
	}
	return 0
}
