// Command contests measures how well a contest's results follow skill. Simulated regulars of mixed
// strength play each format on a shared seed. It prints the mean rank correlation (Spearman's) of
// strength with result, its standard error, and the median number of moves that a player makes.
//
// The figure depends on who takes part, so it is given twice: for all regulars, and for the closer
// field of those who look more than one move ahead.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	"twenty48/engine"
)

const (
	dailySize = 3
	usualSize = 4
	week      = 7
	noCap     = engine.MaxActions
)

// format is a contest's rules. A player's result is the sum of the scores of their best games.
type format struct {
	name          string
	size, moveCap int
	games, best   int
}

var formats = []format{
	{"one daily, or a 3×3 event", dailySize, noCap, 1, 1},
	{"league: best 5 of 7 dailies", dailySize, noCap, week, 5},
	{"4×4, 300 moves", usualSize, 300, 1, 1},
	{"4×4, 500 moves", usualSize, 500, 1, 1},
	{"4×4, 800 moves", usualSize, 800, 1, 1},
	{"4×4, 1,000 moves", usualSize, 1000, 1, 1},
	{"4×4, 5,000 moves", usualSize, 5000, 1, 1},
}

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "seed of all games")
	contests := flag.Int("contests", 100, "least `number` of contests in each format")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("contests: unexpected argument %q", flag.Arg(0))
	}
	if *contests < 2 {
		log.Fatalf("contests: -contests is %d, but a standard error needs at least 2", *contests)
	}
	report(os.Stdout, *seed, *contests)
}

func report(out io.Writer, seed uint64, contests int) {
	random := rand.New(rand.NewPCG(seed, 0))
	rounds := map[int][]round{
		dailySize: playRounds(dailySize, week*contests, random),
		usualSize: playRounds(usualSize, contests, random),
	}
	fmt.Fprintf(out, "The regulars' mean scores on 4×4: %.0f\n", meanScores(rounds[usualSize], nil))
	fmt.Fprintf(out, "%-28s %-24s %s\n", "", "all regulars", "the closer field")
	for _, f := range formats {
		all, closer := measure(f, rounds[f.size], rounds[usualSize], 0), measure(f, rounds[f.size], rounds[usualSize], len(slipRates))
		fmt.Fprintf(out, "%-28s %v   %v\n", f.name, all, closer)
	}
}
