// Command train makes a file that the solver embeds. Run it from the repository's root.
//
// The 3×3 table takes a minute or two and over 1 GB. It is written only if its count of boards and
// its mean score are the known ones.
//
// The 4×4 network takes 20 minutes and 800 MB. It adds up weights for four groups of six cells, each
// read in the board's eight symmetries, and learns from self-play by TD(0.5) with temporal-coherence
// rates. It uses one core, so that on one kind of processor the seed alone decides the weights.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"twenty48/engine/solver/training"
)

func main() {
	log.SetFlags(log.Ltime)
	plan := training.EmbeddedPlan
	folder := flag.String("out", "engine/solver/weights", "`folder` for the file")
	size := flag.Int("size", 0, "board size: 3 or 4")
	flag.Uint64Var(&plan.Seed, "seed", plan.Seed, "seed of all training games")
	flag.IntVar(&plan.Moves, "moves", plan.Moves, "`number` of training moves")
	flag.Parse()
	if flag.NArg() > 0 || *size != 3 && *size != 4 {
		flag.Usage()
		os.Exit(2)
	}
	// A wrong folder should show now, not when the work is done.
	if info, err := os.Stat(*folder); err != nil || !info.IsDir() {
		log.Fatalf("%s is no folder: run from the repository's root, or set -out", *folder)
	}
	file, err := makeFile(*size, plan)
	if err == nil {
		err = os.WriteFile(filepath.Join(*folder, fmt.Sprintf("%dx%[1]d.gz", *size)), file, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func makeFile(size int, plan training.Plan) ([]byte, error) {
	if size == 3 {
		return training.SolveTable()
	}
	return training.Train(plan, func(progress training.Progress) {
		log.Printf("%d of %d moves: mean score %d over %d games", progress.Moves, plan.Moves, progress.MeanScore, progress.Games)
	})
}
