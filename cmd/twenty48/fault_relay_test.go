package main_test

import (
	"slices"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/relay"
)

// playRelay takes one turn. Each room has two runners, so they also press while the board is held.
func (v *visitor) playRelay() {
	card, take := v.insist("Take a turn", v.command("/2048 relay"))
	if v.play(v.button(card, take)) {
		v.finished[match.ModeRelay].Add(1)
	}
}

// checkRelay plays a server's relay again from its runners' own games, which must account for
// every turn and every kept move, each once.
func (a *faultAudit) checkRelay(scope match.Scope) {
	var turns []history
	for ref, h := range a.games {
		if ref.Scope == scope && h.Match.Mode == match.ModeRelay && h.Match.Finished() && len(h.Log) > 0 {
			turns = append(turns, h)
		}
	}
	slices.SortFunc(turns, func(a, b history) int { return a.Match.Started.Compare(b.Match.Started) })
	state, _, err := a.service.Relay(a.ctx, scope)
	a.must(err)

	positions, dropped := []engine.Board{state.Opening}, 0
	for _, turn := range turns {
		game := turn.Match.Game
		if game.Opening != positions[len(positions)-1] {
			a.t.Errorf("turn %v began at %v, and the relay stood at %v", turn.Match.ID, game.Opening, positions[len(positions)-1])
		}
		if relay.Judge(&turn.Match) == relay.TurnKept {
			positions, dropped = append(positions, game.Board), 0
			a.checked["kept relay turns"]++
		} else if dropped++; dropped == relay.DropsToStepBack {
			positions, dropped = positions[:max(1, len(positions)-1)], 0
		}
		record, err := a.store.RelayRecord(a.ctx, turn.Match.PlayerID)
		if a.must(err); record.Turns != 1 {
			a.t.Errorf("the runner of turn %v has %d turns", turn.Match.ID, record.Turns)
		}
	}
	if state.Turns != len(turns) || len(state.Kept) != len(positions)-1 || state.Board() != positions[len(positions)-1] {
		a.t.Errorf("the relay has %d turns and keeps %d; its runners made %d, of which %d stand", state.Turns, len(state.Kept), len(turns), len(positions)-1)
	}
}
