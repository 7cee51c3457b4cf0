package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"time"

	"twenty48/bot"
	"twenty48/bot/simulator"
	"twenty48/storage/redisconn"
	"twenty48/storage/redistest"
	"twenty48/storage/redistest/process"
)

// program is the name of a binary under test.
type program string

const (
	theBot      program = "twenty48"
	theBaseline program = "baseline"
	theOtherBot program = "other" // built from the revision in -against
)

const (
	startTimeout = time.Minute
	stopTimeout  = 10 * time.Second
	// The simulator waits longer than Discord would, so that a late answer is measured and not just lost.
	answerTimeout = 30 * time.Second
)

// testbed is one program with a Redis and a Discord of its own.
type testbed struct {
	redis             *redistest.Server
	proxy             *redistest.Proxy // nil unless the setup asks for it
	store             *redisconn.Conn
	discord           *simulator.Simulator
	program           *process.Process
	profiling         io.Closer // if set, closing it ends the profile and the program
	metricsAddr       string
	users, movesShown atomic.Int64
}

// setup is how a part's testbed differs from the usual one.
type setup struct {
	proxied  bool // the program reaches Redis through a proxy, which can add distance
	poolSize int  // of its connections to Redis; 0 for the default
	// limited, if set, turns on Discord's rate limits, and is told of each call.
	limited *callLog
}

// startPair starts the bot and a reference, each with a crowd of its own. The setup is the bot's.
func (b *bench) startPair(ctx context.Context, reference program, with setup) (bot, other load, err error) {
	if bot, err = b.startWithRegulars(ctx, theBot, with); err != nil {
		return bot, other, err
	}
	other, err = b.startWithRegulars(ctx, reference, setup{})
	return bot, other, err
}

func (b *bench) startWithRegulars(ctx context.Context, p program, with setup) (load, error) {
	bed, err := b.start(ctx, p, with)
	if err != nil {
		return load{}, err
	}
	players, err := bed.addRegulars(ctx, b.scaled(crowdSize))
	return load{bed: bed, players: players, input: playOn}, err
}

// start returns once the program takes clicks. The testbed runs until stopAll.
func (b *bench) start(ctx context.Context, p program, with setup) (*testbed, error) {
	bed := &testbed{}
	b.running = append(b.running, bed)
	redisURL, err := bed.startRedis(ctx, with)
	if err != nil {
		return nil, err
	}
	config := simulator.Config{Lean: true, NoRateLimits: true, AnswerDeadline: answerTimeout}
	if with.limited != nil {
		config.NoRateLimits, config.Inspect = false, with.limited.inspect
	}
	if bed.discord, err = simulator.Start(config); err != nil {
		return nil, err
	}
	if bed.metricsAddr, err = redistest.FreeAddr(); err != nil {
		return nil, err
	}

	// Neither the caller's environment nor their .env reaches the program.
	cmd := exec.Command(b.pathOf(p))
	cmd.Dir, cmd.Stderr = b.workDir, os.Stderr
	cmd.Env = []string{
		"DISCORD_TOKEN=" + bed.discord.Token(), "DISCORD_API_URL=" + bed.discord.APIURL(), "REDIS_URL=" + redisURL,
		"METRICS_ADDR=" + bed.metricsAddr, "USER_RATE_LIMIT=0", "LOG_LEVEL=warn",
	}
	if b.profileDir != "" && p == theBot {
		profile, err := os.Create(filepath.Join(b.profileDir, b.part+".pprof"))
		if err != nil {
			return nil, err
		}
		defer profile.Close() // the program has its own handle
		cmd.Stdout = profile
		if bed.profiling, err = cmd.StdinPipe(); err != nil {
			return nil, err
		}
	}
	if bed.program, err = process.Start(cmd); err != nil {
		return nil, err
	}
	if err := bed.awaitReady(ctx, p); err != nil {
		return nil, fmt.Errorf("%s did not start: %w", p, err)
	}
	return bed, nil
}

// startRedis returns the URL for the program.
func (bed *testbed) startRedis(ctx context.Context, with setup) (url string, err error) {
	// appendfsync is as in docker-compose.yml. A rewrite of the file would be charged to whichever turn it fell in.
	if bed.redis, err = redistest.Launch("appendfsync everysec", "auto-aof-rewrite-percentage 0"); err != nil {
		return "", err
	}
	url = bed.redis.URL()
	if bed.store, err = redisconn.Open(ctx, redisconn.Config{URL: url + "?read_timeout=30s"}); err != nil {
		return "", err
	}
	if with.proxied {
		if bed.proxy, err = redistest.LaunchProxy(bed.redis.Addr()); err != nil {
			return "", err
		}
		url = bed.proxy.URL()
	}
	if with.poolSize > 0 {
		url += "?pool_size=" + strconv.Itoa(with.poolSize)
	}
	return url, nil
}

func (bed *testbed) awaitReady(ctx context.Context, p program) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	// Another revision may have another number of tiles. Its players wait for them in openBoard.
	if err := bed.discord.WaitReady(ctx); err != nil || p == theOtherBot {
		return err
	}
	tiles := len(bot.EmojiNames())
	return bed.discord.Wait(ctx, func() bool { return len(bed.discord.Emojis()) == tiles })
}

func (b *bench) stopAll() {
	for _, bed := range b.running {
		bed.close()
	}
	b.running = nil
}

// close stops whatever has been started.
func (bed *testbed) close() {
	if bed.program != nil {
		if bed.profiling != nil {
			_ = bed.profiling.Close()
		} else {
			bed.program.Terminate()
		}
		select {
		case <-bed.program.Done():
		case <-time.After(stopTimeout):
			bed.program.Kill()
		}
	}
	if bed.discord != nil {
		bed.discord.Close()
	}
	if bed.proxy != nil {
		bed.proxy.Close()
	}
	if bed.store != nil {
		_ = bed.store.Close()
	}
	if bed.redis != nil {
		bed.redis.Close()
	}
}
