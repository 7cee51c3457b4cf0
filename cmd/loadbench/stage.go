package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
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
)

const (
	startTimeout = time.Minute
	stopTimeout  = 10 * time.Second
	// The simulator waits longer than Discord would, so that a late answer is measured and not just lost.
	answerPatience = 30 * time.Second
)

func (b *bench) build(ctx context.Context) error {
	tags := ""
	if b.profileDir != "" {
		tags = "profile"
		if err := os.MkdirAll(b.profileDir, 0o750); err != nil {
			return err
		}
	}
	cmd := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-tags="+tags, "-o", b.programDir,
		"twenty48/cmd/twenty48", "twenty48/cmd/loadbench/baseline")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build the bot (%w): run this inside the repository\n%s", err, output)
	}
	return nil
}

// stage is one program with a Redis and a Discord of its own.
type stage struct {
	redis       *redistest.Server
	store       *redisconn.Conn
	discord     *simulator.Simulator
	program     *process.Process
	profiling   io.Closer // if set, closing it ends the profile and the program
	metricsAddr string
	users       int
}

// start returns once the program takes clicks. The part's name goes on its profile.
func (b *bench) start(ctx context.Context, p program, part string, redisConfig ...string) (_ *stage, err error) {
	s := &stage{}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	// Persistence is as in docker-compose.yml.
	if s.redis, err = redistest.Launch(append(redisConfig, "appendfsync everysec")...); err != nil {
		return nil, err
	}
	if s.store, err = redisconn.Open(ctx, redisconn.Config{URL: s.redis.URL() + "?read_timeout=30s"}); err != nil {
		return nil, err
	}
	if s.discord, err = simulator.Start(simulator.Config{Lean: true, NoRateLimits: true, AnswerDeadline: answerPatience}); err != nil {
		return nil, err
	}
	if s.metricsAddr, err = redistest.FreeAddr(); err != nil {
		return nil, err
	}

	// Neither the caller's environment nor their .env reaches the program.
	cmd := exec.Command(filepath.Join(b.programDir, string(p)))
	cmd.Dir, cmd.Stderr = b.programDir, os.Stderr
	cmd.Env = []string{
		"DISCORD_TOKEN=" + s.discord.Token(), "DISCORD_API_URL=" + s.discord.APIURL(), "REDIS_URL=" + s.redis.URL(),
		"METRICS_ADDR=" + s.metricsAddr, "USER_RATE_LIMIT=0", "LOG_LEVEL=warn",
	}
	if b.profileDir != "" && p == theBot {
		profile, err := os.Create(filepath.Join(b.profileDir, part+".pprof"))
		if err != nil {
			return nil, err
		}
		defer profile.Close() // the program has its own handle
		cmd.Stdout = profile
		if s.profiling, err = cmd.StdinPipe(); err != nil {
			return nil, err
		}
	}
	if s.program, err = process.Start(cmd); err != nil {
		return nil, err
	}
	if err := s.awaitReady(ctx); err != nil {
		return nil, fmt.Errorf("%s did not start: %w", p, err)
	}
	return s, nil
}

func (s *stage) awaitReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err := s.discord.WaitReady(ctx); err != nil {
		return err
	}
	tiles := len(bot.EmojiNames())
	return s.discord.Wait(ctx, func() bool { return len(s.discord.Emojis()) == tiles })
}

// close stops whatever has been started.
func (s *stage) close() {
	if s.program != nil {
		if s.profiling != nil {
			_ = s.profiling.Close()
		} else {
			s.program.Terminate()
		}
		select {
		case <-s.program.Done():
		case <-time.After(stopTimeout):
			s.program.Kill()
		}
	}
	if s.discord != nil {
		s.discord.Close()
	}
	if s.store != nil {
		_ = s.store.Close()
	}
	if s.redis != nil {
		s.redis.Close()
	}
}
