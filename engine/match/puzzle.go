package match

import (
	"iter"
	"time"

	"twenty48/engine/puzzle"
)

const (
	// PuzzleTries is how many tries a player has at each puzzle.
	PuzzleTries = 3
	// keptPuzzles is how many puzzles a player's marks cover: ten years, at a byte each.
	keptPuzzles = 3654
)

// PuzzleNumber is the number of a day's puzzle. It is below 1 before the first.
func PuzzleNumber(day Day) int { return puzzle.NumberOn(day.Start()) }

// PuzzleDay is the inverse of [PuzzleNumber].
func PuzzleDay(number int) Day { return Day(number - PuzzleNumber(0)) }

// PuzzleResult is whether a player has solved a puzzle. Its number is stored.
type PuzzleResult uint8

// The results.
const (
	Unsolved PuzzleResult = iota // a try is left, or under way
	Solved
	Failed
)

// PuzzleMark is one player's tries at one puzzle, and their result.
type PuzzleMark struct {
	// Tries counts a try at its first move, so that no way of leaving it gives it back.
	Tries  int
	Result PuzzleResult
}

// PuzzleTally counts the members who tried a puzzle, and who solved it, while it was [Puzzles.InTime].
type PuzzleTally struct{ Tried, Solved int }

// Puzzles is a player's record of puzzles.
type Puzzles struct {
	Solved int
	Streak Streak // of days whose puzzle was solved in time
	// Earlier is the streak without its last day, for when yesterday's puzzle is solved after today's.
	Earlier Streak
	// Opened holds the last even day and the last odd day whose puzzle the player opened on that day.
	Opened [2]Day
	// Marks has a byte for each puzzle, and starts again from the front after [keptPuzzles].
	// From the top, a byte holds four bits that count those rounds, two of result and two of tries.
	Marks []byte
}

func markPlace(number int) (index int, round byte) {
	return (number - 1) % keptPuzzles, byte((number-1)/keptPuzzles) << 4
}

func unpackMark(packed byte) PuzzleMark {
	return PuzzleMark{Tries: int(packed & 3), Result: PuzzleResult(packed >> 2 & 3)}
}

// Mark returns the player's mark for a puzzle, or the zero mark if they have not tried it.
func (p *Puzzles) Mark(number int) PuzzleMark {
	if index, round := markPlace(number); number > 0 && index < len(p.Marks) && p.Marks[index]&0xF0 == round {
		return unpackMark(p.Marks[index])
	}
	return PuzzleMark{}
}

// SetMark replaces the player's mark for a puzzle.
func (p *Puzzles) SetMark(number int, mark PuzzleMark) {
	index, round := markPlace(number)
	p.Marks = append(p.Marks, make([]byte, max(0, index+1-len(p.Marks)))...)
	p.Marks[index] = round | byte(mark.Result)<<2 | byte(mark.Tries)
}

// Tried lists the puzzles that the player has tried, by number.
func (p *Puzzles) Tried() iter.Seq2[int, PuzzleMark] {
	return func(yield func(int, PuzzleMark) bool) {
		for index, packed := range p.Marks {
			if mark := unpackMark(packed); mark.Tries > 0 && !yield(int(packed>>4)*keptPuzzles+index+1, mark) {
				return
			}
		}
	}
}

// Another picks a puzzle before today's that the player can still solve: the nearest before the one
// that they come from, or else the newest. It reports false if there is none.
func (p *Puzzles) Another(from, today int) (number int, found bool) {
	number = min(from, today)
	for range today - 1 {
		if number--; number < 1 {
			number = today - 1
		}
		if p.Mark(number).Result == Unsolved {
			return number, true
		}
	}
	return 0, false
}

// OpenedOn reports whether the player opened the puzzle of today or yesterday on its own day.
func (p *Puzzles) OpenedOn(day Day) bool { return p.Opened[day&1] == day }

// InTime reports whether a day's puzzle counts for the streak and the tally: it is today's, or it is
// yesterday's and the player opened it before midnight.
func (p *Puzzles) InTime(day, today Day) bool {
	return day == today || day == today-1 && p.OpenedOn(day)
}

// record updates the marks and the streak after a change to an unfinished try.
func (p *Puzzles) record(today Day, before, after *Match) {
	if after.Day() == today {
		p.Opened[today&1] = today
	}
	if after.Game.Moves == 0 {
		return
	}
	number := PuzzleNumber(after.Day())
	mark := p.Mark(number)
	if before.Game.Moves == 0 {
		mark.Tries = min(mark.Tries+1, PuzzleTries)
	}
	switch {
	case after.MadeTarget():
		mark.Result = Solved
		p.Solved++
		if p.InTime(after.Day(), today) {
			p.extendStreak(after.Day())
		}
	case after.Finished() && mark.Tries == PuzzleTries:
		mark.Result = Failed
	}
	p.SetMark(number, mark)
}

func (p *Puzzles) extendStreak(day Day) {
	last := max(day, p.Streak.Last)
	if day < last {
		p.Streak = p.Earlier
		p.Streak.Extend(day)
	}
	p.Earlier = p.Streak
	p.Streak.Extend(last)
}

// TallyOf is what a change of a game adds to its server's tally for the game's day. Ask before the change is recorded.
func (p *Puzzles) TallyOf(today Day, before, after *Match) (tally PuzzleTally) {
	if after.Mode != ModePuzzle || !p.InTime(after.Day(), today) || !after.Scope.IsServer() || after.Game.Moves == before.Game.Moves {
		return tally
	}
	if p.Mark(PuzzleNumber(after.Day())).Tries == 0 {
		tally.Tried = 1
	}
	if after.MadeTarget() {
		tally.Solved = 1
	}
	return tally
}

// KeptDays lists the days, newest first, whose standings and tally may exist at a moment in any time zone.
func KeptDays(now time.Time) (days []Day) {
	for day := DayOf(now) + 1; !day.Leaderboard().Expired(now); day-- {
		days = append(days, day)
	}
	return days
}
