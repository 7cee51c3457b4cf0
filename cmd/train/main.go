// Command train makes the weights that the solver embeds. Run it from the repository's root.
//
// Each network trains on a core of its own. Sharing one between cores would be faster, but the
// result would depend on timing and not on the seed alone.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"time"

	"twenty48/engine/solver/training"
)

func main() {
	log.SetFlags(0)
	folder := flag.String("out", "engine/solver/weights", "`folder` for the weights files")
	seed := flag.Uint64("seed", training.DefaultSeed, "seed of all training games")
	length := flag.Float64("length", 1, "`factor` on the number of training moves; try 0.01 for a trial")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("train: unexpected argument %q", flag.Arg(0))
	}
	if err := trainAll(*folder, *seed, *length); err != nil {
		log.Fatal("train: ", err)
	}
}

func trainAll(folder string, seed uint64, length float64) error {
	// A wrong folder should show now, not when the training is done.
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is no folder: run from the repository's root, or set -out", folder)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	plans := training.Plans()
	errs := make([]error, len(plans))
	var running sync.WaitGroup
	for i, plan := range plans {
		plan.Seed, plan.Moves = seed, int(float64(plan.Moves)*length)
		running.Go(func() {
			if err := train(ctx, plan, filepath.Join(folder, plan.FileName())); err != nil {
				errs[i] = fmt.Errorf("%s: %w", plan.FileName(), err)
			}
		})
	}
	running.Wait()
	return errors.Join(errs...)
}

func train(ctx context.Context, plan training.Plan, path string) error {
	start := time.Now()
	weights, err := training.Train(ctx, plan, func(progress training.Progress) {
		log.Printf("%d×%d %3.0f%% %7s  mean score %6d over %d games", plan.Size, plan.Size,
			100*min(1, float64(progress.Moves)/float64(plan.Moves)), time.Since(start).Round(time.Second),
			progress.MeanScore, progress.Games)
	})
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, weights, 0o644); err != nil {
		return err
	}
	log.Printf("wrote %s, %d bytes", path, len(weights))
	return nil
}
