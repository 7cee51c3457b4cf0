// Command puzzles writes the boards of the daily puzzles to standard output. With its defaults it
// reproduces engine/puzzle/boards.txt.
//
// Boards come from simulated games in three styles of play, turned or mirrored at random. One is kept
// if it has at least nine tiles and one shortest line that no habit finds. Every week has each goal
// from 128 to 2048, and no two puzzles are the same up to symmetry.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
)

const (
	defaultSeed = 2048
	tenYears    = 522 // in weeks
)

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", defaultSeed, "seed of all games and choices")
	weeks := flag.Int("weeks", tenYears, "`number` of weeks; a shorter file is the start of a longer one")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("puzzles: unexpected argument %q", flag.Arg(0))
	}
	if *weeks < 1 {
		log.Fatalf("puzzles: -weeks is %d, but must be at least 1", *weeks)
	}
	g := newGenerator(*seed)
	if err := writeWeeks(os.Stdout, g, *weeks); err != nil {
		log.Fatal("puzzles: ", err)
	}
	log.Printf("%d puzzles from %d games", 7**weeks, g.games)
}

func writeWeeks(out io.Writer, g *generator, weeks int) error {
	for range weeks {
		var lines strings.Builder
		for _, board := range g.week() {
			for _, tile := range board.Tiles() {
				fmt.Fprintf(&lines, "%x", tile)
			}
			lines.WriteByte('\n')
		}
		if _, err := io.WriteString(out, lines.String()); err != nil {
			return err
		}
	}
	return nil
}
