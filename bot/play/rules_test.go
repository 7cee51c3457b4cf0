package play_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/report"
)

func TestOneRuleDecidesWhoSeesABoard(t *testing.T) {
	w := newWorld(t)
	for _, c := range []struct {
		channel match.ChannelID // the one that allows public boards
		option  *bool
		setting bool
		want    bool
	}{
		{1, nil, false, false}, {1, nil, true, true}, {1, new(false), true, false}, {1, new(true), false, true},
		{2, nil, false, true}, {2, new(false), false, true},
	} {
		expect.NoError(w, expect.ErrorOf(w.ChangeServer(t.Context(), club, func(s *match.Server) { s.Channels = []match.ChannelID{c.channel} })))
		expect.Must(w.ChangeSettings(t.Context(), ada, func(s *match.Settings) { s.Private = c.setting }))(w)
		expect.Equal(w, fmt.Sprintf("%+v", c), expect.Must(w.Open(t.Context(), w.by(ada), play.OpenOptions{Private: c.option}))(w).View.Private, c.want)
	}
}

func TestOnlyTheLiveMessageMovesTiles(t *testing.T) {
	w := newWorld(t)
	older, input := boardOf(w.open(5)), w.by(ada)
	moves := w.circle(1).Match.Game.Moves
	redrawn := expect.Must(w.Move(t.Context(), input, older, engine.Left))(w)
	expect.Equal(w, "the first press", fmt.Sprint(redrawn.Effect, redrawn.Match.Game.Moves), fmt.Sprint(report.Resumed, moves))
	expect.ErrorIs(w, "that press again", expect.ErrorOf(w.Move(t.Context(), input, older, engine.Left)), play.ErrRepeated)
	expect.Equal(w, "the second", expect.Must(w.Move(t.Context(), w.by(ada), older, engine.Left))(w).Effect, report.Moved)
}

func TestWhatEndsARankedGameAsksFirst(t *testing.T) {
	w := newWorld(t)
	w.open(5)
	played := w.circle(5)
	board := boardOf(played)
	expect.Equal(w, "undo", expect.Must(w.Undo(t.Context(), w.by(ada), board, false))(w).Effect, report.AsksUndo)
	expect.Equal(w, "hint", expect.Must(w.Hint(t.Context(), w.by(ada), board, false))(w).Effect, report.AsksHint)
	expect.Equal(w, "new", expect.Must(w.Restart(t.Context(), w.by(ada), board, false))(w).Effect, report.AsksNew)
	expect.Equal(w, "the status after asking", expect.Must(w.Show(t.Context(), w.by(ada), board))(w).Match.Status, match.Ranked)
	expect.Must(w.Hint(t.Context(), w.by(ada), board, true))(w)
	w.circle(5)
	expect.Equal(w, "the ranked score", w.ranked(match.AllTime, 5), played.Match.Game.Score)
}

func TestAContestIsOnePrivateTryWithoutAids(t *testing.T) {
	for _, mode := range []match.Mode{match.ModeDaily, match.ModeEvent} {
		t.Run(mode.Policy().Name, func(t *testing.T) {
			w := newWorld(t)
			w.openEvent()
			own, rival := w.enter(ada, mode), w.enter(bob, mode)
			expect.Equal(w, "own tiles, and private", own.Match.Game.Seed != rival.Match.Game.Seed && own.View.Private, true)
			expect.ErrorIs(w, "undo", expect.ErrorOf(w.Undo(t.Context(), w.by(ada), boardOf(own), true)), play.ErrNotInThisMode)
			expect.ErrorIs(w, "hint", expect.ErrorOf(w.Hint(t.Context(), w.by(ada), boardOf(own), true)), play.ErrNotInThisMode)
			expect.ErrorIs(w, "fast-forward", expect.ErrorOf(w.FastForward(t.Context(), w.by(ada), boardOf(own))), play.ErrNotInThisMode)
			expect.ErrorIs(w, "new", expect.ErrorOf(w.Restart(t.Context(), w.by(ada), boardOf(own), true)), play.ErrNotInThisMode)
			ended := w.finish()
			expect.Equal(w, "typed moves stay private", ended.View.Private, true)
			expect.Equal(w, "entering again", w.enter(ada, mode).Match.Game, ended.Match.Game)

			expect.NoError(w, w.Forget(t.Context(), bob))
			err := expect.ErrorOf(w.EnterContest(t.Context(), w.by(bob), mode, 0))
			_, taken := errors.AsType[*play.DailyTakenError](err)
			expect.Equal(w, "taken after forgetting", taken || errors.Is(err, play.ErrEventTaken), true)
			expect.Equal(w, "moves shown at once", len(expect.Must(w.Game(t.Context(), w.by(ada), own.Match.ID))(w).Log), ended.Match.Game.Moves)
		})
	}
}

func TestAKeenPlayerKeepsTheirEventGame(t *testing.T) {
	w := newWorld(t)
	w.openEvent()
	w.enter(ada, match.ModeEvent)
	score := w.finish().Match.Game.Score
	w.wait(day)
	for range match.KeptGames {
		w.open(3)
		w.finish()
	}
	expect.Equal(w, "their result", expect.Must(w.ContestResult(t.Context(), w.by(ada), 0))(w).Match.Game.Score, score)
}

func TestAChangeOfZoneGivesNoSecondDaily(t *testing.T) {
	w := newWorld(t)
	for i, zone := range []string{"Pacific/Kiritimati", "Etc/GMT+12", "Pacific/Kiritimati", "UTC"} {
		game := w.enter(ada, match.ModeDaily).Match
		w.circle(1)
		expect.Must(w.ChangeServer(t.Context(), club, func(s *match.Server) { s.Calendar.SetZone(zone, w.now) }))(w)
		w.now = game.Deadline.Add(-time.Second)
		expect.Equal(w, "the game at the day's end", w.enter(ada, match.ModeDaily).Match.ID, game.ID)
		expect.Equal(w, "the streak", expect.Must(w.ContestResult(t.Context(), w.by(ada), game.ID))(w).Streak, i+1)
		w.now = game.Deadline
	}
}

func TestABlockKeepsAPlayerToPractice(t *testing.T) {
	w := newWorld(t)
	w.openEvent()
	w.open(5)
	w.circle(5)
	w.wait(7 * day)
	expect.Equal(w, "titles", expect.Must(w.Stats(t.Context(), w.by(ada).PlayerID))(w).Titles, 1)
	expect.NoError(w, w.Block(t.Context(), w.by(ada)))
	expect.Equal(w, "titles after the block", expect.Must(w.Stats(t.Context(), w.by(ada).PlayerID))(w).Titles, 0)
	w.openEvent()
	for _, mode := range []match.Mode{match.ModeDaily, match.ModeEvent} {
		expect.ErrorIs(w, mode.Policy().Name, expect.ErrorOf(w.EnterContest(t.Context(), w.by(ada), mode, 0)), match.ErrBlocked)
	}
	w.open(6)
	expect.Equal(w, "they are told", w.circle(5).Blocked, true)
	expect.Equal(w, "there was a block", expect.Must(w.Unblock(t.Context(), w.by(ada).PlayerID))(w), true)
	for _, size := range []int{5, 6} {
		w.open(size)
		w.circle(5)
		expect.Equal(w, "the score of a game begun before it was lifted", w.ranked(match.AllTime, size), 0)
	}
}

func TestTheLastGameIsOneWorthSeeing(t *testing.T) {
	w := newWorld(t)
	expect.ErrorIs(w, "with none", expect.ErrorOf(w.LastGame(t.Context(), w.by(ada), 0)), play.ErrNoFinishedGame)
	w.open(3)
	whole := w.finish().Match.ID
	w.open(5)
	expect.Must(w.Restart(t.Context(), w.by(ada), boardOf(w.circle(1)), true))(w)
	last := expect.Must(w.LastGame(t.Context(), w.by(ada), 0))(w)
	expect.Equal(w, "the game, and one passed over", last.Match.ID == whole && last.Choice.PassedOver.Trivial, true)
	w.enter(ada, match.ModeDaily)
	daily := w.finish().Match.ID
	expect.Equal(w, "the game after a daily", expect.Must(w.LastGame(t.Context(), w.by(ada), 0))(w).Match.ID, daily)
}

func TestATriedPositionLeavesThePlayersOwnGamesAlone(t *testing.T) {
	w := newWorld(t)
	w.open(3)
	reviewed := w.finish().Match
	own := w.open(5).Match.ID
	expect.Must(w.TryFrom(t.Context(), w.by(ada), reviewed.ID, 1))(w)
	expect.Equal(w, "the mode of the game typed on", w.finish().Match.Mode, match.ModeSandbox)
	expect.Equal(w, "the ranked score", w.ranked(match.AllTime, 3), reviewed.Game.Score)
	_, err := w.TypeMoves(t.Context(), w.by(ada), []engine.Direction{engine.Left})
	refusal, ok := errors.AsType[*play.NoBoardError](err)
	expect.Equal(w, "their own game is offered, and not played", ok && len(refusal.Unfinished) == 1 && refusal.Unfinished[0].ID == own, true)
}

func TestACancelledEventHasNoGameToWatch(t *testing.T) {
	w := newWorld(t)
	id := w.openEvent()
	w.enter(ada, match.ModeEvent)
	w.circle(3)
	expect.Must(w.CloseEvent(t.Context(), club, id, match.Cancelled))(w)
	expect.ErrorIs(w, "watching", expect.ErrorOf(w.EventGame(t.Context(), w.by(ada))), play.ErrNoRecord)
}
