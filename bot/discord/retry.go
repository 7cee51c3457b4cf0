package discord

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	maxAttempts     = 10
	firstRetryDelay = 50 * time.Millisecond
	maxRetryDelay   = time.Second
	// A wait longer than this is logged.
	longRetryDelay = 5 * time.Second
)

// retry makes attempts until one succeeds, or another would be useless or too late. It is not
// backoff.Retry, which cannot return the last refusal at once when the wait would outlast ctx.
func (c *Client) retry(ctx context.Context, req *request) ([]byte, error) {
	delays := newBackoff(firstRetryDelay, maxRetryDelay)
	for attempt := 1; ; attempt++ {
		if err := c.awaitTurn(ctx, req); err != nil {
			return nil, err
		}
		data, err := c.sendOnce(ctx, req)
		if err == nil || !req.mayRetry(err, attempt) {
			return data, err
		}

		delay := cmp.Or(RetryAfter(err), delays.NextBackOff())
		next := time.Now().Add(delay)
		if endsBefore(ctx, next) || !req.retryUntil.IsZero() && next.After(req.retryUntil) {
			return nil, err
		}
		if delay > longRetryDelay {
			c.log.Warn("waiting out a rate limit of Discord's", "route", req.route, "wait", delay)
		}
		if stopped := sleep(ctx, delay); stopped != nil {
			return nil, stopped
		}
	}
}

func (req *request) mayRetry(err error, attempts int) bool {
	switch {
	case !IsTransient(err) || errors.Is(err, ErrBanned) || req.notIdempotent && req.maybeApplied:
		return false
	case HasCode(err, codeCloudflareBlock):
		return attempts < 2 // every 403 counts toward a ban
	}
	return attempts < maxAttempts
}

// newBackoff is the back-off of every retry loop here. Its jitter keeps callers that failed together
// from coming back together.
func newBackoff(first, longest time.Duration) backoff.ExponentialBackOff {
	return backoff.ExponentialBackOff{InitialInterval: first, MaxInterval: longest, Multiplier: 2, RandomizationFactor: 0.2}
}

type paceKey struct{}

// WithPace makes every attempt of the calls made with the returned context, retries included, wait
// for pace first. An error from pace ends the call.
func WithPace(ctx context.Context, pace func(context.Context) error) context.Context {
	return context.WithValue(ctx, paceKey{}, pace)
}

// awaitTurn waits for the caller's pace, if any, and then for Discord's rate limits.
func (c *Client) awaitTurn(ctx context.Context, req *request) error {
	if pace, paced := ctx.Value(paceKey{}).(func(context.Context) error); paced {
		if err := pace(ctx); err != nil {
			return err
		}
	}
	return c.limits.wait(ctx, req)
}

func endsBefore(ctx context.Context, moment time.Time) bool {
	deadline, bounded := ctx.Deadline()
	return bounded && deadline.Before(moment)
}

// sleep returns the context's error if that ends first.
func sleep(ctx context.Context, duration time.Duration) error {
	if duration <= 0 {
		return ctx.Err()
	}
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
