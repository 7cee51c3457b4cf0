package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/storage/redistest"
	"twenty48/storage/redistest/process"
)

// patience is longer than Discord would wait, so that a late answer is measured and not just lost.
const patience = time.Minute

// testbed is one bot with a Redis and a Discord of its own.
type testbed struct {
	bot         *process.Process
	redis       *redistest.Server
	store       *redis.Client
	discord     *simulator.Simulator
	metricsAddr string
	users       atomic.Int64
	ownBytes    atomic.Int64 // that store has read from Redis
	posts       atomic.Int64 // messages that the bot has posted or edited without an interaction
}

// start runs a program, and returns once it takes clicks. The testbed lasts until stopAll.
func (b *bench) start(ctx context.Context, program string) (bed *testbed, err error) {
	bed = &testbed{}
	// appendfsync is as in docker-compose.yml. A rewrite of the file would be charged to whatever it fell in.
	bed.redis, err = redistest.Launch("appendfsync everysec", "auto-aof-rewrite-percentage 0", "slowlog-log-slower-than 1000", "slowlog-max-len 10000")
	if err != nil {
		return nil, err
	}
	bed.store = redis.NewClient(&redis.Options{Addr: bed.redis.Addr(), ReadTimeout: patience, Dialer: bed.dialCounted})
	b.stops = append(b.stops, bed.redis.Close, func() { _ = bed.store.Close() })

	bed.discord, err = simulator.Start(simulator.Config{Lean: true, NoRateLimits: true, AnswerDeadline: patience, Inspect: bed.countPost})
	if err != nil {
		return nil, err
	}
	b.stops = append(b.stops, bed.discord.Close)

	if bed.metricsAddr, err = redistest.FreeAddr(); err != nil {
		return nil, err
	}
	// Neither the caller's environment nor their .env reaches the program.
	cmd := exec.Command(program)
	cmd.Dir, cmd.Stderr = b.workDir, os.Stderr
	cmd.Env = []string{
		"DISCORD_TOKEN=" + bed.discord.Token(), "DISCORD_API_URL=" + bed.discord.APIURL(), "REDIS_URL=" + bed.redis.URL(),
		"METRICS_ADDR=" + bed.metricsAddr, "USER_RATE_LIMIT=0", "LOG_LEVEL=warn",
	}
	if bed.bot, err = process.Start(cmd); err != nil {
		return nil, err
	}
	b.stops = append(b.stops, bed.bot.Kill)
	if err := bed.awaitTiles(ctx); err != nil {
		return nil, fmt.Errorf("%s did not start: %w", program, err)
	}
	return bed, nil
}

// awaitTiles asks for a board until it is made of emojis. It is text while the bot uploads them.
func (bed *testbed) awaitTiles(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := bed.discord.WaitReady(ctx)
	for p := bed.addPlayer(bed.addChannel()); err == nil && !strings.Contains(p.message.Content, "<:"); {
		time.Sleep(100 * time.Millisecond)
		err = p.run(ctx, "/2048 play")
	}
	return err
}

func (bed *testbed) countPost(call simulator.Call) error {
	if call.Route == simulator.CreateMessage || call.Route == simulator.EditMessage {
		bed.posts.Add(1)
	}
	return nil
}

// get returns a page that the bot serves at METRICS_ADDR.
func (bed *testbed) get(ctx context.Context, path string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+bed.metricsAddr+path, nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Accept-Encoding", "identity") // a compressor would add to the bot's heap
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	return string(page), err
}

func (b *bench) stopAll() {
	for _, stop := range slices.Backward(b.stops) {
		stop()
	}
	b.stops = nil
}
