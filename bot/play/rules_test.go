package play_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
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
		w.must(w.LimitChannels(t.Context(), club, []match.ChannelID{c.channel}))
		got(w.ChangeSettings(t.Context(), ada, func(s *match.Settings) { s.Private = c.setting }))(w)
		equal(w, fmt.Sprintf("%+v", c), got(w.Open(t.Context(), w.by(ada), play.Wishes{Private: c.option}))(w).View.Private, c.want)
	}
}

func TestOnlyTheLiveMessageMovesTiles(t *testing.T) {
	w := newWorld(t)
	older, input := boardOf(w.open(5)), w.by(ada)
	moves := w.circle(1).Match.Game.Moves
	redrawn := got(w.Move(t.Context(), input, older, engine.Left))(w)
	equal(w, "the first press", fmt.Sprint(redrawn.Effect, redrawn.Match.Game.Moves), fmt.Sprint(match.Resumed, moves))
	w.refuses("that press again", errorOf(w.Move(t.Context(), input, older, engine.Left)), play.ErrRepeated)
	equal(w, "the second", got(w.Move(t.Context(), w.by(ada), older, engine.Left))(w).Effect, match.Moved)
}

func TestWhatEndsARankedGameAsksFirst(t *testing.T) {
	w := newWorld(t)
	w.open(5)
	played := w.circle(5)
	board := boardOf(played)
	equal(w, "undo", got(w.Undo(t.Context(), w.by(ada), board, false))(w).Effect, match.AsksUndo)
	equal(w, "hint", got(w.Hint(t.Context(), w.by(ada), board, false))(w).Effect, match.AsksHint)
	equal(w, "new", got(w.Restart(t.Context(), w.by(ada), board, false))(w).Effect, match.AsksNew)
	equal(w, "the status after asking", got(w.Show(t.Context(), w.by(ada), board))(w).Match.Status, match.Ranked)
	got(w.Hint(t.Context(), w.by(ada), board, true))(w)
	w.circle(5)
	equal(w, "the ranked score", w.ranked(match.AllTime, 5), played.Match.Game.Score)
}

func TestAContestIsOnePrivateTryWithoutAids(t *testing.T) {
	for _, mode := range []match.Mode{match.Daily, match.ServerEvent} {
		t.Run(mode.Policy().Name, func(t *testing.T) {
			w := newWorld(t)
			w.openEvent()
			own, rival := w.enter(ada, mode), w.enter(bob, mode)
			equal(w, "the tiles are the same, and private", own.Match.Game == rival.Match.Game && own.View.Private, true)
			w.refuses("undo", errorOf(w.Undo(t.Context(), w.by(ada), boardOf(own), true)), play.ErrNotInThisMode)
			w.refuses("hint", errorOf(w.HintLatest(t.Context(), w.by(ada))), play.ErrNotInThisMode)
			w.refuses("fast-forward", errorOf(w.FastForward(t.Context(), w.by(ada), boardOf(own))), play.ErrNotInThisMode)
			w.refuses("new", errorOf(w.Restart(t.Context(), w.by(ada), boardOf(own), true)), play.ErrNotInThisMode)
			ended := w.finish()
			equal(w, "typed moves stay private", ended.View.Private, true)
			equal(w, "entering again", w.enter(ada, mode).Match.Game, ended.Match.Game)
			_, sealed := errors.AsType[*play.SealedError](errorOf(w.Game(t.Context(), w.by(ada), own.Match.ID)))
			equal(w, "sealed while it is open", sealed, true)

			w.must(w.Forget(t.Context(), bob))
			err := errorOf(w.Enter(t.Context(), w.by(bob), mode, 0))
			_, taken := errors.AsType[*play.DailyTakenError](err)
			equal(w, "taken after forgetting", taken || errors.Is(err, play.ErrEventTaken), true)
			w.wait(day)
			equal(w, "moves shown once it has closed", len(got(w.Game(t.Context(), w.by(ada), own.Match.ID))(w).Log), ended.Match.Game.Moves)
		})
	}
}

func TestAKeenPlayerKeepsTheirEventGame(t *testing.T) {
	w := newWorld(t)
	w.openEvent()
	w.enter(ada, match.ServerEvent)
	score := w.finish().Match.Game.Score
	w.wait(day)
	for range match.KeptGames {
		w.open(3)
		w.finish()
	}
	equal(w, "their result", got(w.ContestResult(t.Context(), w.by(ada), 0, false))(w).Match.Game.Score, score)
}

func TestAChangeOfZoneGivesNoSecondDaily(t *testing.T) {
	w := newWorld(t)
	for i, zone := range []string{"Pacific/Kiritimati", "Etc/GMT+12", "Pacific/Kiritimati", "UTC"} {
		game := w.enter(ada, match.Daily).Match
		w.circle(1)
		got(w.ChangeServer(t.Context(), club, func(s *match.Server) { s.Calendar.Move(zone, w.now) }))(w)
		w.now = game.Deadline.Add(-time.Second)
		equal(w, "the game at the day's end", w.enter(ada, match.Daily).Match.ID, game.ID)
		equal(w, "the streak", got(w.ContestResult(t.Context(), w.by(ada), game.ID, false))(w).Streak, i+1)
		w.now = game.Deadline
	}
}

func TestABlockKeepsAPlayerToPractice(t *testing.T) {
	w := newWorld(t)
	w.openEvent()
	w.open(5)
	w.circle(5)
	w.wait(7 * day)
	equal(w, "titles", got(w.Stats(t.Context(), w.by(ada).Seat))(w).Titles, 1)
	w.must(w.Block(t.Context(), w.by(ada)))
	equal(w, "titles after the block", got(w.Stats(t.Context(), w.by(ada).Seat))(w).Titles, 0)
	w.openEvent()
	for _, mode := range []match.Mode{match.Daily, match.ServerEvent} {
		w.refuses(mode.Policy().Name, errorOf(w.Enter(t.Context(), w.by(ada), mode, 0)), match.ErrBlocked)
	}
	w.open(6)
	equal(w, "they are told", w.circle(5).Blocked, true)
	equal(w, "there was a block", got(w.Unblock(t.Context(), w.by(ada).Seat))(w), true)
	for _, size := range []int{5, 6} {
		w.open(size)
		w.circle(5)
		equal(w, "the score of a game begun before it was lifted", w.ranked(match.AllTime, size), 0)
	}
}

func TestTheLastGameIsOneWorthSeeing(t *testing.T) {
	w := newWorld(t)
	w.refuses("with none", errorOf(w.LastGame(t.Context(), w.by(ada), 0)), play.ErrNoFinishedGame)
	w.open(3)
	whole := w.finish().Match.ID
	w.open(5)
	got(w.Restart(t.Context(), w.by(ada), boardOf(w.circle(1)), true))(w)
	w.enter(ada, match.Daily)
	daily := w.finish().Match.ID
	last := got(w.LastGame(t.Context(), w.by(ada), 0))(w)
	passed := last.Choice.PassedOver
	equal(w, "the game, and those passed over", last.Match.ID == whole && passed.Trivial && passed.Sealed != nil && passed.Sealed.ID == daily, true)
	w.wait(day)
	equal(w, "the game a day later", got(w.LastGame(t.Context(), w.by(ada), 0))(w).Match.ID, daily)
}

func TestCommandsReturnFromATriedPosition(t *testing.T) {
	w := newWorld(t)
	w.open(3)
	reviewed := w.finish().Match
	own := w.open(5).Match.ID
	got(w.TryFrom(t.Context(), w.by(ada), reviewed.ID, 1))(w)
	equal(w, "the mode of the game typed on", w.finish().Match.Mode, match.Sandbox)
	equal(w, "the ranked score", w.ranked(match.AllTime, 3), reviewed.Game.Score)
	equal(w, "the game typed on next", w.circle(1).Match.ID, own)
}

func TestACancelledEventHasNoGameToWatch(t *testing.T) {
	w := newWorld(t)
	id := w.openEvent()
	w.enter(ada, match.ServerEvent)
	w.circle(3)
	got(w.CloseEvent(t.Context(), club, id, match.Cancelled))(w)
	w.refuses("watching", errorOf(w.EventGame(t.Context(), w.by(ada))), play.ErrNoRecord)
}
