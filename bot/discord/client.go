package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/time/rate"
)

const (
	apiVersion = "/v9" // the one that discordgo's gateway speaks
	userAgent  = "DiscordBot (https://github.com/bwmarrin/discordgo, 0.28.1) twenty48"
	jsonType   = "application/json"

	idleConnections = 64
	maxReplyBytes   = 4 << 20
	maxErrorDetail  = 500

	maxAttempts     = 10
	attemptTimeout  = 30 * time.Second // for callers that set no deadline
	firstRetryDelay = 50 * time.Millisecond
	maxRetryDelay   = time.Second
	noticeableWait  = 5 * time.Second
	// unnamedRetryAfter is the wait after a 429 that names none.
	unnamedRetryAfter = 500 * time.Millisecond
)

var versionSuffix = regexp.MustCompile(`/v\d+$`)

// Options configure a Client.
type Options struct {
	APIURL string // such as https://discord.com/api
	Token  string // without the "Bot " prefix
	Logger *slog.Logger
	// Observe, if set, is told of every HTTP attempt. The route is one of a few
	// fixed names; status 0 is a network error.
	Observe func(route string, status int)
}

// Client makes REST calls. It is safe for concurrent use.
//
// It stands in for discordgo's, which leaks a bucket for every interaction,
// sends all response edits under one lock, and retries past any deadline.
type Client struct {
	baseURL       string
	authorization string
	transport     *http.Transport
	limits        *limiter
	log           *slog.Logger
	observe       func(route string, status int)
	banLog        rate.Sometimes
	commandIDs    sync.Map // of slash commands, by name
}

// NewClient makes no call itself.
func NewClient(options Options) *Client {
	apiURL := strings.TrimRight(options.APIURL, "/")
	client := &Client{
		baseURL:       versionSuffix.ReplaceAllString(apiURL, "") + apiVersion,
		authorization: "Bot " + options.Token,
		limits:        newLimiter(),
		log:           cmp.Or(options.Logger, slog.Default()),
		observe:       options.Observe,
		banLog:        rate.Sometimes{Interval: banPause},
		transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 5 * time.Second}).DialContext,
			TLSHandshakeTimeout: 5 * time.Second,
			MaxIdleConns:        idleConnections,
			MaxIdleConnsPerHost: idleConnections,
			IdleConnTimeout:     time.Minute,
			DisableCompression:  true,
			ForceAttemptHTTP2:   true,
			// Over HTTP/2 all calls share a connection, so find a dead one soon.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second},
		},
	}
	if client.observe == nil {
		client.observe = func(string, int) {}
	}
	return client
}

// Close releases the idle connections. The client stays usable.
func (c *Client) Close() {
	c.transport.CloseIdleConnections()
}

// body is an encoded request body, which can be sent any number of times.
type body struct {
	contentType string
	data        []byte
}

func jsonBody(value any) (body, error) {
	data, err := json.Marshal(value)
	return body{jsonType, data}, err
}

// request is one REST call, over all its attempts.
type request struct {
	route  string // a fixed name, safe for errors and metrics
	method string
	path   string // may hold an interaction token
	body   body
	// major is what Discord counts this route's quota by, such as a channel.
	// It is empty where no quota is worth remembering.
	major string
	// interaction routes need no bot token and are outside the global limit.
	interaction bool
	// retryUntil, if set, ends the retries before the context does.
	retryUntil time.Time
	// unrepeatable requests would act twice, so they are not sent again once
	// they may have landed.
	unrepeatable bool

	// mayHaveLanded is set by do when an attempt failed in a way that leaves
	// open whether Discord acted on it.
	mayHaveLanded bool
}

// do makes the call and decodes the reply into result, unless that is nil.
func (c *Client) do(ctx context.Context, req *request, result any) error {
	data, err := c.retry(ctx, req)
	return req.decode(data, err, result)
}

// decode finishes a call: it names the route in an error, or fills in result.
func (req *request) decode(data []byte, err error, result any) error {
	if err == nil && result != nil {
		if err = json.Unmarshal(data, result); err != nil {
			err = fmt.Errorf("the reply is not Discord's JSON: %w", err)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", req.route, err)
	}
	return nil
}

// retry makes attempts until one succeeds, or another would be useless or too late. It is not
// backoff.Retry, which cannot return the last refusal at once when the wait would outlast ctx.
func (c *Client) retry(ctx context.Context, req *request) ([]byte, error) {
	delays := doubling(firstRetryDelay, maxRetryDelay)
	for attempt := 1; ; attempt++ {
		if err := c.awaitTurn(ctx, req); err != nil {
			return nil, err
		}
		data, err := c.try(ctx, req)
		if err == nil || !req.mayRetry(err, attempt) {
			return data, err
		}

		delay := cmp.Or(RetryAfter(err), delays.NextBackOff())
		next := time.Now().Add(delay)
		if endsBefore(ctx, next) || !req.retryUntil.IsZero() && next.After(req.retryUntil) {
			return nil, err
		}
		if delay > noticeableWait {
			c.log.Warn("waiting out a rate limit of Discord's", "route", req.route, "wait", delay)
		}
		if stopped := sleep(ctx, delay); stopped != nil {
			return nil, stopped
		}
	}
}

func (req *request) mayRetry(err error, attempts int) bool {
	switch {
	case !Passing(err) || errors.Is(err, ErrBanned) || req.unrepeatable && req.mayHaveLanded:
		return false
	case HasCode(err, codeCloudflareBlock):
		return attempts < 2 // every 403 counts toward a ban
	}
	return attempts < maxAttempts
}

// doubling is the back-off of every retry loop here. Its jitter keeps callers that failed together
// from coming back together.
func doubling(first, longest time.Duration) backoff.ExponentialBackOff {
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

// try makes one attempt, and learns from its reply what the rate limits are.
func (c *Client) try(ctx context.Context, req *request) ([]byte, error) {
	got, err := c.attempt(ctx, req)
	c.observe(req.route, got.status)
	c.limits.learn(req, got.header)
	switch {
	case err != nil:
		network, isNetwork := errors.AsType[*net.OpError](err)
		req.mayHaveLanded = req.mayHaveLanded || !isNetwork || network.Op != "dial"
		return nil, err
	case got.status < http.StatusMultipleChoices:
		return got.data, nil
	case got.status >= http.StatusInternalServerError:
		req.mayHaveLanded = true
	}
	refusal := got.refusal()
	if refusal.banned {
		asked, _ := got.retryAfter()
		refusal.RetryAfter = cmp.Or(asked, banPause)
		c.limits.pause(req, refusal.RetryAfter, true)
		if req.route != applicationRoute { // whose callers tell of it themselves
			c.banLog.Do(func() { c.log.Error(banAdvice) })
		}
	} else if got.status == http.StatusTooManyRequests {
		asked, global := got.retryAfter()
		refusal.RetryAfter = cmp.Or(asked, unnamedRetryAfter)
		if refusal.Code != codeOldMessageEdits { // which leaves the channel's young messages free
			c.limits.pause(req, refusal.RetryAfter, global)
		}
	}
	return nil, refusal
}

// errBadURL replaces the parser's error, which quotes the URL and its token.
var errBadURL = errors.New("the API address is not an http or https URL")

// reply is the answer to one attempt.
type reply struct {
	status int
	header http.Header
	data   []byte
}

func (c *Client) attempt(ctx context.Context, req *request) (reply, error) {
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, attemptTimeout)
		defer cancel()
	}
	out, err := http.NewRequestWithContext(ctx, req.method, c.baseURL+req.path, bytes.NewReader(req.body.data))
	if err != nil || (out.URL.Scheme != "http" && out.URL.Scheme != "https") {
		return reply{}, errBadURL
	}
	out.Header["User-Agent"] = []string{userAgent}
	if req.body.contentType != "" {
		out.Header["Content-Type"] = []string{req.body.contentType}
	}
	if !req.interaction {
		out.Header["Authorization"] = []string{c.authorization}
	}

	// Not through http.Client, whose errors quote the URL.
	in, err := c.transport.RoundTrip(out)
	if err != nil {
		return reply{}, err
	}
	defer in.Body.Close()
	got := reply{status: in.StatusCode, header: in.Header}
	if in.StatusCode != http.StatusNoContent {
		if got.data, err = io.ReadAll(io.LimitReader(in.Body, maxReplyBytes)); err != nil {
			return reply{}, err
		}
	}
	return got, nil
}

func (r reply) refusal() *Error {
	var parsed struct {
		Code    int             `json:"code"`
		Message string          `json:"message"`
		Errors  json.RawMessage `json:"errors"`
	}
	// A proxy's error page is no JSON, and is left out as it may quote the URL.
	_ = json.Unmarshal(r.data, &parsed)
	if r.isBan() {
		return &Error{Status: r.status, Code: parsed.Code, Message: banAdvice, banned: true}
	}
	message := cmp.Or(parsed.Message, http.StatusText(r.status))
	if parsed.Code == codeCloudflareBlock { // Discord's own words are "internal network error"
		message = "Cloudflare blocked this request; if that lasts, check that no proxy changes the User-Agent header"
	}
	var detail bytes.Buffer
	if json.Compact(&detail, parsed.Errors) == nil {
		message += fmt.Sprintf(" %.*s", maxErrorDetail, detail.String())
	}
	return &Error{Status: r.status, Code: parsed.Code, Message: message}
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
