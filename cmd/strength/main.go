// Command strength measures the coach and the game's aids with simulated players, on one core.
// The seed decides every game, so the figures repeat. Each measurement's comment gives its method.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
)

// trial is one run of a measurement.
type trial struct {
	out    io.Writer
	random *rand.Rand
	games  int
	files  []string
}

var measurements = map[string]struct {
	games int // by default
	take  func(trial) error
}{
	"hints":   {200, measureHints},
	"reviews": {80, measureReviews},
	"records": {0, measureRecords},
	"forward": {1000, measureForward},
}

const usage = `Usage: strength [flags] measurement

  hints            whether hints keep a snake's corner, and what they do to its wins
  reviews          whether an independent judge agrees with the moves that reviews list
  records FILE...  the accuracy of people's games
  forward          the wins that fast-forward costs a snake, and the inputs that it saves

`

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "seed of all games")
	games := flag.Uint("n", 0, "games for each player, in place of the usual `number`")
	flag.Usage = func() {
		log.Print(usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	m, ok := measurements[flag.Arg(0)]
	if !ok || (flag.NArg() > 1) != (flag.Arg(0) == "records") {
		flag.Usage()
		os.Exit(2)
	}
	t := trial{out: os.Stdout, random: rand.New(rand.NewPCG(*seed, 0)), games: cmp.Or(int(*games), m.games), files: flag.Args()[1:]}
	if err := m.take(t); err != nil {
		log.Fatal("strength: ", err)
	}
}

func (t trial) printf(format string, args ...any) { fmt.Fprintf(t.out, format, args...) }
