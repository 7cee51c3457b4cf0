package play

import (
	"context"

	"twenty48/engine/match"
	"twenty48/engine/report"
)

func (ses *session) outcome(m *match.Match, view match.View, effect report.Effect) report.Outcome {
	record := ses.Player.Best(match.Leaderboard{Size: m.Size()})
	outcome := report.Outcome{
		Match: *m, View: view, Effect: effect, Language: ses.Settings.Language, Locale: ses.input.Locale,
		Name: ses.Player.Name, Theme: ses.Settings.Theme, Best: record.Score,
		// A game that went on as practice shows a score above the one that it set.
		Record:  m.Finished() && record.Game == m.ID && record.Score == m.Game.Score,
		Blocked: m.Status != match.Ranked && ses.blocked(),
	}
	if m.Status == match.Ranked && m.Mode == match.ModeSolo {
		outcome.PastWeek = m.Day().Monday() < ses.Server.Calendar.Day(ses.now).Monday()
	}
	if m.Mode == match.ModePuzzle {
		outcome.Progress = ses.puzzleReport(match.PuzzleNumber(m.Day()))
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
	outcome.PastEvent = m.ID != ses.Server.Event.ID && m.Mode == match.ModeEvent
	return outcome
}

// withChase adds whom the player can pass next to a result that shows a game under way, and leaves any
// other as it is. After a commit of that game it takes no round trip.
func withChase[T any](ctx context.Context, ses *session, result T) T {
	if outcome, shows := any(&result).(*report.Outcome); shows && !outcome.Match.Finished() {
		outcome.Chase = ses.Chase(ctx, &outcome.Match)
	}
	return result
}

// withRank adds the player's place to the outcome of a game that has ended. The game is stored by
// now, so a leaderboard that cannot be read costs only that line.
func (s *Service) withRank(ctx context.Context, outcome report.Outcome, err error) (report.Outcome, error) {
	m := &outcome.Match
	if err != nil || !m.Finished() || !m.Scope.IsServer() || m.CountedActions == 0 || m.Status == match.Delisted || len(m.Leaderboards()) == 0 {
		return outcome, err
	}
	if outcome.PastEvent {
		return outcome, nil
	}
	if page, league, err := s.standings(ctx, m.PlayerID, m.Leaderboards()[0]); err == nil {
		outcome.Rank, outcome.Players, outcome.League = page.Own.Rank, page.Players, league
	}
	return outcome, nil
}
