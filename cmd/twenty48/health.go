package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"twenty48/cmd/twenty48/internal/settings"
)

// runHealth asks a running bot's /readyz, for images that have no curl or shell.
func runHealth(ctx context.Context, stdout io.Writer) error {
	s, err := settings.Load()
	// Only the address matters here, so a missing token is no obstacle.
	if s.MetricsAddr == "" {
		if err != nil {
			return err
		}
		return errors.New("METRICS_ADDR is not set: give it the same value as the running bot has")
	}
	addr := reachable(s.MetricsAddr)

	ctx, cancel := context.WithTimeout(ctx, 2*pingTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+addr+"/readyz", nil)
	if err != nil {
		return err
	}
	// A bare transport, so that HTTP_PROXY does not send this off the machine.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return fmt.Errorf("no bot answers at %s (%w): start it, or correct METRICS_ADDR", addr, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		reason, _ := io.ReadAll(io.LimitReader(response.Body, 200))
		return fmt.Errorf("not ready: %s", strings.Join(strings.Fields(string(reason)), " "))
	}
	_, err = fmt.Fprintln(stdout, "ready")
	return err
}

// reachable turns "every interface" into an address that can be dialled.
func reachable(listenAddr string) string {
	host, port, _ := net.SplitHostPort(listenAddr)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port)
}
