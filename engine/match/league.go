package match

import (
	"cmp"
	"slices"
)

// LeagueDailies is how many of a player's dailies count in a week, so that two missed days cost nothing.
const LeagueDailies = 5

// League is the leaderboard of the league in the day's week.
func (d Day) League() Leaderboard {
	return Leaderboard{Span: OneLeague, Size: DailySize, From: d.Monday()}
}

// Dailies lists the daily leaderboards of the day's week.
func (d Day) Dailies() []Leaderboard {
	leaderboards := make([]Leaderboard, 7)
	for i := range leaderboards {
		leaderboards[i] = (d.Monday() + Day(i)).Leaderboard()
	}
	return leaderboards
}

// SumLeague takes the entries of a week's daily leaderboards, and returns one unranked entry for each
// player: the sum of their best dailies.
func SumLeague(dailies []Entry) (league []Entry) {
	slices.SortFunc(dailies, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.User, b.User), cmp.Compare(b.Score, a.Score)) })
	for i, daily := range dailies {
		if i == 0 || daily.User != dailies[i-1].User {
			league = append(league, Entry{User: daily.User, Name: daily.Name})
		}
		if sum := &league[len(league)-1]; sum.Dailies < LeagueDailies {
			sum.Score += daily.Score
			sum.Top = max(sum.Top, daily.Top)
			sum.Dailies++
		}
	}
	return league
}
