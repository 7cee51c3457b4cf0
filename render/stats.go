package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render/art"
)

// Stats sums up a player, with a chart if they have finished any games.
func Stats(stats *match.Stats, name string) (*Message, error) {
	player, duels, top := &stats.Player, stats.Duels, "none yet"
	if player.Top != engine.Empty {
		top = strconv.Itoa(player.Top.Value())
	}
	heading := "Stats in this server"
	if !stats.Scope.IsServer() {
		heading = "Stats outside servers"
	}
	embed := &discordgo.MessageEmbed{
		Author:      author(name, heading),
		Description: "These count ranked play, solo and in contests. Duels are counted apart.",
		Fields: []*discordgo.MessageEmbedField{
			inline("Games", number(player.Played)),
			inline("Wins", number(player.Wins)),
			inline("Top tile", top),
			inline("Daily streak", counted(player.Streak.Current(cmp.Or(stats.Today, match.DayOf(stats.At))), "day")),
			inline("Titles", number(stats.Titles)),
			field("Duels", fmt.Sprintf("%d won, %d lost, %d drawn", duels.Wins, duels.Losses, duels.Draws)),
			field("Bests", bestLines(stats)),
		},
	}
	if line := practiceLine(stats.Recent); line != "" {
		embed.Fields = append(embed.Fields, field("Practice", line))
	}
	return withScoresChart(card(embed), stats.Recent)
}

// practiceLine owns up to the play that the rest of the card leaves out.
func practiceLine(recent []match.Match) string {
	games, highest := 0, 0
	for _, m := range recent {
		if m.Status != match.Ranked {
			games, highest = games+1, max(highest, m.Game.Score)
		}
	}
	if games == 0 {
		return ""
	}
	return fmt.Sprintf("%s went on unranked, up to %s. Only the ranked part counts here.", counted(games, "recent game"), number(highest))
}

func withScoresChart(message *Message, recent []match.Match) (*Message, error) {
	var scores []int
	for _, m := range recent {
		if m.CountedActions > 0 {
			scores = append(scores, m.Counted.Score)
		}
	}
	if len(scores) == 0 {
		return message, nil
	}
	chart, err := art.ScoresChart(scores)
	if err != nil {
		return nil, err
	}
	kind := dimensions(recent[0].Size())
	if recent[0].Mode.Policy().Ranking == match.DailyStandings {
		kind = "daily"
	}
	message.Embeds[0].Footer = footer("Ranked scores of " + counted(len(scores), "recent "+kind+" game") + ", the latest " + number(scores[len(scores)-1]))
	figures := make([]string, len(scores))
	for i, score := range scores {
		figures[i] = number(score)
	}
	return withDescribedPicture(message, "scores.png", "image/png", "A bar chart of ranked scores, oldest first: "+strings.Join(figures, "; ")+".", chart), nil
}

func bestLines(stats *match.Stats) string {
	var lines []string
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		best := stats.Player.Best(match.Table{Size: size})
		if best.Score == 0 {
			continue
		}
		line := dimensions(size) + " · " + scoreAndTile(best.Result)
		if rank := stats.Ranks[size]; rank > 0 {
			line += " · rank #" + number(rank)
		}
		lines = append(lines, line)
	}
	switch {
	case len(lines) > 0:
		return strings.Join(lines, "\n")
	case stats.Player.Played > 0:
		return "None on the solo leaderboards"
	default:
		return "No ranked score yet"
	}
}
