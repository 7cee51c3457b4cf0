package match

import (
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

// LeagueEntry sums the player's best dailies in the day's week.
func (p *Player) LeagueEntry(d Day) (sum Entry) {
	var scores []int
	for _, best := range p.Bests {
		if best.Leaderboard.Span == OneDay && best.Leaderboard.From.Monday() == d.Monday() {
			scores = append(scores, best.Score)
		}
	}
	slices.Sort(scores)
	for _, score := range scores[max(0, len(scores)-LeagueDailies):] {
		sum.Score += score
		sum.Dailies++
	}
	return sum
}
