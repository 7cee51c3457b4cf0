// Command loadbench measures the bot, and prints each figure beside its target. It ends with status 1
// if a target is missed. Run it inside the repository, on Linux, with redis-server installed.
//
// Every part runs the bot as its own process, with no limit on a user's rate, a Redis with
// appendfsync everysec, and the simulator as Discord. They talk over loopback and share the cores.
// CPU is the time that the bot and Redis's main thread ran, so it leaves out what Redis frees in the
// background. TLS, HTTP interactions, Sentinel and Cluster are not measured, and Discord's own events
// are larger than the simulator's.
//
// # Clicks
//
// There are 250 players in 5 servers, each with 20 finished 3×3 games and a 4×4 game under way. They
// click the arrows in turn, and New when the game ends. The steady load is 1,000 clicks a second, at
// random moments, whether or not other players have their answers. Latency runs from when a click was
// due until the simulator has applied the bot's edit. The top rate keeps 64 clicks in flight.
//
// A machine's speed drifts, so two loads are compared in turns of half a second. Each round gives one
// ratio and the figure is their median: a slow round cancels out, and a stall is outvoted.
//
// # Routes
//
// The routes part plays each row of rows.go in a server of 1,000 players and in one of 100,000. Both
// have a full table for every day of this week and the last, for both weeks, for all time and for the
// event, and 1,000 champions. That crowd has names and scores, but no games and no marks of tries.
//
// A row's last step is measured, from a bot at rest until it is at rest again, so the posts and edits
// that it causes count. CPU and bytes are the median of three plays, or of up to nine while they miss.
// The hold is the longest command in Redis's slow log (0 if none took 1 ms), in the play where that is
// shortest, since a busy machine can only lengthen it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"twenty48/storage/redistest"
)

// part is one experiment. Each starts its own processes, so none depends on another.
type part struct {
	name    string
	measure func(*bench, context.Context) error
}

var parts = []part{
	{"clicks", (*bench).clicks},
	{"long", (*bench).longGames},
	{"routes", (*bench).routes},
}

// bench is one run of the benchmark.
type bench struct {
	report
	quick      bool
	against    string // another build of the bot, or empty
	rows       *regexp.Regexp
	players    int    // in the large server
	profileDir string // empty for no profiles
	workDir    string // temporary; it has the programs, and no .env
	stops      []func()
}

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
	b, began := &bench{report: report{out: out}}, time.Now()
	chosen, err := b.parseFlags(args)
	if err != nil {
		return err
	}
	if runtime.GOOS != "linux" || !redistest.Installed() {
		return errors.New("this needs Linux, and redis-server on the PATH")
	}
	if b.workDir, err = os.MkdirTemp("", "loadbench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.workDir)
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", b.workDir, "twenty48/cmd/twenty48", "twenty48/cmd/loadbench/clocked")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build the bot (%w): run this inside the repository\n%s", err, output)
	}

	b.printf("%s, %d cores", runtime.Version(), runtime.NumCPU())
	for _, p := range chosen {
		b.printf("\n%s", p.name)
		err := p.measure(b, ctx)
		b.stopAll()
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	b.printf("\n%d targets met, %d missed, in %v", b.met, b.missed, time.Since(began).Round(time.Second))
	if b.missed > 0 {
		return errMissed
	}
	return nil
}

func (b *bench) parseFlags(args []string) (chosen []part, err error) {
	flags := flag.NewFlagSet("loadbench", flag.ContinueOnError)
	flags.SetOutput(b.out)
	names := flags.String("parts", "clicks,long,routes", "the parts to run")
	pattern := flags.String("rows", "", "run only the routes part, and only its rows that match this `regexp`")
	flags.IntVar(&b.players, "players", 100_000, "the size of the large server in the routes part")
	flags.StringVar(&b.profileDir, "profile", "", "with -rows: write a CPU profile of each row in the large server into this `directory`")
	flags.StringVar(&b.against, "against", "", "only compare the CPU of a click with that of this other `program`, a build of twenty48")
	flags.BoolVar(&b.quick, "quick", false, "only check that everything runs; the figures mean little")
	switch err := flags.Parse(args); {
	case err != nil:
		return nil, err
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q: see -help", flags.Arg(0))
	case b.players < smallServer:
		return nil, fmt.Errorf("-players must be at least %d", smallServer)
	case b.profileDir != "" && *pattern == "":
		return nil, errors.New("-profile takes seconds for each row: choose some with -rows")
	case b.against != "":
		return []part{{"against", (*bench).otherBuild}}, nil
	case *pattern != "":
		*names = "routes"
	}
	if b.rows, err = regexp.Compile(*pattern); err != nil {
		return nil, err
	}
	for name := range strings.SplitSeq(*names, ",") {
		i := slices.IndexFunc(parts, func(p part) bool { return p.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no part %q: see -help", name)
		}
		chosen = append(chosen, parts[i])
	}
	return chosen, nil
}

// scaled is a count of players, rounds or moves, which -quick cuts down.
func (b *bench) scaled(count int) int {
	if b.quick {
		return max(1, count/50)
	}
	return count
}
