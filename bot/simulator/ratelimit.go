package simulator

import (
	"maps"
	"math"
	"net/http"
	"strconv"
	"time"
)

// quota is a number of calls in a period. Discord publishes only the global
// one; the others are the figures that are commonly reported.
type quota struct {
	name   string
	calls  int
	period time.Duration
}

var (
	globalQuota   = quota{"global", 50, time.Second}
	postQuota     = quota{"message-posts", 5, 5 * time.Second}
	editQuota     = quota{"message-edits", 5, 5 * time.Second}
	oldEditQuota  = quota{"old-message-edits", 3, 6 * time.Second}
	reactionQuota = quota{"reactions", 1, 250 * time.Millisecond}
	webhookQuota  = quota{"webhook", 5, 2 * time.Second}
	// followUpQuota is shared by all interactions. Its present figure and scope are unconfirmed.
	followUpQuota = quota{"follow-ups", 30, time.Minute}
)

// bucket is a quota as it applies to one channel or token.
type bucket struct {
	quota
	owner string
}

func bucketOf(r *request) (bucket, bool) {
	switch route := r.call.Route; {
	case route == CreateMessage:
		return bucket{postQuota, r.PathValue("channel")}, true
	case route == EditMessage:
		return bucket{editQuota, r.PathValue("channel")}, true
	case route == AddReaction:
		return bucket{reactionQuota, r.PathValue("channel")}, true
	case route.byToken() && route != Callback:
		return bucket{webhookQuota, r.PathValue("token")}, true
	default:
		return bucket{}, false
	}
}

type window struct {
	used int
	ends time.Time
}

type limiter struct {
	windows map[bucket]*window
	swept   time.Time
	refused int
}

// RateLimited counts the 429s that the bot has earned, apart from injected ones.
func (s *Simulator) RateLimited() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.limiter.refused
}

func (l *limiter) guard(r *request, handle func() response) response {
	now := time.Now()
	if !r.call.Route.byToken() {
		if w, ok := l.take(bucket{quota: globalQuota}, now); !ok {
			return tooManyRequests(http.Header{}, w.ends.Sub(now), true)
		}
	}
	if r.call.Route == CreateFollowUp {
		if w, ok := l.take(bucket{quota: followUpQuota}, now); !ok {
			return tooManyRequests(http.Header{}, w.ends.Sub(now), false)
		}
	}
	b, limited := bucketOf(r)
	if !limited {
		return handle()
	}
	w, ok := l.take(b, now)
	header := http.Header{}
	header.Set("X-RateLimit-Bucket", b.name)
	header.Set("X-RateLimit-Limit", strconv.Itoa(b.calls))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(b.calls-w.used))
	header.Set("X-RateLimit-Reset", formatSeconds(time.Duration(w.ends.UnixNano())))
	header.Set("X-RateLimit-Reset-After", formatSeconds(w.ends.Sub(now)))
	if !ok {
		return tooManyRequests(header, w.ends.Sub(now), false)
	}
	reply := handle()
	reply.header = header
	return reply
}

func (l *limiter) take(b bucket, now time.Time) (*window, bool) {
	if now.Sub(l.swept) > time.Minute {
		maps.DeleteFunc(l.windows, func(_ bucket, w *window) bool { return now.After(w.ends) })
		l.swept = now
	}
	w := l.windows[b]
	if w == nil || !now.Before(w.ends) {
		w = &window{ends: now.Add(b.period)}
		l.windows[b] = w
	}
	if w.used == b.calls {
		l.refused++
		return w, false
	}
	w.used++
	return w, true
}

func tooManyRequests(header http.Header, wait time.Duration, global bool) response {
	header.Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	header.Set("X-RateLimit-Scope", "user")
	if global {
		header.Set("X-RateLimit-Scope", "global")
		header.Set("X-RateLimit-Global", "true")
	}
	return response{status: http.StatusTooManyRequests, header: header, body: rateLimit{"You are being rate limited.", seconds(wait), global, 0}}
}

func tooManyOldEdits(wait time.Duration) response {
	return response{status: http.StatusTooManyRequests, body: rateLimit{"Maximum number of edits to messages older than 1 hour reached.", seconds(wait), false, 30046}}
}

type rateLimit struct {
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after"`
	Global     bool    `json:"global"`
	Code       int     `json:"code,omitempty"`
}

// seconds rounds up to a millisecond, so that waiting that long is always enough.
func seconds(d time.Duration) float64 { return math.Ceil(d.Seconds()*1000) / 1000 }

func formatSeconds(d time.Duration) string { return strconv.FormatFloat(seconds(d), 'f', 3, 64) }
