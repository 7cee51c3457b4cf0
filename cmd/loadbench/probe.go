package main

import (
	"context"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// threadFiles reads one file of /proc for each thread of a process.
func threadFiles(pid int, name string) (texts []string) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/%s", pid, name)) // the pattern is well formed
	for _, path := range paths {
		if text, err := os.ReadFile(path); err == nil { // the thread may have ended
			texts = append(texts, string(text))
		}
	}
	return texts
}

// redisCPU is the CPU time of Redis's main thread so far, in microseconds.
func (bed *testbed) redisCPU() float64 {
	stats, _ := os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", bed.redis.PID()))
	return numberAfter(string(stats), "") / 1000
}

// cpu is that with the CPU time of all the bot's threads.
func (bed *testbed) cpu() float64 {
	total := bed.redisCPU()
	for _, stats := range threadFiles(bed.bot.PID(), "schedstat") {
		total += numberAfter(stats, "") / 1000
	}
	return total
}

// running reports whether the bot or Redis has a thread that runs, or waits for a core.
func (bed *testbed) running() bool {
	threads := slices.Concat(threadFiles(bed.bot.PID(), "stat"), threadFiles(bed.redis.PID(), "stat"))
	return slices.ContainsFunc(threads, func(stat string) bool { return strings.Contains(stat, ") R ") })
}

// peakMegabytes is the most memory that the bot has had resident since its start.
func (bed *testbed) peakMegabytes() float64 {
	return numberAfter(strings.Join(threadFiles(bed.bot.PID(), "status"), ""), "VmHWM:") * 1024 / 1e6
}

// metric is one of the bot's metrics, or NaN if it cannot be read.
func (bed *testbed) metric(ctx context.Context, name string) float64 {
	page, _ := bed.get(ctx, "/metrics")
	return numberAfter(page, "\n"+name+" ")
}

// refusals counts the inputs that the bot has not served, whatever the reason.
func (bed *testbed) refusals(ctx context.Context) (count float64, err error) {
	page, err := bed.get(ctx, "/metrics")
	for line := range strings.Lines(page) {
		if strings.HasPrefix(line, "twenty48_inputs_total{") && !strings.Contains(line, `result="served"`) {
			count += numberAfter(line, "} ")
		}
	}
	return count, err
}

// bytesFromRedis is all that Redis has sent to the bot.
func (bed *testbed) bytesFromRedis(ctx context.Context) float64 {
	own := float64(bed.ownBytes.Load())
	return numberAfter(bed.store.Info(ctx, "stats").Val(), "total_net_output_bytes:") - own
}

// dialCounted connects the benchmark itself to Redis, so that its bytes can be told from the bot's.
func (bed *testbed) dialCounted(_ context.Context, network, addr string) (net.Conn, error) {
	conn, err := net.DialTimeout(network, addr, time.Second)
	return countedConn{conn, &bed.ownBytes}, err
}

type countedConn struct {
	net.Conn
	read *atomic.Int64
}

func (c countedConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	c.read.Add(int64(n))
	return n, err
}

// numberAfter reads the number that follows a label, or NaN if there is none. NaN misses every target.
func numberAfter(text, label string) float64 {
	value := math.NaN()
	_, rest, _ := strings.Cut(text, label)
	_, _ = fmt.Sscan(rest, &value)
	return value
}
