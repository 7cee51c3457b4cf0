package match

// Streak is a run of days on which something was done, such as playing the daily game.
type Streak struct {
	Last   Day
	Length int
}

// Current is the streak's length on a day. It lives until a whole day is missed.
func (s Streak) Current(today Day) int {
	if s.Last < today-1 {
		return 0
	}
	return s.Length
}

// On is the streak's length on one of its days, or 0 for any other day.
func (s Streak) On(day Day) int {
	if day > s.Last {
		return 0
	}
	return max(0, s.Length-int(s.Last-day))
}

// Extend adds a day, after which a streak with a gap starts again.
func (s *Streak) Extend(day Day) {
	if day > s.Last {
		*s = Streak{Last: day, Length: s.On(day-1) + 1}
	}
}
