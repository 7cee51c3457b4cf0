package render_test

import (
	"context"
	"fmt"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/puzzle"
	"twenty48/engine/relay"
	"twenty48/engine/report"
	"twenty48/engine/season"
	"twenty48/render"
)

// sunday has the longest solution.
const sunday = 371

func puzzleTry(moves []engine.Direction) match.Match {
	of := puzzle.Numbered(sunday)
	m := match.New(match.GameRef{PlayerID: reader, ID: 3}, match.ModePuzzle, must(engine.NewGameFrom(engine.Seed{}, of.Board)), noon, time.Time{})
	m.LocalDay, m.Cap = match.PuzzleDay(sunday), of.Moves
	must(m.Play(moves))
	return m
}

func (g *gallery) puzzleAndRelayBoards() {
	solution := puzzle.Numbered(sunday).Solution()
	marked := func(tries int, result match.PuzzleResult) func(*report.Outcome) {
		return func(o *report.Outcome) {
			o.Progress = report.Puzzle{PuzzleMark: match.PuzzleMark{Tries: tries, Result: result}, Number: sunday, Streak: 12, Next: noon.Add(12 * time.Hour)}
		}
	}
	begun, spent, left := puzzleTry(solution[:1]), puzzleTry(solution[:1]), puzzleTry(solution[:1])
	spent.Cap, left.Abandoned = 1, true
	g.board("puzzle", puzzleTry(nil), marked(0, match.Unsolved))
	g.board("puzzle blocked", puzzleTry(nil), func(o *report.Outcome) { o.Effect, o.Tried = report.Moved, 1 })
	g.board("puzzle begun", begun, marked(2, match.Unsolved))
	g.board("puzzle asks", begun, func(o *report.Outcome) { o.Effect, o.Progress.Tries = report.AsksNew, 3 })
	g.board("puzzle out of moves", spent, marked(1, match.Unsolved))
	g.board("puzzle left", left, marked(1, match.Unsolved))
	g.board("puzzle failed", spent, marked(3, match.Failed))
	g.board("puzzle solved", puzzleTry(solution), marked(2, match.Solved))

	const cornered = "1024 2 . . / . . . . / . . . . / . . . ."
	ended := func(o *report.Outcome) { o.Match.Abandoned = true }
	g.board("turn", gameAt(match.ModeRelay, middle, 0), nil)
	g.board("turn in the corner", gameAt(match.ModeRelay, cornered, 0, engine.Down), nil)
	g.board("turn out of the corner", gameAt(match.ModeRelay, cornered, 0, engine.Right), nil)
	g.board("turn resumed", gameAt(match.ModeRelay, cornered, 0, engine.Down), func(o *report.Outcome) { o.Effect = report.Resumed })
	g.board("turn unused", gameAt(match.ModeRelay, middle, 0), ended)
	g.board("turn kept", gameAt(match.ModeRelay, cornered, 0, engine.Down), ended)
	g.board("turn dropped", gameAt(match.ModeRelay, cornered, 0, engine.Right), ended)
	g.board("turn stuck", gameAt(match.ModeRelay, ending, 0, engine.Left), nil)
	g.board("turn won", gameAt(match.ModeRelay, "1024 1024 . . / . . . . / . . . . / . . . .", 0, engine.Left), nil)
	g.board("turn void", gameAt(match.ModeRelay, middle, 0), func(o *report.Outcome) { o.Match.Abandoned, o.Match.Status = true, match.Delisted })
}

// wonRelay has one leg that is played, by as many runners as are asked for.
func wonRelay(runners int) *relay.Relay {
	m := gameAt(match.ModeRelay, "1024 1024 . . / . . . . / . . . . / . . . .", 0, engine.Left)
	state := &relay.Relay{Since: noon, Record: 54, WonBy: 3, Won: relay.Run{Opening: m.Game.Opening, Turns: 54}, Names: map[match.UserID]string{}}
	for i := range runners {
		user := match.UserID(1e18 + i)
		state.Won.Kept = append(state.Won.Kept, relay.KeptTurn{User: user, End: m.Game.Board})
		if state.Names[user] = fmt.Sprint("☺", i); runners > match.PageSize {
			state.Names[user] = longName
		}
	}
	state.Won.Kept[0].Seed, state.Won.Kept[0].Log = m.Game.Seed, engine.Log{engine.Action(engine.Left)}
	return state
}

func (g *gallery) games() {
	for i, mark := range []match.PuzzleMark{{Tries: 1, Result: match.Solved}, {Tries: 3, Result: match.Solved}, {Tries: 3, Result: match.Failed}} {
		g.add(fmt.Sprint("puzzle shared ", i), g.PuzzleShare(&report.Puzzle{PuzzleMark: mark, Number: sunday, Name: name, Streak: 4 * i}, nil))
	}
	for _, step := range []int{0, 3, 7} {
		g.add(fmt.Sprint("puzzle solution ", step), g.PuzzleSolution(reader, &report.Puzzle{Number: sunday, Next: noon.Add(12 * time.Hour)}, step, nil))
	}
	for why := report.NotOutYet; why <= report.Forgotten; why++ {
		g.add(fmt.Sprint("no puzzle ", why), g.NoPuzzle(report.NoPuzzle{Why: why, Today: sunday, Next: noon.Add(12 * time.Hour)}).Message())
	}
	daily, over := gameAt(match.ModeDaily, "2 2 . / . . . / . . .", 120, engine.Left), gameAt(match.ModeSolo, ending, 0, engine.Left)
	daily.ID = 4
	g.add("offer of nothing", g.OfferGames(&over, nil))
	g.add("offer without a board", g.OfferGames(nil, []match.Match{daily, puzzleTry(nil)}))
	g.add("offer after a puzzle", g.OfferGames(new(puzzleTry(puzzle.Numbered(sunday).Solution())), []match.Match{daily}))
	g.add("offer for a hint", g.OfferGames(&daily, []match.Match{gameAt(match.ModeSolo, middle, 6944)}))
	for _, key := range []render.Key{"puzzle.still_open", "relay.none_won", "relay.replay_gone"} {
		g.add(string(key), g.Notice(key).Message())
	}

	g.add("new relay", g.RelayCard(club, &relay.Relay{Run: relay.Run{Opening: must(engine.ParseBoard(middle))}}, nil))
	held := wonRelay(7)
	held.Run, held.Dropped, held.Holder = held.Won, 2, relay.Holder{User: 1e18, Since: noon}
	g.add("held relay", g.RelayCard(club, held, nil))
	g.add("relay that stepped back", g.RelayCard(club, &relay.Relay{Run: held.Run, Dropped: relay.DropsToStepBack, Names: held.Names}, nil))
	g.add("older card", g.RelayMoved(club))
	g.add("won relay", g.RelayCard(club, wonRelay(2), nil))
	g.add("win", must(g.RelayReplay(context.Background(), club, wonRelay(3))))
	g.add("win of a crowd", g.RelayWin(club, wonRelay(60)))
	for why := relay.BoardHeld; why <= relay.OutOfTurns; why++ {
		g.add(fmt.Sprint("wait ", why), g.RelayWait(&relay.WaitError{Why: why, Until: noon, Holder: name}).Message())
	}
	state := &season.ServerState{Scope: club, Now: noon, Puzzles: map[match.Day]match.PuzzleTally{today: {Tried: 7, Solved: 5}}}
	state.Relay = wonRelay(2)
	g.add("live with a relay", g.LivePost(state, []match.Page{*leaderboard(today.Leaderboard(), 3), *leaderboard(match.Leaderboard{Span: match.OneWeek, Size: 4}, 3)}))
	g.add("stats of puzzles and the relay", must(g.Stats(&report.Stats{
		Scope: club, Today: today, Relay: relay.Record{Turns: 14, Wins: 1},
		Player: match.Player{Puzzles: match.Puzzles{Solved: 12, Streak: match.Streak{Last: today, Length: 3}}},
	}, name)))
}
