package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"twenty48/bot"
)

const (
	smallServer = 1000
	// maxGrowth bounds a row's CPU and bytes in the large server, over those in the small one.
	maxGrowth = 2
	// fewBytes pass in any case. A move reads 17, and about 80 if it happens to pass another member.
	fewBytes = 150
	// maxHold is the longest that one command may keep Redis from serving others, in milliseconds.
	maxHold = 10
	// A row is played in batches, until its plays so far meet the targets. So noise alone fails no row.
	plays, batches = 3, 3
	profileSeconds = 10
)

// routes plays every row in a small server and in a large one.
func (b *bench) routes(ctx context.Context) error {
	for _, route := range routesWithoutRow(bot.Routes(), rows) {
		b.judge(false, "%s has no row in rows.go", route)
	}
	chosen := slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return !b.rows.MatchString(row) })
	if len(chosen) == 0 {
		return fmt.Errorf("no row matches %s", b.rows)
	}
	small, err := b.startServer(ctx, smallServer)
	if err != nil {
		return err
	}
	large, err := b.startServer(ctx, b.players)
	if err != nil {
		return err
	}
	b.figure("With %d and %d players. At most %d× the CPU and the bytes from Redis, and a hold of %d ms", smallServer, b.players, maxGrowth, maxHold)
	b.figure("%17s  %19s  %7s", "CPU, µs", "bytes", "hold, ms")
	for _, row := range chosen {
		b.judgeRow(ctx, row, small, large)
		if b.profileDir != "" {
			err = large.profile(ctx, row, b.profileDir)
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// routesWithoutRow lists the routes that are the last step of no row.
func routesWithoutRow(routes, rows []string) []string {
	return slices.DeleteFunc(slices.Clone(routes), func(route string) bool {
		return slices.ContainsFunc(rows, func(row string) bool {
			steps := strings.Split(row, " > ")
			_, last := splitStep(steps[len(steps)-1])
			if strings.HasPrefix(last, "/") {
				return strings.HasPrefix(last+" ", route+" ")
			}
			verb, _, _ := strings.Cut(last, "=")
			return verb == route || strings.HasSuffix(verb, " as "+route)
		})
	})
}

// costs are what a row's last step took, in each play.
type costs struct{ cpu, bytes, hold []float64 }

// judgeRow plays a row in both servers at once, so that they meet the same noise.
func (b *bench) judgeRow(ctx context.Context, row string, small, large *server) {
	var inSmall, inLarge costs
	met := false
	for batch := 0; !met && batch < b.scaled(batches); batch++ {
		var both errgroup.Group
		both.Go(func() error { return small.measure(ctx, row, b.scaled(plays), &inSmall) })
		both.Go(func() error { return large.measure(ctx, row, b.scaled(plays), &inLarge) })
		if err := both.Wait(); err != nil {
			b.judge(false, "%s\n      FAILED %v", row, err)
			return
		}
		flat := median(inLarge.cpu) <= maxGrowth*median(inSmall.cpu) && median(inLarge.bytes) <= max(fewBytes, maxGrowth*median(inSmall.bytes))
		met = (flat || strings.Contains(row, "once: ")) && slices.Min(inLarge.hold) <= maxHold
	}
	b.judge(met, "%8.0f %8.0f  %9.0f %9.0f  %8.1f  %s",
		median(inSmall.cpu), median(inLarge.cpu), median(inSmall.bytes), median(inLarge.bytes), slices.Min(inLarge.hold), row)
}

// measure plays a row some times, and adds what it took to the costs.
func (s *server) measure(ctx context.Context, row string, times int, c *costs) error {
	for range times {
		if err := s.playRow(ctx, row, c); err != nil {
			return fmt.Errorf("with %d players: %w", s.players, err)
		}
	}
	return nil
}

// playRow fails if the bot refuses any step, since a refusal is cheap in a server of any size.
func (s *server) playRow(ctx context.Context, row string, c *costs) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	p, steps := s.newPlay(), strings.Split(row, " > ")
	for i, step := range steps {
		if err := s.seedTables(ctx); err != nil {
			return err
		}
		before, err := s.refusals(ctx)
		if err != nil {
			return err
		}
		if i < len(steps)-1 {
			err = p.take(ctx, step)
		} else {
			err = p.takeMeasured(ctx, step, c)
		}
		if err != nil {
			return err
		}
		// While the league is being built, the bot may refuse to show it.
		if after, err := s.refusals(ctx); err != nil || after > before && !strings.HasPrefix(step, "once: ") {
			return errors.Join(err, fmt.Errorf("%s: refused with %q", step, p.actor.message.Text()))
		}
	}
	return nil
}

func (p *play) takeMeasured(ctx context.Context, step string, c *costs) error {
	if err := errors.Join(p.settle(ctx), p.store.Do(ctx, "SLOWLOG", "RESET").Err()); err != nil {
		return err
	}
	bytes := p.bytesFromRedis(ctx)
	cpu := p.cpu()
	if err := p.take(ctx, step); err != nil {
		return err
	}
	c.cpu = append(c.cpu, p.cpu()-cpu)
	c.bytes = append(c.bytes, p.bytesFromRedis(ctx)-bytes)
	slow, err := p.store.SlowLogGet(ctx, -1).Result()
	var longest time.Duration
	for _, command := range slow {
		longest = max(longest, command.Duration)
	}
	c.hold = append(c.hold, longest.Seconds()*1000)
	return err
}

// profile plays a row again and again, and writes the bot's CPU profile of that time to a file named
// after the row. It takes in the steps before the last, which pprof's -focus can leave out.
func (s *server) profile(ctx context.Context, row, dir string) error {
	name := strings.Trim(regexp.MustCompile(`\W+`).ReplaceAllString(row, "-"), "-") + ".pprof"
	var playing errgroup.Group
	playing.Go(func() (err error) {
		for end := time.Now().Add(profileSeconds * time.Second); err == nil && time.Now().Before(end); {
			err = s.playRow(ctx, row, &costs{})
		}
		return err
	})
	profile, err := s.get(ctx, fmt.Sprint("/debug/pprof/profile?seconds=", profileSeconds))
	if err := errors.Join(err, playing.Wait(), os.MkdirAll(dir, 0o750)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), []byte(profile), 0o600)
}
