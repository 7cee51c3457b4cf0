// Package match holds the records around a game: who owns it, its mode, and what its score counts
// toward. Like the engine, it takes the time as an argument and knows nothing of Discord or Redis.
package match

import (
	"cmp"
	"errors"
	"time"

	"twenty48/engine"
)

// Result is what a ranking holds of a game.
type Result struct {
	Score int
	Top   engine.Tile
}

// Status says whether a game's score still counts. It never returns to Ranked. Its number is stored.
type Status uint8

// The statuses.
const (
	Ranked   Status = iota
	Practice        // the player took help, or began at a chosen position
	Overtime        // its contest closed in mid-game
	Delisted        // an admin cleared the scores after it began, or its contest was called off
)

// Valid reports whether this release knows the status.
func (s Status) Valid() bool { return s <= Delisted }

// Controls is what a player moves the tiles with. Its number is stored.
type Controls uint8

// The controls.
const (
	Buttons Controls = iota
	Reactions
)

// Valid reports whether this release knows the controls.
func (c Controls) Valid() bool { return c <= Reactions }

// View is a message that shows a game.
type View struct {
	ID       ViewID
	Controls Controls
	Private  bool
}

// Match is a game with its record.
type Match struct {
	GameRef
	Mode     Mode
	Game     engine.Game
	Started  time.Time
	Deadline time.Time // when its contest closes, or a timed game ends; zero for never
	// LocalDay is the game's day by its server's calendar, or 0 if that is the UTC date of Started. See [Match.Day].
	LocalDay Day
	Cap      int    // the moves after which it ends; 0 for none
	Revision uint64 // rises with every change

	// SharedSeed says that rivals were dealt the same seed: in a duel, and in any contest up to format 3.
	SharedSeed bool

	Status Status
	// Counted is the result that rankings hold: the game as it stood after CountedActions.
	Counted        Result
	CountedActions int

	LastAction engine.Action
	Won        bool // 2048 has been made, even if that move was since undone
	TopAt      int  // the move that made the top tile; 0 if that is not known, or was undone
	Abandoned  bool // stopped before its end: for a new game, or by the clock

	Live View   // the only message whose controls move tiles
	Next GameID // the game that the live message went on to show
}

// New makes the record of a game that has just been dealt.
func New(ref GameRef, mode Mode, game engine.Game, now, deadline time.Time) Match {
	m := Match{GameRef: ref, Mode: mode, Game: game, Started: now, Deadline: deadline, Cap: mode.Policy().Cap, Won: game.Won()}
	m.Game.NoSpawns = mode.Policy().NoSpawns
	m.SharedSeed = mode == ModeDuel
	m.RestartClock(now)
	if mode == ModeSandbox {
		m.Status = Practice
	}
	return m
}

// Size is the board's size.
func (m *Match) Size() int { return m.Game.Board.Size() }

// Day is the day that the game belongs to.
func (m *Match) Day() Day { return cmp.Or(m.LocalDay, DayOf(m.Started)) }

// Changed is when the game was last stored, since its Revision is that time in Unix milliseconds.
func (m *Match) Changed() time.Time { return time.UnixMilli(int64(m.Revision)) }

// Finished reports whether the game takes no more moves.
func (m *Match) Finished() bool { return m.Abandoned || m.Capped() || m.MadeTarget() || m.Game.Over() }

// MadeTarget reports whether the tile that ends the game is on the board. Only a puzzle and a relay have one.
func (m *Match) MadeTarget() bool {
	switch m.Mode {
	case ModePuzzle:
		return m.Game.Board.Top() > m.Game.Opening.Top()
	case ModeRelay:
		return m.Game.Won()
	default:
		return false
	}
}

// RestartClock gives a timed game its time for the next move.
func (m *Match) RestartClock(now time.Time) {
	if policy := &policies[m.Mode]; policy.MoveTime > 0 {
		m.Deadline = Earliest(now.Add(policy.MoveTime), m.Started.Add(policy.TotalTime))
	}
}

// Capped reports whether the game has had all the moves that its contest allows.
func (m *Match) Capped() bool { return m.Cap > 0 && m.Game.Moves >= m.Cap }

// PastDeadline reports whether the game belongs to a contest whose time has run out.
func (m *Match) PastDeadline(now time.Time) bool { return passed(m.Deadline, now) }

func passed(deadline, now time.Time) bool { return !deadline.IsZero() && !now.Before(deadline) }

// SeedMayLeave reports whether an export may include the seed, which predicts every spawn.
// A shared one stays secret for good: a rival may be playing it on in overtime.
func (m *Match) SeedMayLeave() bool { return m.Finished() && !m.SharedSeed }

// Freeze stops the score from counting any further. What has counted stays.
func (m *Match) Freeze(why Status) {
	if m.Status == Ranked && !m.Finished() {
		m.Status = why
	}
}

// Play makes the moves in order, skipping blocked ones, and returns what to append to the log.
func (m *Match) Play(directions []engine.Direction) (engine.Log, error) {
	var played engine.Log
	for _, direction := range directions {
		if m.Capped() || m.MadeTarget() {
			break
		}
		game, err := m.Game.Play(direction)
		if errors.Is(err, engine.ErrBlocked) || errors.Is(err, engine.ErrOver) {
			continue
		}
		if err != nil {
			return nil, err
		}
		played = append(played, m.advance(game, engine.Action(direction)))
	}
	return played, nil
}

// Undo takes back a move, which makes the game practice, and returns what to append to the log.
func (m *Match) Undo(log engine.Log) (engine.Log, error) {
	game, err := m.Game.Undo(log)
	if err != nil {
		return nil, err
	}
	m.Freeze(Practice)
	return engine.Log{m.advance(game, engine.Undo)}, nil
}

func (m *Match) advance(game engine.Game, action engine.Action) engine.Action {
	if top := m.Game.Board.Top(); game.Board.Top() > top {
		m.TopAt = game.Moves
	} else if game.Board.Top() < top {
		m.TopAt = 0
	}
	m.Game, m.LastAction = game, action
	m.Won = m.Won || game.Won()
	if m.Status == Ranked {
		m.Counted, m.CountedActions = Result{Score: game.Score, Top: game.Board.Top()}, game.Actions
	}
	return action
}

// Leaderboards lists those that the counted result belongs on, the longest-lived first.
func (m *Match) Leaderboards() []Leaderboard {
	switch m.Mode {
	case ModeSolo:
		return []Leaderboard{{Size: m.Size()}, ThisWeek.leaderboardOn(m.Size(), m.Day())}
	case ModeDaily:
		return []Leaderboard{m.Day().Leaderboard()}
	case ModeEvent:
		return []Leaderboard{EventLeaderboard()}
	default:
		return nil
	}
}

// TrivialMoves is the fewest moves that make an abandoned game worth a replay or a review.
const TrivialMoves = 20

// Trivial reports whether the game has fewer than [TrivialMoves] moves, and was not played to its end.
func (m *Match) Trivial() bool { return m.Game.Moves < TrivialMoves && !m.Game.Over() }

// LoggedMatch is a game with its log.
type LoggedMatch struct {
	Match Match
	Log   engine.Log
}

// LeaderboardsToEnter lists the leaderboards that must take the game's counted result, now that it has changed.
// For a new game, before is the zero Match.
func (m *Match) LeaderboardsToEnter(before *Match, today Day) []Leaderboard {
	if m.Counted.Score <= before.Counted.Score {
		return nil
	}
	return m.OpenLeaderboards(today)
}
