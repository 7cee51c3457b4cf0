package main_test

import (
	"slices"

	"twenty48/engine"
	"twenty48/engine/match"
)

// playRelay takes one turn. Each room has two runners, so they also press while the board is held.
func (v *visitor) playRelay() {
	card, take := v.insist("Take a turn", v.command("/2048 relay"))
	if v.play(v.button(card, take)) {
		v.finished[match.RelayTurn].Add(1)
	}
}

// checkRelay plays a server's relay again from its runners' own games, which must account for
// every turn and every kept move, each once.
func (a *faultAudit) checkRelay(scope match.Scope) {
	var turns []history
	for ref, h := range a.games {
		if ref.Scope == scope && h.Match.Mode == match.RelayTurn && h.Match.Finished() && len(h.Log) > 0 {
			turns = append(turns, h)
		}
	}
	slices.SortFunc(turns, func(a, b history) int { return a.Match.Started.Compare(b.Match.Started) })
	relay, _, err := a.service.Relay(a.ctx, scope)
	a.must(err)

	positions, dropped := []engine.Board{relay.Opening}, 0
	for _, turn := range turns {
		game := turn.Match.Game
		if game.Opening != positions[len(positions)-1] {
			a.t.Errorf("turn %v began at %v, and the relay stood at %v", turn.Match.ID, game.Opening, positions[len(positions)-1])
		}
		if match.Judge(&turn.Match) == match.TurnKept {
			positions, dropped = append(positions, game.Board), 0
			a.checked["kept relay turns"]++
		} else if dropped++; dropped == match.DropsToStepBack {
			positions, dropped = positions[:max(1, len(positions)-1)], 0
		}
		record, err := a.store.RelayRecord(a.ctx, turn.Match.Seat)
		if a.must(err); record.Turns != 1 {
			a.t.Errorf("the runner of turn %v has %d turns", turn.Match.ID, record.Turns)
		}
	}
	if relay.Turns != len(turns) || len(relay.Legs) != len(positions)-1 || relay.Board() != positions[len(positions)-1] {
		a.t.Errorf("the relay has %d turns and keeps %d; its runners made %d, of which %d stand", relay.Turns, len(relay.Legs), len(turns), len(positions)-1)
	}
}
