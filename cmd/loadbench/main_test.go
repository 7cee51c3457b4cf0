package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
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
	if strings.Count(out.String(), "first failure") > strings.Count(out.String(), "first failure: an answer took") {
		t.Errorf("an input failed:\n%s", &out)
	}
	for _, p := range parts {
		if !strings.Contains(out.String(), "\n"+p.name+": ") {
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

func TestTallyCountsMovesAndFailures(t *testing.T) {
	var got tally
	got.add(result{latency: time.Millisecond, counts: true}, nil)
	got.add(result{latency: time.Millisecond}, nil)
	got.add(result{latency: answerWindow + 1, counts: true}, nil)
	got.add(result{counts: true}, errRefused)
	if got.counted != 2 || got.failed != 2 || got.p99() < inMillis(answerWindow) {
		t.Errorf("tally = %+v", got)
	}
}

func TestAMissIsPrintedAsOne(t *testing.T) {
	var out strings.Builder
	r := report{out: &out}
	r.atMost("within", count, 1, 1)
	r.atMost("over", count, 2, 1)
	r.atLeast("under", count, 1, 2)
	r.atMost("unmeasured", times, new(tally).costOver(new(tally)), 1)
	if r.met != 1 || r.missed != 3 || strings.Count(out.String(), "MISS") != 3 {
		t.Errorf("%d met and %d missed in:\n%s", r.met, r.missed, &out)
	}
}
