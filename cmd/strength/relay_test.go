package main

import (
	"math/rand/v2"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/cmd/internal/simplayer"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

// BenchmarkRelayCrowds reports the share of relays that simulated crowds win within 150 turns, through
// the real use cases. From 100 relays on, it fails below what the rules promise. It is no test, since
// turns draw secret seeds.
func BenchmarkRelayCrowds(b *testing.B) {
	for name, crowd := range map[string]struct{ griefing, least float64 }{"honest": {0, 0.85}, "griefed": {0.1, 0.7}} {
		b.Run(name, func(b *testing.B) {
			service, random := play.New(storage.New(redistest.Start(b).Client(b)), time.Now, play.Host{}), rand.New(rand.NewPCG(1, 2))
			var relays, won, turns int
			for b.Loop() {
				relays++
				if took, ok := playRelay(b, service, match.Scope{Server: match.ServerID(relays)}, random, crowd.griefing); ok {
					won, turns = won+1, turns+took
				}
			}
			share := float64(won) / float64(relays)
			b.ReportMetric(100*share, "%won")
			b.ReportMetric(float64(turns)/float64(max(1, won)), "turns/win")
			if relays >= 100 && share < crowd.least {
				b.Errorf("%.0f%% were won, want at least %.0f%%", 100*share, 100*crowd.least)
			}
		})
	}
}

// playRelay has members of mixed skill take turns. A share of the turns goes to a griefer.
func playRelay(b *testing.B, service *play.Service, scope match.Scope, random *rand.Rand, griefing float64) (turns int, won bool) {
	for turn := 1; turn <= 150; turn++ {
		depth, slipRate, griefer := 1+random.IntN(3), []float64{0, 0.02, 0.05}[random.IntN(3)], random.Float64() < griefing
		input := play.Input{PlayerID: match.PlayerID{Scope: scope, User: match.UserID(1 + turn%40)}, ID: match.InputID(2 * turn), Name: "member"}
		outcome, err := service.TakeTurn(b.Context(), input)

		// The moves are chosen on a copy, so that the turn takes one commit. The member sees only the board.
		var moves []engine.Direction
		for m := outcome.Match; err == nil && !m.Finished(); {
			move := simplayer.SnakeMove(m.Game.Board, depth)
			switch {
			case griefer:
				move = simplayer.Player{Style: simplayer.Griefer, Lookahead: 1}.Move(m.Game.Board, random)
			case m.Game.Moves == m.Cap-1:
				move = heedCornerRule(m.Game.Board, move)
			case random.Float64() < slipRate:
				move = simplayer.Player{SlipRate: 1}.Move(m.Game.Board, random)
			}
			moves = append(moves, move)
			_, err = m.Play(moves[len(moves)-1:])
		}
		if err == nil {
			input.ID++
			outcome, err = service.TypeMoves(b.Context(), input, moves)
		}
		if err != nil {
			b.Fatal(err)
		}
		if relay.Judge(&outcome.Match) == relay.TurnWon {
			return turn, true
		}
	}
	return 0, false
}

// heedCornerRule is a turn's last move by somebody who has read the rule: the one that they meant to
// make, unless only another leaves the top tile in a corner.
func heedCornerRule(board engine.Board, meant engine.Direction) engine.Direction {
	others := engine.Directions()
	for _, direction := range append([]engine.Direction{meant}, others[:]...) {
		slid, _, _ := board.Move(direction)
		if end := (match.Match{Game: engine.Game{Board: slid, Moves: 1}}); slid != board && relay.Judge(&end) == relay.TurnKept {
			return direction
		}
	}
	return meant
}
