// Command loadbench measures the bot under load and prints each figure beside its target. It builds
// the bot and a baseline, and runs each as its own process against a Redis and a simulated Discord
// that it starts on loopback. It ends with status 1 if a target is missed.
//
// Run it inside the repository, on Linux, with redis-server installed. docs/performance.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"twenty48/storage/redistest"
)

const (
	partTimeout = 10 * time.Minute
	maxScale    = 4
)

// part is one experiment. Each starts its own processes, so none depends on another.
type part struct {
	name, about string
	measure     func(*bench, context.Context) (measurement, error)
}

// measurement is what a part observed. Judging is apart from measuring so that tests can show each
// target being met and missed.
type measurement interface{ judge(*report) }

var parts = []part{
	{"cpu", "the bot and the baseline at a steady rate", (*bench).cpu},
	{"sustained", "the bot and the baseline, each as fast as it can", (*bench).sustained},
	{"distant", "a steady rate, with Redis far away", (*bench).distant},
	{"overload", "more than the capacity, with few connections to a distant Redis", (*bench).overload},
	{"midnight", "clicks and taps while every server's results are due", (*bench).midnight},
	{"slow", "clicks beside more reviews and hints than the bot can do", (*bench).slow},
	{"long", "long games against short ones", (*bench).long},
	{"leaderboard", "a large leaderboard against a small one", (*bench).leaderboard},
	{"bytes", "the size of games in Redis", (*bench).storedSize},
}

// revisionPart replaces the others under -against.
var revisionPart = part{"against", "this tree and another revision at a steady rate", (*bench).otherRevision}

// bench is one run of the benchmark.
type bench struct {
	*report
	scale      float64
	profileDir string // empty for no profiles
	programDir string
	revision   string // to compare with, or empty
	workDir    string // temporary, and without a .env
	running    []*testbed
}

// scaled is a count of rounds, moves or players at this run's scale.
func (b *bench) scaled(count int) int { return max(1, int(float64(count)*b.scale)) }

func (b *bench) scaledTime(d time.Duration) time.Duration { return time.Duration(float64(d) * b.scale) }

var errMissed = errors.New("a target was missed")

func main() {
	// The simulator shares the cores with what it measures, and its collector would show in the latencies.
	debug.SetGCPercent(400)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "loadbench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	b, began := &bench{report: &report{out: out}}, time.Now()
	chosen, err := b.parseFlags(args)
	switch {
	case err != nil:
		return err
	case runtime.GOOS != "linux":
		return errors.New("CPU time and memory are read from /proc: run this on Linux")
	case !redistest.Installed():
		return errors.New("redis-server is not on the PATH: install Redis")
	}
	if b.workDir, err = os.MkdirTemp("", "loadbench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.workDir)
	if b.programDir == "" {
		b.programDir = b.workDir
		if err := b.build(ctx); err != nil {
			return err
		}
	}

	b.heading("%s, %d cores", runtime.Version(), runtime.NumCPU())
	if b.scale != 1 {
		b.note("the run is scaled by %g, and the targets are meant for the full run", b.scale)
	}
	for _, p := range chosen {
		if err := b.runPart(ctx, p); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	b.printTable()
	b.warnIfBusy()
	met, missed := b.verdicts()
	b.heading("%d targets met, %d missed, in %v", met, missed, time.Since(began).Round(time.Second))
	if missed > 0 {
		return errMissed
	}
	return nil
}

func (b *bench) runPart(ctx context.Context, p part) error {
	ctx, cancel := context.WithTimeout(ctx, partTimeout)
	defer cancel()
	b.part = p.name
	b.heading("%s: %s", p.name, p.about)
	began := time.Now()
	measured, err := p.measure(b, ctx)
	b.stopAll()
	if err != nil {
		return err
	}
	measured.judge(b.report)
	b.note("this part took %v", time.Since(began).Round(time.Second))
	// The simulators are garbage now, and collecting them must not fall into the next part.
	runtime.GC()
	return nil
}

func (b *bench) parseFlags(args []string) (chosen []part, err error) {
	var names []string
	for _, p := range parts {
		names = append(names, p.name)
	}
	flags := flag.NewFlagSet("loadbench", flag.ContinueOnError)
	flags.SetOutput(b.out)
	list := flags.String("parts", strings.Join(names, ","), "the parts to run")
	flags.Float64Var(&b.scale, "scale", 1, "multiply the durations and the counts of players by this; the rates stay")
	flags.StringVar(&b.revision, "against", "", "only compare the CPU time of a move with the bot's at this Git `revision`")
	flags.StringVar(&b.profileDir, "profile", "", "write a CPU profile of the bot for each part into this `directory`")
	flags.Func("programs", "build nothing, and run the twenty48 and the baseline in this `directory`", func(dir string) (err error) {
		b.programDir, err = filepath.Abs(dir)
		return err
	})
	switch err := flags.Parse(args); {
	case err != nil:
		return nil, err
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q: see -help", flags.Arg(0))
	case b.programDir != "" && b.profileDir != "":
		return nil, errors.New("-profile needs a build of its own: leave out -programs")
	case !(b.scale > 0 && b.scale <= maxScale):
		return nil, fmt.Errorf("-scale must be above 0 and at most %d", maxScale)
	case b.revision != "":
		return []part{revisionPart}, nil
	}
	for name := range strings.SplitSeq(*list, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("there is no part %q: choose from %s", name, strings.Join(names, ", "))
		}
		chosen = append(chosen, parts[i])
	}
	return chosen, nil
}
