package discord

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// MaxClockSkew is how far a signed request's time may be from this machine's. Within it a captured
// request can be replayed, which is no worse than the repeated deliveries that Discord makes itself.
const MaxClockSkew = 5 * time.Minute

// ClockSkew is how far this machine's clock is ahead of Discord's, to about a second.
func (c *Client) ClockSkew(ctx context.Context) (time.Duration, error) {
	req := request{route: "get_gateway", method: http.MethodGet, path: "/gateway"}
	got, err := c.roundTrip(ctx, &req)
	c.observe(req.route, got.status)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", req.route, err)
	}
	date, err := http.ParseTime(got.header.Get("Date"))
	if err != nil {
		return 0, fmt.Errorf("%s: the reply has no date", req.route)
	}
	return time.Since(date).Truncate(time.Second), nil
}
