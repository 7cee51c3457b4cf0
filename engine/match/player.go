package match

import (
	"slices"
	"time"

	"twenty48/engine"
)

const (
	// KeptGames is how many finished games a player keeps, besides record games.
	KeptGames = 20
	// keptUntouched limits games without a move separately, so that they push out no played one.
	keptUntouched = 3
	// keptInputs covers the inputs that can commit between a lost reply and its retry, or before a
	// second process hears the first of them: a whole burst under the default rate limit.
	keptInputs = 64
)

// Player is one user's record in one scope.
type Player struct {
	Name  string
	Games []Summary // every kept game, the one last changed at the end
	// Current is the game that the player's commands apply to: the one whose board they last opened or
	// pressed. It names no kept game if they last used something else, such as the relay's card.
	Current GameID
	Bests   []Best
	Played  int // games with at least one ranked move, duels apart
	Wins    int // games that made 2048 while ranked
	Top     engine.Tile
	Streak  Streak
	Puzzles Puzzles
	// Cleared is when an admin last removed the player's scores.
	Cleared time.Time

	Inputs         []InputID // the newest inputs that were applied
	ReactionBoards []ReactionBoard
}

// Summary is enough of a game to find it without loading it.
type Summary struct {
	ID       GameID
	Mode     Mode
	Size     int
	Score    int
	Moves    int
	Finished bool
	Started  time.Time
	Deadline time.Time
}

// past reports whether the game is finished, or its contest has closed.
func (s Summary) past(now time.Time) bool { return s.Finished || passed(s.Deadline, now) }

// Best is a player's record on one leaderboard, and the game that set it.
type Best struct {
	Leaderboard Leaderboard
	Game        GameID
	Result
}

// Applied reports whether the input is among the recent ones.
func (p *Player) Applied(input InputID) bool { return slices.Contains(p.Inputs, input) }

// MarkApplied notes an input as applied.
func (p *Player) MarkApplied(input InputID) { p.Inputs = newest(append(p.Inputs, input), keptInputs) }

func newest[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

// Latest is the game last played of those that the filter accepts.
func (p *Player) Latest(accept func(Summary) bool) (Summary, bool) {
	for _, game := range slices.Backward(p.Games) {
		if accept(game) {
			return game, true
		}
	}
	return Summary{}, false
}

// HasGame reports whether a game is among the player's kept ones.
func (p *Player) HasGame(id GameID) bool {
	return slices.ContainsFunc(p.Games, func(s Summary) bool { return s.ID == id })
}

// Unfinished finds the game of a mode and size that is under way.
func (p *Player) Unfinished(mode Mode, size int) (Summary, bool) {
	return p.Latest(func(s Summary) bool { return s.Mode == mode && s.Size == size && !s.Finished })
}

// LatestSize is the size of the solo game last played, or the default.
func (p *Player) LatestSize() int {
	if game, ok := p.Latest(func(s Summary) bool { return s.Mode == ModeSolo }); ok {
		return game.Size
	}
	return DefaultSize
}

// Best is the player's record on a leaderboard, or the zero Best.
func (p *Player) Best(leaderboard Leaderboard) Best {
	for _, best := range p.Bests {
		if best.Leaderboard == leaderboard {
			return best
		}
	}
	return Best{}
}

// RecordOn updates the player's summaries, streaks and records after a change to one game. For a new game, before is the zero Match.
func (p *Player) RecordOn(today Day, before, after *Match) {
	if before.ID == after.ID && before.Finished() {
		return // a finished game has been counted, and keeps its place in the history
	}
	p.Games = append(slices.DeleteFunc(p.Games, func(s Summary) bool { return s.ID == after.ID }), Summary{
		ID: after.ID, Mode: after.Mode, Size: after.Size(), Score: after.Game.Score, Moves: after.Game.Moves,
		Finished: after.Finished(), Started: after.Started, Deadline: after.Deadline,
	})
	policy := after.Mode.Policy()
	// A reset takes a daily game off the standings, but the player has still played that day.
	if policy.Streak && after.Game.Actions > before.Game.Actions && after.Status != Overtime {
		p.Streak.Extend(after.Day())
	}
	if after.Mode == ModePuzzle {
		p.Puzzles.record(today, before, after)
	}
	if policy.Stats && after.CountedActions > before.CountedActions {
		p.count(today, before, after)
	}
}

func (p *Player) count(today Day, before, after *Match) {
	if before.CountedActions == 0 {
		p.Played++
	}
	if after.Won && !before.Won {
		p.Wins++
	}
	p.Top = max(p.Top, after.Counted.Top)
	for _, leaderboard := range after.LeaderboardsToEnter(before, today) {
		if leaderboard.Span != OneEvent && after.Counted.Score > p.Best(leaderboard).Score { // an event has one try, and so no best
			p.Bests = append(slices.DeleteFunc(p.Bests, func(b Best) bool { return b.Leaderboard == leaderboard }),
				Best{Leaderboard: leaderboard, Game: after.ID, Result: after.Counted})
		}
	}
}

// quota is a group of games of which a player keeps only the newest.
type quota struct {
	scratch   Mode // of a group of scratch games
	past      bool
	untouched bool
	limit     int
}

// quotaOf reports false for a game that is always kept, since it is under way.
func quotaOf(game Summary, now time.Time) (quota, bool) {
	switch policy, past := game.Mode.Policy(), game.past(now); {
	case game.Moves == 0:
		return quota{untouched: true, limit: keptUntouched}, past || policy.Scratch
	case policy.Scratch:
		return quota{scratch: game.Mode, past: past, limit: policy.Kept}, true
	default:
		return quota{limit: KeptGames}, past
	}
}

// Prune forgets the games that exceed their quota and returns them. Record games, the games of open
// contests and that of the player's latest event are always kept.
func (p *Player) Prune(now time.Time) (dropped []GameID) {
	p.DropExpiredBests(now)
	counts := map[quota]int{}
	for _, game := range slices.Backward(p.Games) {
		group, limited := quotaOf(game, now)
		if !limited {
			continue
		}
		counts[group]++
		if counts[group] > group.limit && !now.Before(game.Deadline) && !p.holdsRecord(game.ID) && game.ID != p.latestEvent() {
			dropped = append(dropped, game.ID)
		}
	}
	p.Games = slices.DeleteFunc(p.Games, func(s Summary) bool { return slices.Contains(dropped, s.ID) })
	return dropped
}

// DropExpiredBests forgets the records on leaderboards that are no longer kept.
func (p *Player) DropExpiredBests(now time.Time) {
	p.Bests = slices.DeleteFunc(p.Bests, func(b Best) bool { return b.Leaderboard.Expired(now) })
}

// latestEvent is the newest event that the player entered, whose standings may still be shown.
func (p *Player) latestEvent() (id GameID) {
	for _, game := range p.Games {
		if game.Mode == ModeEvent {
			id = max(id, game.ID)
		}
	}
	return id
}

func (p *Player) holdsRecord(game GameID) bool {
	return slices.ContainsFunc(p.Bests, func(b Best) bool { return b.Game == game })
}

// ClearScores wipes records and statistics, and delists the games under way. The games stay.
func (p *Player) ClearScores(now time.Time) {
	*p = Player{Name: p.Name, Games: p.Games, Current: p.Current, Puzzles: p.Puzzles, Cleared: now, Inputs: p.Inputs, ReactionBoards: p.ReactionBoards}
}

// DropResetBests forgets the records that an admin has since reset, so that they agree with the leaderboards.
func (p *Player) DropResetBests(server *Server) {
	p.Bests = slices.DeleteFunc(p.Bests, func(best Best) bool {
		reset := *server.resetOf(best.Leaderboard)
		if reset.IsZero() {
			return false
		}
		game, _ := p.Latest(func(s Summary) bool { return s.ID == best.Game })
		return !game.Started.After(reset)
	})
}

// RecentGames lists the finished games for a chart, oldest first. So that their scores compare, all have
// the mode and size of the newest one with [TrivialMoves] moves, or failing that of the newest.
// It leaves out duels, whose scores may still be secret.
func (p *Player) RecentGames(now time.Time) []Summary {
	var games []Summary
	for _, game := range p.Games {
		if game.past(now) && game.Moves > 0 && game.Started.After(p.Cleared) && game.Mode.Policy().Chart != "" {
			games = append(games, game)
		}
	}
	if len(games) == 0 {
		return nil
	}
	last := games[len(games)-1]
	for _, game := range games {
		if game.Moves >= TrivialMoves {
			last = game
		}
	}
	return newest(slices.DeleteFunc(games, func(s Summary) bool { return s.Mode != last.Mode || s.Size != last.Size }), KeptGames)
}
