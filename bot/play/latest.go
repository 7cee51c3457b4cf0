package play

import (
	"context"
	"time"

	"twenty48/engine/match"
)

// latest loads the game that a command without a board means: the one last played. That is the
// player's own again once a scratch game has ended, or a puzzle or a turn has been left alone.
func (ses *session) latest(ctx context.Context) (*match.Match, error) {
	game, ok := ses.Player.Latest(func(match.Summary) bool { return true })
	if game.Mode.Policy().Scratch {
		if m, err := ses.currentScratch(ctx, game.ID); m != nil || err != nil {
			return m, err
		}
		game, ok = ses.Player.Latest(func(s match.Summary) bool { return !s.Mode.Policy().Scratch })
	}
	if !ok {
		return nil, ErrNoGame
	}
	return ses.game(ctx, game.ID)
}

// typingGrace is how long after its last change typed moves are taken to be meant for a puzzle or a turn.
const typingGrace = 10 * time.Minute

// currentScratch is the game that typed moves go to if a scratch game was played last, or nil for the
// player's own. Moves that are meant for another try, or are too late, must not land in a ranked game.
func (ses *session) currentScratch(ctx context.Context, id match.GameID) (*match.Match, error) {
	m, err := ses.game(ctx, id)
	if err != nil {
		return nil, err
	}
	switch {
	case m.Mode == match.ModeSandbox && !m.Finished():
		return m, nil
	case m.Mode == match.ModeSandbox, ses.now.Sub(m.Changed()) > typingGrace:
		return nil, nil
	case m.Mode == match.ModeRelay:
		return m, nil
	case m.MadeTarget():
		return nil, nil
	default:
		return ses.puzzleTry(ctx, match.PuzzleNumber(m.Day())) // which is finished if no try is left
	}
}
