package solver

import (
	"math"

	"twenty48/engine"
)

// Cost is what a move loses against a better one: points where the values are exact, and otherwise safety.
type Cost struct {
	Points float64 // on average; 0 unless exact
	// Risk is the chance, from 0 to 1, that the game ends soon after the move: on 4×4, within [PlayOutMoves] moves.
	Risk, BetterRisk float64
}

func (c Cost) addedRisk() float64 { return c.Risk - c.BetterRisk }

// size orders the costs of one kind.
func (c Cost) size() float64 { return c.Points + c.addedRisk() }

// bar is what it takes for a cost to count.
type bar struct {
	share    float64 // of the position's value, where that is exact
	risk     float64 // added
	errors   float64 // how many standard errors the added risk must exceed, where play-outs measure it
	playOuts int     // the most of each move
}

const (
	// realRisk is the least added risk that makes a move unsafe.
	realRisk = 0.05
	// nearTie is the share of a position's value that a sound move may lose, and largeLoss what a mistake does.
	nearTie, largeLoss = 0.01, 0.20
	// fewPoints is the least that any board counts as worth, so that missing a few points in a game
	// that is lost anyway is no mistake.
	fewPoints = 100
	// roomyEmpties is how many empty cells make a board safe without a look.
	roomyEmpties = 6
)

// The bars: to quote a move's risk whatever it is, to pass a move over, to give up the corner,
// to warn of a move, and to list one in a review.
var (
	anyCost    = bar{risk: -1, playOuts: 2 * playOutBatch}
	likelyCost = bar{risk: realRisk, errors: 1, playOuts: 2 * playOutBatch}
	provenCost = bar{risk: realRisk, errors: significance, playOuts: 4 * playOutBatch}
	graveCost  = bar{share: largeLoss, risk: largeLoss, errors: significance, playOuts: 2 * playOutBatch}
	listedCost = bar{share: nearTie, risk: realRisk, errors: significance, playOuts: 6 * playOutBatch}
)

// A gauge compares the legal moves of one board.
type gauge interface {
	// compare returns what move costs against other, and whether that clears the bar.
	compare(move, other engine.Direction, bar bar) (Cost, bool)
	// release ends the use of the gauge.
	release()
}

func gaugeOf(board engine.Board) gauge {
	if values, ok := exactValues(board); ok {
		return exactGauge(values)
	}
	if start, ok := packForNetwork(board); ok {
		return playOutGauge{board, newPlayOuts(start, screenSeed, quick), newPlayOuts(start, riskSeed, thorough)}
	}
	return survivalOf(board)
}

// exactGauge holds the points that perfect play averages after each move.
type exactGauge moveValues

func (exactGauge) release() {}

func (g exactGauge) compare(move, other engine.Direction, bar bar) (Cost, bool) {
	values := moveValues(g)
	lost := values.of(other) - values.of(move)
	return Cost{Points: lost}, lost > max(tiedPoints, bar.share*max(values.top(), fewPoints))
}

// survivalGauge holds the chance to last for as many moves as a search could see.
type survivalGauge moveValues

func survivalOf(board engine.Board) survivalGauge {
	if board.Empties() >= roomyEmpties {
		return survivalGauge{1, 1, 1, 1}
	}
	return survivalGauge(analyse(plainPosition{board: board, rate: func(engine.Board) float64 { return 1 }}, survivalEffort))
}

func (survivalGauge) release() {}

func (g survivalGauge) compare(move, other engine.Direction, bar bar) (Cost, bool) {
	cost := Cost{Risk: 1 - moveValues(g).of(move), BetterRisk: 1 - moveValues(g).of(other)}
	return cost, cost.addedRisk() >= bar.risk
}

// playOutGauge clears most moves by quick play-outs, which overstate risk, and measures the rest by thorough ones.
type playOutGauge struct {
	board           engine.Board
	quick, thorough *playOuts
}

func (g playOutGauge) release() {
	g.quick.release()
	g.thorough.release()
}

func (g playOutGauge) compare(move, other engine.Direction, bar bar) (cost Cost, shown bool) {
	const screened = 2 * playOutBatch
	if slide(g.board, move).Empties() >= roomyEmpties {
		return Cost{}, false
	}
	if risk := g.quick.risk(move, screened); risk < bar.risk || risk-g.quick.risk(other, screened) < bar.risk/2 {
		return Cost{}, false
	}
	for count := 2 * playOutBatch; count <= bar.playOuts; count += playOutBatch {
		cost = Cost{Risk: g.thorough.risk(move, count), BetterRisk: g.thorough.risk(other, count)}
		standardError := math.Sqrt((cost.Risk*(1-cost.Risk) + cost.BetterRisk*(1-cost.BetterRisk)) / float64(count))
		shown = cost.addedRisk() >= max(bar.risk, bar.errors*standardError)
		if math.Abs(cost.addedRisk()-bar.risk) > significance*standardError {
			break
		}
	}
	return cost, shown
}
