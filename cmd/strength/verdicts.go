package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"twenty48/cmd/strength/internal/judge"
	"twenty48/engine"
	"twenty48/engine/solver"
)

const (
	// overstatedBy is how far a claimed loss may lie above the judge's.
	overstatedBy = 0.25
	// blunderLoss is the judge's loss from which a move is a clear blunder.
	blunderLoss = 0.75
	// crowdedEmpties limits the search for blunders and hints to boards where a move can end the game.
	crowdedEmpties = 2
)

// casualPlayers take turns to play the games whose reviews are checked.
var casualPlayers = []struct {
	depth       int
	randomShare float64
}{{1, 0.02}, {2, 0.05}, {2, 0.02}, {2, 0.1}}

// claims counts the moves that the solver called mistakes.
type claims struct {
	count, overstated int
	riskErrors        sample // how far each claimed rise in risk is from the judge's
}

// audit checks the solver's verdicts on 4×4 against the judge.
type audit struct {
	bench
	judge          *judge.Judge
	survivals      map[engine.Turn]float64
	reviews, hints claims

	blunders, hinted, listed int
}

// measureVerdicts fails if more than one in seven of the mistakes is overstated.
func measureVerdicts(ctx context.Context, b bench) error {
	if !slices.Contains(b.sizesOr(4), 4) {
		return nil
	}
	a := audit{bench: b, judge: judge.New(b.seed), survivals: map[engine.Turn]float64{}}
	player, games := b.newPlayer(4, nil, 0), cmp.Or(b.count, 40)
	for i := range games {
		casual := casualPlayers[i%len(casualPlayers)]
		player.style, player.randomShare = snake(casual.depth), casual.randomShare
		_, turns, err := player.playGame(ctx, engine.MaxActions)
		if err != nil {
			return err
		}
		if err := a.checkGame(ctx, turns); err != nil {
			return err
		}
		if played := i + 1; played%len(casualPlayers) == 0 || played == games {
			b.printf("verdicts, %d games: in reviews %v; in hints %v; of %d blunders, hints call %d a mistake and reviews list %d\n",
				played, a.reviews, a.hints, a.blunders, a.hinted, a.listed)
		}
	}
	if 7*a.reviews.overstated > a.reviews.count || 7*a.hints.overstated > a.hints.count {
		return fmt.Errorf("more than one mistake in seven is overstated by %.0f points", 100*overstatedBy)
	}
	return nil
}

func (c claims) String() string {
	if c.count == 0 {
		return "no mistakes"
	}
	return fmt.Sprintf("%d of %d mistakes overstated, risk off by %.0f points on average", c.overstated, c.count, 100*c.riskErrors.mean())
}

func (a *audit) checkGame(ctx context.Context, turns []engine.Turn) error {
	report, err := solver.Review(ctx, turns)
	if err != nil {
		return err
	}
	for _, costly := range report.Costliest {
		if costly.Grade == solver.Mistake {
			a.checkClaim(&a.reviews, costly.Board, costly.Played, costly.Better, costly.Loss, costly.Risk)
		}
	}
	if err := a.checkOneHint(ctx, turns); err != nil {
		return err
	}
	return a.checkBlunders(ctx, turns, report.Costliest)
}

// checkOneHint asks for hints on crowded boards from the middle of the game on, and checks the first mistake named.
func (a *audit) checkOneHint(ctx context.Context, turns []engine.Turn) error {
	for _, turn := range turns[len(turns)/2:] {
		if turn.Before.Empties() >= crowdedEmpties {
			continue
		}
		options, err := solver.Hint(ctx, turn.Before)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(options, func(o solver.Option) bool { return o.Grade == solver.Mistake }); i >= 0 {
			a.checkClaim(&a.hints, turn.Before, options[i].Direction, options[0].Direction, 1-options[i].Share, options[i].Risk)
			break
		}
	}
	return nil
}

// checkBlunders lets the judge find the game's blunders by itself, and counts those that the solver catches.
func (a *audit) checkBlunders(ctx context.Context, turns []engine.Turn, listed []solver.Costly) error {
	const suspectShare, leastSurvival = 0.6, 0.5
	for i, turn := range turns {
		if turn.Before.Empties() > crowdedEmpties {
			continue
		}
		better, share := a.judge.Glance(turn.Before, turn.Direction)
		if share > suspectShare || a.survival(turn.Before, better) < leastSurvival || a.loss(turn.Before, turn.Direction, better) < blunderLoss {
			continue
		}
		options, err := solver.Hint(ctx, turn.Before)
		if err != nil {
			return err
		}
		a.blunders++
		if slices.ContainsFunc(options, func(o solver.Option) bool { return o.Direction == turn.Direction && o.Grade == solver.Mistake }) {
			a.hinted++
		}
		if slices.ContainsFunc(listed, func(c solver.Costly) bool { return c.Move == i+1 && c.Grade == solver.Mistake }) {
			a.listed++
		} else {
			a.printf("  not listed: move %d, %v on %v; the review has %v\n", i+1, turn.Direction, turn.Before, movesOf(listed))
		}
	}
	return nil
}

func movesOf(listed []solver.Costly) []int {
	var moves []int
	for _, costly := range listed {
		moves = append(moves, costly.Move)
	}
	return moves
}

// checkClaim takes the larger of two figures as the claim: the loss that decides the grade, and the
// rise in risk that the player reads.
func (a *audit) checkClaim(tally *claims, board engine.Board, move, better engine.Direction, loss float64, risk solver.Risk) {
	rise, judged := risk.Played-risk.Better, a.loss(board, move, better)
	tally.count++
	tally.riskErrors = append(tally.riskErrors, math.Abs(rise-(a.survival(board, better)-a.survival(board, move))))
	if max(loss, rise) > judged+overstatedBy {
		tally.overstated++
		a.printf("  overstated: %v against %v on %v; loss %.2f, risk %.2f against %.2f; the judge survives %.2f against %.2f\n",
			move, better, board, loss, risk.Played, risk.Better, a.survival(board, move), a.survival(board, better))
	}
}

// loss is the share of the games that the judge survives after the better move, but not after the other.
func (a *audit) loss(board engine.Board, move, better engine.Direction) float64 {
	if a.survival(board, better) == 0 {
		return 0
	}
	return 1 - a.survival(board, move)/a.survival(board, better)
}

func (a *audit) survival(board engine.Board, move engine.Direction) float64 {
	turn := engine.Turn{Before: board, Direction: move}
	if _, known := a.survivals[turn]; !known {
		a.survivals[turn] = a.judge.Survival(board, move)
	}
	return a.survivals[turn]
}
