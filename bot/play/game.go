package play

import (
	"context"
	"errors"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
)

// game loads one of the player's games and brings its status up to date.
func (ses *session) game(ctx context.Context, id match.GameID) (*match.Match, error) {
	m, err := ses.Match(ctx, id)
	if err != nil {
		return nil, err
	}
	if m.Mode == match.ServerEvent {
		event, err := ses.event(ctx, id)
		if err != nil && !errors.Is(err, ErrGone) {
			return nil, err
		}
		if event.End == match.Cancelled {
			m.Freeze(match.Delisted)
		}
	}
	ses.Server.Judge(&m, &ses.Player, ses.now)
	return &m, nil
}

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
	switch layout := m.Mode.Policy().Layout; {
	case layout == match.ScoreLayout && !m.Finished():
		return m, nil
	case layout == match.ScoreLayout, ses.now.Sub(m.Changed()) > typingGrace:
		return nil, nil
	case layout == match.TurnLayout:
		return m, nil
	case m.MadeTarget():
		return nil, nil
	default:
		return ses.puzzleTry(ctx, match.PuzzleNumber(m.Day())) // which is finished if no try is left
	}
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
	ses.dealt = new(match.New(match.Ref{Seat: ses.Seat, ID: id}, mode, game, ses.now, deadline))
	if ses.Server.Date(ses.dealt); ses.blocked() {
		ses.dealt.Freeze(match.Practice)
	}
	return ses.dealt
}

func (ses *session) blocked() bool { return ses.Server.Blocked.Has(ses.Seat.User) }

// resumeOrDeal finds the unfinished game of a mode and size, or deals one.
func (ses *session) resumeOrDeal(ctx context.Context, mode match.Mode, size int) (*match.Match, error) {
	if open, ok := ses.Player.Unfinished(mode, size); ok {
		return ses.game(ctx, open.ID)
	}
	return ses.deal(match.GameID(ses.input.ID), mode, ses.seed, size, time.Time{})
}

// open makes a view the live one of a game that is new or resumed.
func (ses *session) open(m *match.Match, view match.View) match.Outcome {
	effect := match.Resumed
	switch {
	case m.Finished():
		return ses.outcome(m, view, match.Shown)
	case !ses.Player.Keeps(m.ID):
		effect = match.Dealt
	}
	m.Live = view
	ses.Put(m, nil)
	return ses.outcome(m, view, effect)
}

// move is the one path that every move takes, whatever the mode and the controls.
func (ses *session) move(m *match.Match, directions []engine.Direction) (match.Outcome, error) {
	before := *m
	played, err := m.Play(directions)
	if err != nil {
		return match.Outcome{}, err
	}
	today := ses.Server.Calendar.Day(ses.now)
	ses.due = ses.Server.DueAfterScore(m.Scope, &ses.Player, m.TablesToEnter(&before, today), ses.now)
	if len(played) > 0 {
		m.RestartClock(ses.now)
	}
	if len(played) > 0 && m.Day() == today && m.Mode.Policy().Streak {
		ses.Player.Streak = ses.Server.Calendar.Forgive(ses.Player.Streak, today)
	}
	if m.MadeTarget() && m.Day() == today {
		ses.Player.Puzzles.Streak = ses.Server.Calendar.Forgive(ses.Player.Puzzles.Streak, today)
	}
	ses.wakeForTally(&before, m)
	ses.Put(m, played)
	if m.Finished() && m.Mode == match.RelayTurn {
		ses.turn = &endedTurn{before: &before, after: m, played: played}
	}
	outcome := ses.outcome(m, m.Live, match.Moved)
	outcome.Tried, outcome.Moved = len(directions), len(played)
	outcome.Gained, outcome.JustWon = m.Game.Score-before.Game.Score, m.Won && !before.Won
	return outcome, nil
}

func (ses *session) outcome(m *match.Match, view match.View, effect match.Effect) match.Outcome {
	record := ses.Player.Best(match.Table{Size: m.Size()})
	best := record.Score
	if m.Mode.Policy().Contest {
		best = max(best, m.Counted.Score) // it sets no record, but a best below the score would look wrong
	}
	outcome := match.Outcome{
		Match: *m, View: view, Effect: effect, Language: ses.Settings.Language, Locale: ses.input.Locale,
		Name: ses.Player.Name, Theme: ses.Settings.Theme, Best: best,
		// A game that went on as practice shows a score above the one that it set.
		Record:  m.Finished() && record.Game == m.ID && record.Score == m.Game.Score,
		Blocked: m.Status != match.Ranked && ses.blocked(),
	}
	if m.Status == match.Ranked && m.Mode == match.Solo {
		outcome.PastWeek = m.Day().Monday() < ses.Server.Calendar.Day(ses.now).Monday()
	}
	if m.Mode == match.Puzzle {
		outcome.Puzzle = ses.Player.Puzzles.Mark(match.PuzzleNumber(m.Day()))
	}
	if m.Game.Actions == 0 {
		_, playedBefore := ses.Player.Latest(func(s match.Summary) bool { return s.Mode == m.Mode && s.Moves > 0 })
		outcome.FirstOfMode = !playedBefore
	}
	for _, event := range []*match.Event{&ses.Server.Event, &ses.pastEvent.Event} {
		if m.ID == event.ID {
			outcome.EventName, outcome.EventEnd = event.Name, event.End
		}
	}
	outcome.PastEvent = m.ID != ses.Server.Event.ID && m.Mode == match.ServerEvent
	return outcome
}

// withRank adds the player's place to the outcome of a game that has ended. The game is stored by
// now, so a table that cannot be read costs only that line.
func (s *Service) withRank(ctx context.Context, outcome match.Outcome, err error) (match.Outcome, error) {
	m := &outcome.Match
	if err != nil || !m.Finished() || !m.Scope.IsServer() || m.CountedActions == 0 || m.Status == match.Delisted || len(m.Tables()) == 0 {
		return outcome, err
	}
	if outcome.PastEvent {
		return outcome, nil
	}
	if page, league, err := s.standings(ctx, m.Seat, m.Tables()[0]); err == nil {
		outcome.Rank, outcome.Players, outcome.League = page.Own.Rank, page.Players, league
	}
	return outcome, nil
}
