// Package relay has the rules of the relay: one game that a whole server plays in turns.
package relay

import (
	"slices"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
)

const (
	// TurnsPerDay is how many turns one member may take on one of the server's days.
	TurnsPerDay = 5
	// DropsToStepBack is how many dropped turns in a row can take back the last kept one.
	DropsToStepBack = 3
	// longerThanASitting is how long the drops must span if they are by fewer members than that.
	longerThanASitting = 12 * time.Hour
	// CornerTile is 64. From there on, a turn must end with the top tile in a corner.
	CornerTile engine.Tile = 6
	// keptTurnMarks bounds the notes of a day's turns. Past it, the day's earliest turns are forgiven.
	keptTurnMarks = 1000
)

// KeptTurn is a turn whose moves count toward the run.
type KeptTurn struct {
	User match.UserID // 0 once the runner is forgotten
	Seed engine.Seed
	Log  engine.Log
	End  engine.Board
}

// Run is one game of the relay. Every move adds a tile, so the board bounds the number of its kept turns.
type Run struct {
	Opening engine.Board // zero before it is dealt
	Kept    []KeptTurn
	Turns   int // dropped ones included
}

// Dealt reports whether the run has a board.
func (r *Run) Dealt() bool { return r.Opening.Size() != 0 }

// Board is the position after the kept turns.
func (r *Run) Board() engine.Board {
	if len(r.Kept) == 0 {
		return r.Opening
	}
	return r.Kept[len(r.Kept)-1].End
}

// Moves lists the moves of all kept turns.
func (r *Run) Moves() (moves []engine.Turn, err error) {
	board := r.Opening
	for _, turn := range r.Kept {
		more, err := engine.Game{Seed: turn.Seed, Opening: board}.Turns(turn.Log)
		if err != nil {
			return nil, err
		}
		moves, board = append(moves, more...), turn.End
	}
	return moves, nil
}

// Runners lists who ran a kept turn, each once, in the order of their first.
func (r *Run) Runners() (users []match.UserID) {
	for _, turn := range r.Kept {
		if turn.User != 0 && !slices.Contains(users, turn.User) {
			users = append(users, turn.User)
		}
	}
	return users
}

// Holder is who is taking a turn. It is zero while the board is free.
type Holder struct {
	User  match.UserID
	Game  match.GameID
	Since time.Time
}

// Until is the latest time at which the turn can end.
func (h Holder) Until() time.Time { return h.Since.Add(match.ModeRelay.Policy().TotalTime) }

// TurnsToday notes who has taken turns on one day. It holds keyed hashes and no ids, so that it can
// stay when a member's data is deleted, and a deletion gives no more turns.
type TurnsToday struct {
	Day   match.Day
	Key   [16]byte
	Marks []uint64 // one for each turn
	Last  uint64   // of the last turn that had a move
}

// Card is the newest public card of a relay. Its Message is 0 if it has been deleted.
type Card struct {
	match.Place
	Message match.MessageID
	Locale  match.Locale // the server's, when it was posted
	Digest  uint64       // of what it shows; 0 if that is not known
}

// Relay is a server's shared game.
type Relay struct {
	Run              // under way; zero between a win and the next turn
	Since  time.Time // when it was first dealt, or started over by a reset; zero if there is no relay
	Holder Holder
	Today  TurnsToday
	Card   Card

	// Dropped counts the dropped turns in a row. It reaches [DropsToStepBack] only when they have just taken one back.
	Dropped   int
	Droppers  []uint64  // keyed hashes of their runners, so that deleting one's data does not make a new runner
	FirstDrop time.Time // when the first of those turns began

	Record    int          // the fewest turns of a win; 0 for none
	Won       Run          // the last win
	WonBy     match.GameID // the turn that made it
	Announced bool         // that win has been posted

	Names map[match.UserID]string // of the runners and the holder; not part of the record
}

// Record counts a member's turns in their server's relays, and the wins that they took part in.
type Record struct{ Turns, Wins int }

// Deal gives the relay a new opening, unless a run is under way.
func (r *Relay) Deal(seed engine.Seed, now time.Time) {
	if r.Dealt() {
		return
	}
	game, _ := engine.NewGame(seed, match.ModeRelay.Policy().Size) // the size is valid
	r.Run = Run{Opening: game.Board}
	if r.Since.IsZero() {
		r.Since = now
	}
}

// JustWon reports whether the last run was won, and no turn has started the next.
func (r *Relay) JustWon() bool { return !r.Dealt() && r.Won.Dealt() }

// ApplyReset starts the relay over if an admin has reset everything since it began.
func (r *Relay) ApplyReset(server *match.Server, seed engine.Seed) (changed bool) {
	if r.Since.IsZero() || r.Since.After(server.ContestReset) {
		return false
	}
	*r = Relay{Card: r.Card}
	r.Deal(seed, server.ContestReset.Add(time.Millisecond))
	return true
}

// Users lists everybody whose id the relay holds, each once.
func (r *Relay) Users() []match.UserID {
	users := slices.Concat(r.Runners(), r.Won.Runners(), []match.UserID{r.Holder.User})
	slices.Sort(users)
	return slices.DeleteFunc(slices.Compact(users), func(user match.UserID) bool { return user == 0 })
}

// KeptTurnsOf lists a user's kept turns, in the last win and then in the run under way.
func (r *Relay) KeptTurnsOf(user match.UserID) []KeptTurn {
	return slices.DeleteFunc(slices.Concat(r.Won.Kept, r.Kept), func(turn KeptTurn) bool { return turn.User != user })
}

// Forget takes a user's id out of the relay, and frees the board if they hold it. Their moves stay.
func (r *Relay) Forget(user match.UserID) {
	for _, turns := range [][]KeptTurn{r.Kept, r.Won.Kept} {
		for i := range turns {
			if turns[i].User == user {
				turns[i].User = 0
			}
		}
	}
	if r.Holder.User == user {
		r.Holder = Holder{}
	}
	delete(r.Names, user)
}

// Wait is why a member cannot take a turn now.
type Wait uint8

// The reasons to wait.
const (
	BoardHeld Wait = iota
	RanLast
	OutOfTurns
)

// WaitError refuses a turn.
type WaitError struct {
	Why    Wait
	Until  time.Time // at the latest
	Holder string    // the name of whoever holds the board
}

func (*WaitError) Error() string { return "the member must wait for a turn at the relay" }

// Take gives the board to a holder, or fails with a [WaitError]. Seed is for a new run and a new day's key.
func (r *Relay) Take(holder Holder, calendar *match.Calendar, seed engine.Seed) error {
	today := calendar.Day(holder.Since)
	if r.Today.Day != today {
		r.Today = TurnsToday{Day: today, Key: [16]byte(seed[:])}
	}
	mark, taken := match.KeyedHash(r.Today.Key, holder.User), 0
	for _, other := range r.Today.Marks {
		if other == mark {
			taken++
		}
	}
	switch {
	case taken >= TurnsPerDay:
		return &WaitError{Why: OutOfTurns, Until: calendar.Start(today + 1)}
	case r.Holder.User != 0:
		return &WaitError{Why: BoardHeld, Until: r.Holder.Until(), Holder: r.Names[r.Holder.User]}
	case r.Today.Last == mark:
		return &WaitError{Why: RanLast, Until: calendar.Start(today + 1)}
	}
	r.Deal(seed, holder.Since)
	r.Holder, r.Today.Marks = holder, append(r.Today.Marks[max(0, len(r.Today.Marks)+1-keptTurnMarks):], mark)
	return nil
}

// TurnResult says whether a turn is kept, and if not, why.
type TurnResult uint8

// The results.
const (
	TurnVoid   TurnResult = iota // an admin reset the relay, or blocked or removed the runner
	TurnUnused                   // it had no move
	TurnKept
	TurnWon
	TurnStuck       // dropped: no move is left
	TurnOutOfCorner // dropped: the top tile is in no corner
)

// Judge returns the result that a turn would have if it ended now.
func Judge(m *match.Match) TurnResult {
	switch board := m.Game.Board; {
	case m.Status != match.Ranked:
		return TurnVoid
	case m.Game.Moves == 0:
		return TurnUnused
	case m.MadeTarget():
		return TurnWon
	case board.Stuck():
		return TurnStuck
	case board.Top() >= CornerTile && !topInCorner(board):
		return TurnOutOfCorner
	default:
		return TurnKept
	}
}

func topInCorner(board engine.Board) bool {
	last := board.Size() - 1
	corners := []engine.Cell{{}, {Column: last}, {Row: last}, {Row: last, Column: last}}
	return slices.ContainsFunc(corners, func(corner engine.Cell) bool { return board.At(corner) == board.Top() })
}

// End frees the board and applies the holder's finished turn. It returns what to add to each member's
// record. Any other game changes nothing, so no turn is applied twice.
func (r *Relay) End(m *match.Match, log engine.Log) map[match.UserID]Record {
	if r.Holder.Game != m.ID {
		return nil
	}
	r.Holder = Holder{}
	result := Judge(m)
	if result == TurnVoid || result == TurnUnused {
		return nil
	}
	r.Turns++
	r.Today.Last = match.KeyedHash(r.Today.Key, m.User)
	gains := map[match.UserID]Record{m.User: {Turns: 1}}
	if result != TurnKept && result != TurnWon {
		r.drop(m.User, m.Started)
		return gains
	}
	r.Kept = append(r.Kept, KeptTurn{User: m.User, Seed: m.Game.Seed, Log: log, End: m.Game.Board})
	r.Dropped, r.Droppers = 0, nil
	if result == TurnWon {
		for _, user := range r.Runners() {
			gains[user] = Record{Turns: gains[user].Turns, Wins: 1}
		}
		if r.Record == 0 || r.Turns < r.Record {
			r.Record = r.Turns
		}
		r.Won, r.WonBy, r.Announced, r.Run = r.Run, m.ID, false, Run{}
	}
	return gains
}

// drop counts a dropped turn. Enough of them take back the last kept turn, which is the way out of a
// lost position. So that two accounts cannot undo the others' work in a sitting, the drops must be by
// different members, or one by that turn's own runner, or spread over [longerThanASitting].
func (r *Relay) drop(user match.UserID, now time.Time) {
	if len(r.Kept) == 0 {
		r.Dropped = 0
		return
	}
	if len(r.Droppers) == 0 {
		r.FirstDrop = now
	}
	last := r.Kept[len(r.Kept)-1]
	key := [16]byte(last.Seed[:])
	if mark := match.KeyedHash(key, user); !slices.Contains(r.Droppers, mark) {
		r.Droppers = append(r.Droppers, mark)
	}
	agreed := len(r.Droppers) >= DropsToStepBack || slices.Contains(r.Droppers, match.KeyedHash(key, last.User))
	switch r.Dropped = r.Dropped%DropsToStepBack + 1; {
	case r.Dropped < DropsToStepBack:
	case agreed || now.Sub(r.FirstDrop) >= longerThanASitting:
		r.Kept, r.Droppers = r.Kept[:len(r.Kept)-1], nil
	default:
		r.Dropped--
	}
}
