package main

import (
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twenty48/storage/redistest"
)

// A run this small proves nothing about speed, so a miss or a late answer passes here.
func TestEveryPartRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and starts the bot")
	}
	if runtime.GOOS != "linux" || !redistest.Installed() {
		t.Skip("needs Linux and redis-server")
	}
	var out strings.Builder
	profiles := t.TempDir()
	err := run(t.Context(), []string{"-scale", "0.005", "-profile", profiles}, &out)
	if err != nil && !errors.Is(err, errMissed) {
		t.Fatalf("%v\n%s", err, &out)
	}
	if strings.Contains(out.String(), errRefused.Error()) || strings.Contains(out.String(), "this is not page") {
		t.Errorf("an input got a wrong answer:\n%s", &out)
	}
	for _, p := range parts {
		if !strings.Contains(out.String(), "\n| `"+p.name+"` |") {
			t.Errorf("no part %s in:\n%s", p.name, &out)
		}
		if profile, err := os.ReadFile(filepath.Join(profiles, p.name+".pprof")); len(profile) == 0 {
			t.Errorf("no profile of %s: %v", p.name, err)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{
		"-parts cpu,gpu":         `no part "gpu"`,
		"-scale 0":               "-scale must be",
		"-scale NaN":             "-scale must be",
		"-scale 1000":            "-scale must be",
		"-programs . -profile .": "leave out -programs",
		"cpu":                    "unexpected argument",
	} {
		if err := run(t.Context(), strings.Fields(args), &strings.Builder{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

func TestTheTableMarksMisses(t *testing.T) {
	var out strings.Builder
	r := report{out: io.Discard, part: "cpu"}
	r.figure("Reported", "%d µs", 5)
	r.atMost("Within", count, 1, 1)
	r.atLeast("Under", count, 1, 2)
	r.part = "long"
	r.atMost("Unmeasured", times, comparison{}.ratio(tally.cost), 1)
	r.out = &out
	r.printTable()
	const want = `
| Part | Figure | Measured | Target |
|---|---|---|---|
| 'cpu' | Reported | 5 µs |  |
|  | Within | 1 | at most 1 |
|  | Under | 1, **missed** | at least 2 |
| 'long' | Unmeasured | NaN×, **missed** | at most 1.00× |
`
	if met, missed := r.verdicts(); met != 1 || missed != 2 || out.String() != strings.ReplaceAll(want, "'", "`") {
		t.Errorf("%d met and %d missed in:%s", met, missed, &out)
	}
}

func TestABusyMachineIsNamed(t *testing.T) {
	for idle, want := range map[time.Duration]bool{900 * time.Millisecond: false, 500 * time.Millisecond: true} {
		var out strings.Builder
		r := report{out: &out}
		r.describe("bot", tally{elapsed: time.Second, cpu: cpuTime{idle: idle * time.Duration(runtime.NumCPU())}})
		r.warnIfBusy()
		if got := strings.Contains(out.String(), "idle machine"); got != want {
			t.Errorf("with each core idle for %v of a second:\n%s", idle, &out)
		}
	}
}

func TestAScheduleKeepsEachPhasesRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var inputs timeline
		start := time.Now()
		for due := range atRandom(phase{1000, 10 * time.Second}, phase{4000, 10 * time.Second}) {
			inputs = append(inputs, event{due: due})
		}
		middle := start.Add(10 * time.Second)
		// The margins are ten standard deviations or more.
		first, second := inputs.servedRate(start, middle), inputs.servedRate(middle, middle.Add(10*time.Second))
		if math.Abs(first-1000) > 100 || math.Abs(second-4000) > 400 {
			t.Errorf("got %v and %v a second", first, second)
		}
	})
}
