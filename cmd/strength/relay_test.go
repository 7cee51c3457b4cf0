package main

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/cmd/internal/simplayer"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

// crowd is who plays a relay. Its members take turns in order, ten a day.
type crowd struct {
	members  int
	griefing float64 // the share of their turns that goes to a griefer
	raid     int     // the turn after which two other accounts try to drop ten in one sitting; 0 for never
	least    float64 // the share of relays that they must win
}

// tally is what came of a crowd's relays.
type tally struct {
	relays, won, turns int
	stepsBack, raided  int // kept turns that were taken back, by anybody and by a raid
	wonAfterStepBack   int
}

// BenchmarkRelayCrowds reports the share of relays that simulated crowds win within 150 turns, through
// the real use cases. From 100 relays on, it fails below what the rules promise. It is no test, since
// turns draw secret seeds.
func BenchmarkRelayCrowds(b *testing.B) {
	for name, c := range map[string]crowd{
		"honest":  {members: 40, least: 0.85},
		"griefed": {members: 40, griefing: 0.1, least: 0.7},
		"raided":  {members: 40, raid: 6, least: 0.85},
		"pair":    {members: 2, least: 0.85},
	} {
		b.Run(name, func(b *testing.B) {
			t := &arena{B: b, random: rand.New(rand.NewPCG(1, 2)), now: time.Date(2027, time.January, 6, 12, 0, 0, 0, time.UTC)}
			t.service = play.New(storage.New(redistest.Start(b).Client(b)), func() time.Time { return t.now }, play.Host{})
			for b.Loop() {
				t.playRelay(c)
			}
			share := float64(t.won) / float64(t.relays)
			b.ReportMetric(100*share, "%won")
			b.ReportMetric(float64(t.turns)/float64(max(1, t.won)), "turns/win")
			b.ReportMetric(float64(t.stepsBack)/float64(t.relays), "steps-back/relay")
			b.ReportMetric(100*float64(t.wonAfterStepBack)/float64(t.relays), "%won-after-a-step-back")
			if t.relays >= 100 && share < c.least {
				b.Errorf("%.0f%% were won, want at least %.0f%%", 100*share, 100*c.least)
			}
			if t.raided > 0 {
				b.Errorf("two accounts took back %d turns of the others", t.raided)
			}
		})
	}
}

// arena plays relays, each in a server of its own.
type arena struct {
	*testing.B
	tally
	service *play.Service
	random  *rand.Rand
	now     time.Time
	inputs  match.InputID
}

func (t *arena) playRelay(c crowd) {
	t.relays++
	scope, stepsBefore := match.Scope{Server: match.ServerID(t.relays)}, t.stepsBack
	for turn := 1; turn <= 150; turn++ {
		if turn%10 == 1 {
			t.now = t.now.Add(24 * time.Hour)
		}
		if t.playTurn(match.PlayerID{Scope: scope, User: match.UserID(1 + turn%c.members)}, t.random.Float64() < c.griefing) == relay.TurnWon {
			t.won, t.turns, t.wonAfterStepBack = t.won+1, t.turns+turn, t.wonAfterStepBack+min(1, t.stepsBack-stepsBefore)
			return
		}
		state := t.relay(scope)
		if state.Dropped == relay.DropsToStepBack {
			t.stepsBack++
		}
		if turn == c.raid && state.Dropped == 0 {
			for i := range 2 * relay.TurnsPerDay {
				t.playTurn(match.PlayerID{Scope: scope, User: match.UserID(1000 + i%2)}, true)
			}
			kept := slices.DeleteFunc(t.relay(scope).Kept, func(turn relay.KeptTurn) bool { return turn.User >= 1000 })
			t.raided += len(state.Kept) - len(kept)
		}
	}
}

func (t *arena) relay(scope match.Scope) *relay.Relay {
	state, _, err := t.service.Relay(t.Context(), scope)
	expect.NoError(t, err)
	return state
}

// playTurn has a griefer take a turn, or a member of some skill.
func (t *arena) playTurn(player match.PlayerID, griefer bool) relay.TurnResult {
	t.now, t.inputs = t.now.Add(time.Millisecond), t.inputs+2
	depth, slipRate := 1+t.random.IntN(3), []float64{0, 0.02, 0.05}[t.random.IntN(3)]
	input := play.Input{PlayerID: player, ID: t.inputs, Name: "member"}
	m := expect.Must(t.service.TakeTurn(t.Context(), input))(t).Match

	// The moves are chosen on a copy, so that the turn takes one commit. The member sees only the board.
	var moves []engine.Direction
	for !m.Finished() {
		move := simplayer.SnakeMove(m.Game.Board, depth)
		switch {
		case griefer:
			move = simplayer.Player{Style: simplayer.Griefer, Lookahead: 1}.Move(m.Game.Board, t.random)
		case m.Game.Moves == m.Cap-1:
			move = heedCornerRule(m.Game.Board, move)
		case t.random.Float64() < slipRate:
			move = simplayer.Player{SlipRate: 1}.Move(m.Game.Board, t.random)
		}
		moves = append(moves, move)
		expect.Must(m.Play(moves[len(moves)-1:]))(t)
	}
	input.ID++
	return relay.Judge(new(expect.Must(t.service.TypeMoves(t.Context(), input, moves))(t).Match))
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
