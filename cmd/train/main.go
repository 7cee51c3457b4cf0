// Command train makes the files that the solver embeds: the 3×3 table and the 4×4 network.
// Run it from the repository's root.
//
// It uses one core. Sharing a network between cores would be faster, but the result would depend on
// timing and not on the seed alone.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"twenty48/engine/solver/training"
)

type options struct {
	folder string
	size   int // 0 for both
	seed   uint64
	length float64
}

func main() {
	log.SetFlags(0)
	var o options
	flag.StringVar(&o.folder, "out", "engine/solver/weights", "`folder` for the files")
	flag.IntVar(&o.size, "size", 0, "make only the file of this board size: 3 or 4")
	flag.Uint64Var(&o.seed, "seed", training.DefaultSeed, "seed of all training games")
	flag.Float64Var(&o.length, "length", 1, "`factor` on the number of training moves; try 0.01 for a trial")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("train: unexpected argument %q", flag.Arg(0))
	}
	if err := o.makeFiles(); err != nil {
		log.Fatal("train: ", err)
	}
}

func (o options) makeFiles() error {
	// A wrong folder should show now, not when the work is done.
	if info, err := os.Stat(o.folder); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is no folder: run from the repository's root, or set -out", o.folder)
	}
	switch o.size {
	case 0:
		if err := o.solveTable(); err != nil {
			return err
		}
		return o.trainNetwork()
	case 3:
		return o.solveTable()
	case 4:
		return o.trainNetwork()
	default:
		return fmt.Errorf("-size is %d, but only sizes 3 and 4 have a file", o.size)
	}
}

func (o options) solveTable() error {
	log.Print("3×3: solving, which takes a minute or two")
	table, err := training.SolveTable()
	if err != nil {
		return err
	}
	log.Printf("3×3: %d afterstates, and perfect play averages %.2f", table.Afterstates, table.MeanScore)
	return o.write(training.TableFileName, table.File)
}

func (o options) trainNetwork() error {
	start, plan := time.Now(), training.Plans()[0]
	plan.Seed, plan.Moves = o.seed, int(float64(plan.Moves)*o.length)
	weights, err := training.Train(context.Background(), plan, func(progress training.Progress) {
		log.Printf("4×4: %3.0f%% %7s  mean score %6d over %d games", 100*min(1, float64(progress.Moves)/float64(plan.Moves)),
			time.Since(start).Round(time.Second), progress.MeanScore, progress.Games)
	})
	if err != nil {
		return err
	}
	return o.write(plan.FileName(), weights)
}

func (o options) write(name string, file []byte) error {
	path := filepath.Join(o.folder, name)
	if err := os.WriteFile(path, file, 0o644); err != nil {
		return err
	}
	log.Printf("wrote %s, %d bytes", path, len(file))
	return nil
}
