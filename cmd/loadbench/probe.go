package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

// cpuTime is user and system time, by who spent it.
type cpuTime struct {
	program, redis time.Duration
	harness        time.Duration // this process: the simulator and the players
	idle           time.Duration
}

// total is what it takes to serve clicks.
func (c cpuTime) total() time.Duration { return c.program + c.redis }

func (c *cpuTime) addSpan(before, after cpuTime) {
	c.program += after.program - before.program
	c.redis += after.redis - before.redis
	c.harness += after.harness - before.harness
	c.idle += after.idle - before.idle
}

func (bed *testbed) cpuTime() (cpuTime, error) {
	program, programErr := processTime(bed.program.PID())
	redis, redisErr := processTime(bed.redis.PID())
	harness, harnessErr := processTime(os.Getpid())
	idle, idleErr := idleTime()
	return cpuTime{program, redis, harness, idle}, errors.Join(programErr, redisErr, harnessErr, idleErr)
}

// processTime includes children that have ended.
func processTime(pid int) (time.Duration, error) {
	const first, last = 11, 14 // utime, stime, cutime and cstime, counted from after the name
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, err
	}
	return sumTicks(strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))[first : last+1])
}

func idleTime() (time.Duration, error) {
	const first, last = 4, 5 // idle and iowait, of all cores
	stat, err := os.ReadFile("/proc/stat")
	if err != nil {
		return 0, err
	}
	return sumTicks(strings.Fields(string(stat))[first : last+1])
}

func sumTicks(fields []string) (total time.Duration, err error) {
	const tick = 10 * time.Millisecond // USER_HZ, which the kernel's interface fixes
	for _, field := range fields {
		ticks, err := strconv.Atoi(field)
		if err != nil {
			return 0, err
		}
		total += time.Duration(ticks) * tick
	}
	return total, nil
}

// peakMegabytes is the most memory that the program has had resident since its start.
func (bed *testbed) peakMegabytes() (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", bed.program.PID()))
	if err != nil {
		return 0, err
	}
	kibibytes, err := numberAfter(string(status), "VmHWM:")
	return kibibytes * 1024 / 1e6, err
}

// peaks are the most memory that each side has had resident, in megabytes.
type peaks struct{ botPeak, baselinePeak float64 }

func peaksOf(bot, baseline *testbed) (peaks, error) {
	botPeak, botErr := bot.peakMegabytes()
	baselinePeak, baselineErr := baseline.peakMegabytes()
	return peaks{botPeak, baselinePeak}, errors.Join(botErr, baselineErr)
}

// sample is one reading of the bot's /metrics.
type sample struct {
	moves      float64
	heapGoal   float64 // where the next collection comes; it follows the live heap
	goroutines float64
	files      float64
	slowJobs   float64
}

func (bed *testbed) sample(ctx context.Context) (sample, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+bed.metricsAddr+"/metrics", nil)
	if err != nil {
		return sample{}, err
	}
	request.Header.Set("Accept-Encoding", "identity") // a compressor would add to the heap that is being read
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return sample{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	read := func(name string) float64 {
		value, missing := numberAfter(string(text), name+" ")
		err = errors.Join(err, missing)
		return value
	}
	got := sample{
		moves: read("twenty48_moves_total"), heapGoal: read("go_memstats_next_gc_bytes"),
		goroutines: read("go_goroutines"), files: read("process_open_fds"), slowJobs: read("twenty48_slow_jobs"),
	}
	return got, err
}

// sampleDuring reads /metrics before the work, at intervals while it runs, and after it.
func (bed *testbed) sampleDuring(ctx context.Context, interval time.Duration, work func() error) (samples []sample, err error) {
	take := func() {
		got, failure := bed.sample(ctx)
		if samples = append(samples, got); err == nil {
			err = failure
		}
	}
	take()
	done := make(chan error)
	go func() { done <- work() }()
	for ticks := time.Tick(interval); ; {
		select {
		case <-ticks:
			take()
		case failure := <-done:
			take()
			return samples, errors.Join(failure, err)
		}
	}
}

// numberAfter reads the number that follows a label at the start of a line.
func numberAfter(text, label string) (value float64, err error) {
	_, rest, _ := strings.Cut(text, "\n"+label)
	if _, err := fmt.Sscan(rest, &value); err != nil {
		return 0, fmt.Errorf("no figure for %q: %w", label, err)
	}
	return value, nil
}
