package render

import (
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
		Author: author(name, heading),
		Fields: []*discordgo.MessageEmbedField{
			inline("Games", number(player.Played)),
			inline("Wins", number(player.Wins)),
			inline("Top tile", top),
			inline("Daily streak", counted(player.Streak.At(stats.At), "day")),
			field("Duels", fmt.Sprintf("%d won, %d lost, %d drawn", duels.Wins, duels.Losses, duels.Draws)),
			field("Bests", bestLines(stats)),
		},
	}
	games := player.RecentGames(stats.At)
	if len(games) == 0 {
		return card(embed), nil
	}
	scores, kind := make([]int, len(games)), dimensions(games[0].Size)
	for i, game := range games {
		scores[i] = game.Score
	}
	if games[0].Mode == match.Daily {
		kind = "daily"
	}
	chart, err := art.ScoresChart(scores)
	if err != nil {
		return nil, err
	}
	embed.Footer = footer("Scores of " + counted(len(scores), "recent "+kind+" game") + ", the latest " + number(scores[len(scores)-1]))
	return withPicture(card(embed), "scores.png", "image/png", chart), nil
}

func bestLines(stats *match.Stats) string {
	var lines []string
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		best := stats.Player.Best(match.AllTime.Table(size, stats.At))
		if best.Score == 0 {
			continue
		}
		line := dimensions(size) + " · " + scoreAndTile(best.Result)
		if rank := stats.Ranks[size]; rank > 0 {
			line += " · rank #" + number(rank)
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return "No ranked score yet"
	}
	return strings.Join(lines, "\n")
}
