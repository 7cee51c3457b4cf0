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

	"golang.org/x/time/rate"
)

const (
	apiVersion = "/v9" // the one that discordgo's gateway speaks
	userAgent  = "DiscordBot (https://github.com/bwmarrin/discordgo, 0.28.1) twenty48"
	jsonType   = "application/json"

	idleConnections = 64
	maxReplyBytes   = 4 << 20
	maxErrorDetail  = 500

	attemptTimeout = 30 * time.Second // for callers that set no deadline
	// defaultRetryAfter is the wait after a 429 that gives no time.
	defaultRetryAfter = 500 * time.Millisecond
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
// It replaces discordgo's, which leaks a bucket for every interaction,
// sends all response edits under one lock, and retries past any deadline.
type Client struct {
	baseURL       string
	authorization string
	transport     *http.Transport
	limits        *limiter
	log           *slog.Logger
	observe       func(route string, status int)
	banLog        rate.Sometimes
	mentions      sync.Map // such as </2048 play:ID>, by the text between the slash and the colon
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
	// majorID is Discord's "major parameter": the channel, server or interaction whose quota
	// the call uses. It is empty if the quota is not tracked.
	majorID string
	// interaction routes need no bot token and are outside the global limit.
	interaction bool
	// retryUntil, if set, ends the retries before the context does.
	retryUntil time.Time
	// A notIdempotent request is not retried once Discord may have applied it.
	notIdempotent bool

	// maybeApplied is set by do after a failed attempt that Discord may still have applied.
	maybeApplied bool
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

// sendOnce makes one attempt, and updates the rate limits from its reply.
func (c *Client) sendOnce(ctx context.Context, req *request) ([]byte, error) {
	got, err := c.roundTrip(ctx, req)
	c.observe(req.route, got.status)
	c.limits.update(req, got.header)
	switch {
	case err != nil:
		network, isNetwork := errors.AsType[*net.OpError](err)
		req.maybeApplied = req.maybeApplied || !isNetwork || network.Op != "dial"
		return nil, err
	case got.status < http.StatusMultipleChoices:
		return got.data, nil
	case got.status >= http.StatusInternalServerError:
		req.maybeApplied = true
	}
	refusal := got.refusal()
	if refusal.banned {
		asked, _ := got.retryAfter()
		refusal.RetryAfter = cmp.Or(asked, banPause)
		c.limits.pause(req, refusal.RetryAfter, true)
		if req.route != applicationRoute { // the start and doctor report it themselves
			c.banLog.Do(func() { c.log.Error(banAdvice) })
		}
	} else if got.status == http.StatusTooManyRequests {
		asked, global := got.retryAfter()
		refusal.RetryAfter = cmp.Or(asked, defaultRetryAfter)
		if refusal.Code != codeOldMessageEdits { // that limit does not apply to newer messages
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

func (c *Client) roundTrip(ctx context.Context, req *request) (reply, error) {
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
