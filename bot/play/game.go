package play

import (
	"context"
	"errors"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
)

// game loads one of the player's games and brings its status up to date.
func (ses *session) game(ctx context.Context, id match.GameID) (*match.Match, error) {
	m, err := ses.Match(ctx, id)
	if err != nil {
		return nil, err
	}
	if m.Mode == match.ModeEvent {
		m.Cap = match.MoveLimit(m.Size(), m.Cap) // format 3 stored a cap for an event that is played to the end
		event, err := ses.event(ctx, id)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return nil, err
		}
		if event.End == match.Cancelled {
			m.Freeze(match.Delisted)
		}
	}
	ses.Server.UpdateStatus(&m, &ses.Player, ses.now)
	return &m, nil
}

// deal begins a game from its opening tiles.
func (ses *session) deal(id match.GameID, mode match.Mode, seed engine.Seed, size int, deadline time.Time) (*match.Match, error) {
	game, err := engine.NewGame(seed, size)
	if err != nil {
		return nil, err
	}
	return ses.begin(id, mode, game, deadline), nil
}

func (ses *session) begin(id match.GameID, mode match.Mode, game engine.Game, deadline time.Time) *match.Match {
	ses.dealt = new(match.New(match.GameRef{PlayerID: ses.PlayerID, ID: id}, mode, game, ses.now, deadline))
	if ses.Server.SetDay(ses.dealt); ses.blocked() {
		ses.dealt.Freeze(match.Practice)
	}
	return ses.dealt
}

func (ses *session) blocked() bool { return ses.Server.Blocked.Has(ses.PlayerID.User) }

// soloGame finds the unfinished solo game of a size, or deals one.
func (ses *session) soloGame(ctx context.Context, size int) (*match.Match, error) {
	if open, ok := ses.Player.Unfinished(match.ModeSolo, size); ok {
		return ses.game(ctx, open.ID)
	}
	return ses.deal(match.GameID(ses.input.ID), match.ModeSolo, ses.seed, size, time.Time{})
}

// open makes a game the player's current one, and a view its live one unless it is finished.
func (ses *session) open(m *match.Match, view match.View) report.Outcome {
	ses.Player.Current = m.ID
	effect := report.Resumed
	switch {
	case m.Finished():
		return ses.outcome(m, view, report.Shown)
	case !ses.Player.HasGame(m.ID):
		effect = report.Dealt
	}
	m.Live = view
	ses.Put(m, nil)
	return ses.outcome(m, view, effect)
}

// move is the one path that every move takes, whatever the mode and the controls.
func (ses *session) move(m *match.Match, directions []engine.Direction) (report.Outcome, error) {
	before := *m
	played, err := m.Play(directions)
	if err != nil {
		return report.Outcome{}, err
	}
	today := ses.Server.Calendar.Day(ses.now)
	if len(played) > 0 {
		m.RestartClock(ses.now)
	}
	if len(played) > 0 && m.Day() == today && m.Mode.Policy().Streak {
		ses.Player.Streak = ses.Server.Calendar.SkipShortDays(ses.Player.Streak, today)
	}
	if puzzles := &ses.Player.Puzzles; m.MadeTarget() && puzzles.InTime(m.Day(), today) {
		puzzles.Streak = ses.Server.Calendar.SkipShortDays(puzzles.Streak, m.Day())
	}
	ses.notePlay(today, &before, m)
	ses.Put(m, played)
	if m.Finished() && m.Mode == match.ModeRelay {
		ses.turn = &endedTurn{before: &before, after: m, played: played}
	}
	outcome := ses.outcome(m, m.Live, report.Moved)
	outcome.Tried, outcome.Moved = len(directions), len(played)
	outcome.Gained, outcome.JustWon = m.Game.Score-before.Game.Score, m.Won && !before.Won
	return outcome, nil
}
