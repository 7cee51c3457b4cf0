// Command strength plays seeded games on one core and prints how strong the solver is and what
// it costs. Scores and accuracies repeat exactly from run to run; times do not.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"twenty48/engine"
)

// bench holds what all measurements share.
type bench struct {
	out   io.Writer
	seed  uint64
	size  int // 0 for each measurement's usual sizes
	count int // 0 for each measurement's usual count

	records []string // files of people's games
}

type measurement struct {
	name, about string
	take        func(context.Context, bench) error
}

// Memory comes first, since the others load the files.
var measurements = []measurement{
	{"memory", "memory and time that loading the solver's files takes", measureMemory},
	{"play", "scores, largest tiles and time a move, over 200 games", measurePlay},
	{"hint", "time a hint, over 500 boards of each size", measureHints},
	{"review", "time to review short and long games", measureReviews},
	{"ladder", "accuracy against score for ten styles of play", measureLadder},
	{"records", "accuracy of the games in the folder given by -records", measureRecords},
	{"verdicts", "mistakes in 4×4 reviews and hints, checked by an independent judge", measureVerdicts},
	{"forward", "wins that fast-forward costs a snake, and inputs that it saves", measureForward},
}

func main() {
	runtime.GOMAXPROCS(1)
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "strength:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	b := bench{out: out}
	flags := flag.NewFlagSet("strength", flag.ContinueOnError)
	flags.SetOutput(out)
	flags.Uint64Var(&b.seed, "seed", 1, "seed of all games")
	flags.IntVar(&b.size, "size", 0, "measure this board size only")
	flags.IntVar(&b.count, "n", 0, "games or boards, in place of the usual number")
	flags.Func("records", "`folder` of recorded games to review", func(folder string) (err error) {
		b.records, err = findRecords(folder)
		return err
	})
	flags.Usage = func() {
		b.printf("Usage: strength [flags] [measurement ...]\n\nMeasurements, all by default:\n")
		for _, m := range measurements {
			b.printf("  %-8s %s\n", m.name, m.about)
		}
		b.printf("\nFlags:\n")
		flags.PrintDefaults()
	}
	if err := flags.Parse(args); err != nil {
		return err
	}
	if b.count < 0 {
		return fmt.Errorf("-n is %d, but cannot be negative", b.count)
	}
	if b.size != 0 && (b.size < engine.MinSize || b.size > engine.MaxSize) {
		return fmt.Errorf("-size is %d, but games come in sizes %d to %d", b.size, engine.MinSize, engine.MaxSize)
	}
	return b.take(ctx, flags.Args())
}

func (b bench) take(ctx context.Context, names []string) error {
	for _, name := range names {
		if !slices.ContainsFunc(measurements, func(m measurement) bool { return m.name == name }) {
			return fmt.Errorf("%q is no measurement: -help lists them, and flags go first", name)
		}
	}
	for _, m := range measurements {
		if len(names) > 0 && !slices.Contains(names, m.name) {
			continue
		}
		if err := m.take(ctx, b); err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
	}
	return nil
}

func (b bench) sizesOr(usual ...int) []int {
	if b.size == 0 {
		return usual
	}
	return []int{b.size}
}

func (b bench) printf(format string, args ...any) { fmt.Fprintf(b.out, format, args...) }
