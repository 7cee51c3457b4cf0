package match

import (
	"errors"
	"time"

	"twenty48/engine"
)

// DuelTime is how long an invitation stands, and how long the players have once it is accepted.
const DuelTime = 24 * time.Hour

// Limits on invitations. Each one pings somebody.
const (
	invitationsPerHour = 5
	maxOpenDuels       = 10
)

// Reasons why a step of a duel is refused.
var (
	ErrOwnOpponent  = errors.New("a duel needs two players")
	ErrAskedLately  = errors.New("this opponent was invited within the hour, to no duel")
	ErrTooManyDuels = errors.New("too many duels or invitations")
	ErrOpponentBusy = errors.New("the opponent has too many duels open")
	ErrNotInDuel    = errors.New("not a player of this duel")
	ErrNotInvited   = errors.New("only the opponent can accept")
)

// Stage is how far a duel has come. Its number is stored.
type Stage uint8

// The stages. All from Declined on are final.
const (
	Invited Stage = iota
	Running
	Declined
	Withdrawn
	Lapsed // nobody answered the invitation
	Decided
)

// Valid reports whether this release knows the stage.
func (s Stage) Valid() bool { return s <= Decided }

// Progress is how far one duellist has played.
type Progress struct {
	Score    int
	Started  bool
	Finished bool
}

// Duellist is one side of a duel.
type Duellist struct {
	User UserID
	Name string
	Progress
}

// Card is where a duel's public message is.
type Card struct {
	Channel ChannelID
	Message MessageID
}

// Duel is a duel from invitation to result. Each side plays it as a [Match] with the same id.
type Duel struct {
	Scope      Scope
	ID         GameID
	Size       int
	Seed       engine.Seed
	Challenger Duellist
	Opponent   Duellist
	Stage      Stage
	Created    time.Time
	Deadline   time.Time
	Card       Card   // zero until the invitation is posted
	Locale     Locale // the server's, for the card
}

// Sides lists the challenger, then the opponent.
func (d *Duel) Sides() [2]*Duellist { return [...]*Duellist{&d.Challenger, &d.Opponent} }

// Involves reports whether the user is one of the two players.
func (d *Duel) Involves(user UserID) bool {
	return user == d.Challenger.User || user == d.Opponent.User
}

// Rival is the side that is not the user's.
func (d *Duel) Rival(user UserID) Duellist {
	if user == d.Opponent.User {
		return d.Challenger
	}
	return d.Opponent
}

// PlayerID identifies one side's player in the duel's scope.
func (d *Duel) PlayerID(side *Duellist) PlayerID { return PlayerID{Scope: d.Scope, User: side.User} }

// Closed reports whether the duel has reached a final stage.
func (d *Duel) Closed() bool { return d.Stage >= Declined }

// TimedOut reports whether the duel was closed by its deadline, and not by its players.
func (d *Duel) TimedOut() bool {
	return d.Stage == Lapsed || d.Stage == Decided && (!d.Challenger.Finished || !d.Opponent.Finished)
}

// Settle closes a duel whose time is up or whose players have both finished. Every read calls it.
func (d *Duel) Settle(now time.Time) {
	switch late := passed(d.Deadline, now); {
	case d.Stage == Invited && late:
		d.Stage = Lapsed
	case d.Stage == Running && (late || d.Challenger.Finished && d.Opponent.Finished):
		d.Stage = Decided
	}
}

// Answer accepts or declines the invitation. The challenger's decline withdraws it.
// An invitation that is no longer open stays as it is.
func (d *Duel) Answer(user UserID, accept bool, now time.Time) error {
	switch {
	case !d.Involves(user):
		return ErrNotInDuel
	case d.Stage != Invited:
		return nil
	case accept && user != d.Opponent.User:
		return ErrNotInvited
	case accept:
		d.Stage, d.Deadline = Running, now.Add(DuelTime)
	case user == d.Opponent.User:
		d.Stage = Declined
	default:
		d.Stage = Withdrawn
	}
	return nil
}

// Verdict is how a duel went for one side.
type Verdict uint8

// The verdicts. Void is a duel that is undecided, or in which nobody moved.
const (
	Void Verdict = iota
	Win
	Loss
	Draw
)

// Verdict is how the duel went for one of its players.
func (d *Duel) Verdict(user UserID) Verdict {
	rival := d.Rival(user)
	own := d.Rival(rival.User)
	switch {
	case d.Stage != Decided || !own.Started && !rival.Started:
		return Void
	case own.Score > rival.Score || !rival.Started:
		return Win
	case own.Score < rival.Score || !own.Started:
		return Loss
	default:
		return Draw
	}
}

// DuelRecord counts a player's verdicts.
type DuelRecord struct{ Wins, Losses, Draws int }

// CheckInvitation refuses a new duel that would pester somebody, given each side's recent duels.
func (d *Duel) CheckInvitation(challengers, opponents []Duel) error {
	sent := 0
	for _, earlier := range challengers {
		sentLately := earlier.Challenger.User == d.Challenger.User && d.Created.Sub(earlier.Created) < time.Hour
		if !sentLately || earlier.Stage == Decided {
			continue
		}
		if earlier.Involves(d.Opponent.User) {
			return ErrAskedLately
		}
		sent++
	}
	switch {
	case sent >= invitationsPerHour || countOpen(challengers) >= maxOpenDuels:
		return ErrTooManyDuels
	case countOpen(opponents) >= maxOpenDuels:
		return ErrOpponentBusy
	}
	return nil
}

func countOpen(duels []Duel) int {
	open := 0
	for _, duel := range duels {
		if !duel.Closed() {
			open++
		}
	}
	return open
}

// DuelProgress returns the progress to store in the game's duel. It reports false if the game is not
// in a duel, or no move has counted since before.
func (m *Match) DuelProgress(before *Match) (progress Progress, changed bool) {
	if m.CountedActions <= before.CountedActions || m.Mode != ModeDuel {
		return Progress{}, false
	}
	return Progress{Score: m.Counted.Score, Started: true, Finished: m.Finished()}, true
}
