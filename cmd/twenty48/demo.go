package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"twenty48/bot"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/chat"
	"twenty48/cmd/twenty48/internal/settings"
	"twenty48/storage/redisconn"
)

const defaultDemoAddr = "127.0.0.1:2048"

const demoUsage = `Play 2048 in a browser, with the real bot on a simulated Discord.

Usage:
  twenty48 demo [--addr host:port] [--redis URL] [--no-browser]

  --addr        where to serve the page (` + defaultDemoAddr + `, or a free port if that is taken)
  --redis       a Redis to keep games in, as a URL or host:port (without it, the demo forgets)
  --no-browser  only print the address
`

type demoOptions struct {
	// addr is empty for the default.
	addr      string
	redis     redisconn.Config
	noBrowser bool
}

// runDemo serves the chat page until ctx ends. It takes nothing from the
// environment, and everything but the Redis of --redis is on loopback, which
// Go's HTTP clients never send through a proxy.
func runDemo(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	options, err := parseDemoFlags(args)
	if errors.Is(err, flag.ErrHelp) {
		_, err = io.WriteString(stdout, demoUsage)
		return err
	}
	if err != nil {
		return err
	}
	listener, err := listenForDemo(options.addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	sim, err := simulator.Start(simulator.Config{Lean: true, StableIDs: true})
	if err != nil {
		return err
	}
	defer sim.Close()

	log := slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: slog.LevelError})) // the rest is advice for hosts
	if options.redis.URL != redisconn.Memory {
		stop, err := keepDemoClock(ctx, sim, options.redis, log)
		if err != nil {
			return unlessStopped(ctx, inDemoTerms(err))
		}
		defer stop()
	}

	hostname, _, _ := net.SplitHostPort(options.addr)
	page := &http.Server{
		Handler:           chat.New(sim, chat.Options{Starter: "/2048 play", Hostname: hostname}),
		ReadHeaderTimeout: 10 * time.Second,
	}
	group, ctx := errgroup.WithContext(ctx)
	context.AfterFunc(ctx, func() { _ = page.Close() })
	group.Go(func() error { return runDemoBot(ctx, sim, options.redis, log) })
	group.Go(func() error {
		if err := awaitDemoBot(ctx, sim); err != nil {
			return unlessStopped(ctx, err)
		}
		address := announceDemo(stdout, listener.Addr().(*net.TCPAddr), options.redis)
		if !options.noBrowser {
			openBrowser(address)
		}
		return unlessStopped(ctx, page.Serve(listener))
	})
	return group.Wait()
}

func parseDemoFlags(args []string) (demoOptions, error) {
	var options demoOptions
	flags := flag.NewFlagSet("demo", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&options.addr, "addr", "", "")
	flags.StringVar(&options.redis.URL, "redis", redisconn.Memory, "")
	flags.BoolVar(&options.noBrowser, "no-browser", false, "")
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return options, err
	case err != nil || flags.NArg() > 0:
		return options, demoUsageError{}
	}
	return options, inDemoTerms(options.redis.Validate())
}

// demoUsageError is errUsage in the demo's words. It too leaves out the
// arguments, which may hold a Redis password.
type demoUsageError struct{}

func (demoUsageError) Error() string {
	return "demo takes --addr host:port, --redis URL and --no-browser; see twenty48 demo --help"
}

func (demoUsageError) Unwrap() error { return errUsage }

func listenForDemo(addr string) (net.Listener, error) {
	if addr == "" {
		if listener, err := net.Listen("tcp", defaultDemoAddr); err == nil {
			return listener, nil
		}
		addr = "127.0.0.1:0"
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the page (%w): give --addr a free host:port, such as 127.0.0.1:8080", err)
	}
	return listener, nil
}

func runDemoBot(ctx context.Context, sim *simulator.Simulator, redis redisconn.Config, log *slog.Logger) error {
	return inDemoTerms(serve(ctx, settings.Settings{
		Token:         sim.Token(),
		APIURL:        sim.APIURL(),
		Redis:         redis,
		UserRateLimit: settings.DefaultUserRateLimit,
	}, log, sim.Now))
}

// awaitDemoBot gives the tiles a moment too, so that the first board is not plain text.
func awaitDemoBot(ctx context.Context, sim *simulator.Simulator) error {
	uploading, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	tiles := len(bot.EmojiNames())
	_ = sim.Wait(uploading, func() bool { return len(sim.Emojis()) >= tiles })
	return sim.WaitReady(ctx)
}

// inDemoTerms names the flag where an error names the setting that it stands for.
func inDemoTerms(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(strings.ReplaceAll(err.Error(), "REDIS_URL", "--redis"))
}

// announceDemo returns the page's address.
func announceDemo(stdout io.Writer, addr *net.TCPAddr, redis redisconn.Config) string {
	address := "http://" + addr.String()
	if addr.IP.IsUnspecified() {
		address = fmt.Sprintf("http://localhost:%d", addr.Port)
	}
	fmt.Fprintf(stdout, "Play at %s\n", address)
	if redis.URL == redisconn.Memory {
		fmt.Fprintln(stdout, "The demo forgets its games when it stops; add --redis localhost:6379 to keep them.")
	} else {
		fmt.Fprintf(stdout, "Games are kept in the Redis at %s.\n", redis)
	}
	if !addr.IP.IsLoopback() {
		fmt.Fprintln(stdout, "The page has no login: anyone who can reach this port can play as any member.")
	}
	fmt.Fprintln(stdout, "Press Ctrl+C to stop.")
	return address
}
