package match_test

import (
	"slices"
	"testing"
	"time"

	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

const day = 24 * time.Hour

var (
	noon      = time.Date(2027, time.January, 6, 12, 0, 0, 0, time.UTC)
	wednesday = match.DayOf(noon)
	monday    = wednesday - 2
	playerID  = match.PlayerID{Scope: match.Scope{Server: 1}, User: 2}
)

func kept(leaderboard match.Leaderboard, now time.Time) bool {
	return slices.Contains(match.KeptLeaderboards(now), leaderboard)
}

func deal(t *testing.T, id match.GameID, mode match.Mode, now, deadline time.Time) *match.Match {
	t.Helper()
	game, err := engine.NewGame(engine.Seed{1}, match.DefaultSize)
	if err != nil {
		t.Fatal(err)
	}
	return new(match.New(match.GameRef{PlayerID: playerID, ID: id}, mode, game, now, deadline))
}

// playOn tries each direction in turn, some rounds over, and records that for the player.
func playOn(t *testing.T, p *match.Player, m *match.Match, today match.Day, rounds int) engine.Log {
	t.Helper()
	before := *m
	log, err := m.Play(slices.Repeat([]engine.Direction{engine.Left, engine.Down, engine.Right, engine.Up}, rounds))
	if err != nil {
		t.Fatal(err)
	}
	p.RecordOn(today, &before, m)
	return log
}

func TestWhoPlayedBeatsWhoDidNot(t *testing.T) {
	duel := match.Duel{Stage: match.Decided, Challenger: match.Duellist{User: 1}, Opponent: match.Duellist{User: 2, Progress: match.Progress{Started: true}}}
	expect.Equal(t, "the verdicts at no points each", []match.Verdict{duel.Verdict(1), duel.Verdict(2)}, []match.Verdict{match.Loss, match.Win})
}

func TestAnUndoFreezesWhatHasCounted(t *testing.T) {
	var p match.Player
	m := deal(t, 1, match.ModeSolo, noon, time.Time{})
	log := playOn(t, &p, m, wednesday, 3)
	counted := m.Game.Score
	if _, err := m.Undo(log); err != nil {
		t.Fatal(err)
	}
	playOn(t, &p, m, wednesday, 9)
	expect.Equal(t, "status", m.Status, match.Practice)
	expect.Equal(t, "counted, best and games", []int{m.Counted.Score, p.Best(match.Leaderboard{Size: 4}).Score, p.Played}, []int{counted, counted, 1})
}

func TestAGameEndsAtItsCap(t *testing.T) {
	m := deal(t, 1, match.ModeEvent, noon, noon.Add(day))
	m.Cap = 10
	expect.Equal(t, "moves", len(playOn(t, &match.Player{}, m, wednesday, 9)), 10)
	expect.Equal(t, "finished, and the seed may leave", []bool{m.Finished(), m.SeedMayLeave()}, []bool{true, true})
	duel := deal(t, 2, match.ModeDuel, noon, noon.Add(day))
	duel.Abandoned = true
	expect.Equal(t, "a duel's seed may leave", duel.SeedMayLeave(), false)
}

func TestAClosedWeekTakesNoMoreScores(t *testing.T) {
	m := deal(t, 1, match.ModeSolo, noon, time.Time{})
	playOn(t, &match.Player{}, m, wednesday, 3)
	allTime, week := match.Leaderboard{Size: 4}, match.Leaderboard{Span: match.OneWeek, Size: 4, From: monday}
	expect.Equal(t, "on Sunday", m.LeaderboardsToEnter(&match.Match{}, monday+6), []match.Leaderboard{allTime, week})
	expect.Equal(t, "on Monday", m.LeaderboardsToEnter(&match.Match{}, monday+7), []match.Leaderboard{allTime})
	expect.Equal(t, "with no new points", m.LeaderboardsToEnter(m, wednesday), nil)
}

func TestAStreakLivesUntilAWholeDayIsMissed(t *testing.T) {
	streak := match.Streak{Last: wednesday, Length: 3}
	expect.Equal(t, "on later days", []int{streak.Current(wednesday + 1), streak.Current(wednesday + 2)}, []int{3, 0})
	expect.Equal(t, "on its own days", []int{streak.On(wednesday - 3), streak.On(wednesday - 1), streak.On(wednesday + 1)}, []int{0, 2, 0})
}

func TestPruningSparesWhatIsStillWanted(t *testing.T) {
	var p match.Player
	for id, mode := range []match.Mode{1: match.ModeEvent, match.ModeEvent, match.ModeDaily, match.ModeSolo, match.ModeSolo, match.ModeSolo} {
		if id > 0 {
			p.Games = append(p.Games, match.Summary{ID: match.GameID(id), Mode: mode, Moves: 50, Finished: id != 4})
		}
	}
	p.Games[2].Deadline, p.Bests = noon.Add(time.Hour), []match.Best{{Game: 5}}
	for id := range match.GameID(match.KeptGames) {
		p.Games = append(p.Games, match.Summary{ID: 100 + id, Moves: 50, Finished: true})
	}
	// The latest event, an open daily, an unfinished game and a record stay.
	expect.Equal(t, "dropped", p.Prune(noon), []match.GameID{6, 1})
}

func TestADuelsVerdict(t *testing.T) {
	played := func(score int) match.Progress { return match.Progress{Score: score, Started: true} }
	for _, c := range []struct {
		own, rival match.Progress
		want       match.Verdict
	}{{played(8), played(4), match.Win}, {match.Progress{}, played(4), match.Loss}, {played(4), played(4), match.Draw}, {want: match.Void}} {
		duel := match.Duel{Challenger: match.Duellist{User: 1, Progress: c.rival}, Opponent: match.Duellist{User: 2, Progress: c.own}}
		expect.Equal(t, "the challenger accepts", duel.Answer(1, true, noon), match.ErrNotInvited)
		expect.Equal(t, "a stranger declines", duel.Answer(3, false, noon), match.ErrNotInDuel)
		expect.Equal(t, "the opponent accepts", duel.Answer(2, true, noon), nil)
		duel.Settle(noon.Add(match.DuelTime - time.Millisecond))
		expect.Equal(t, "in time", duel.Stage, match.Running)
		duel.Settle(noon.Add(match.DuelTime))
		expect.Equal(t, "the verdict", duel.Verdict(2), c.want)
	}
}
