package render

import (
	"bytes"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render/art"
)

// Stats sums up a player: their proudest feat as the title, then the others, their records and a chart.
func (p *Printer) Stats(stats *report.Stats, name string) (*Message, error) {
	heading := p.say("stats.in_server")
	if !stats.Scope.IsServer() {
		heading = p.say("stats.outside")
	}
	embed := &discordgo.MessageEmbed{Author: p.author(name, heading), Description: p.say("stats.none")}
	if feats := p.feats(stats); len(feats) > 0 {
		embed.Title, embed.Description = feats[0], strings.Join(feats[1:], "\n")
	}
	if bests := p.bestLines(stats); len(bests) > 0 {
		embed.Fields = append(embed.Fields, field(p.say("stats.bests"), strings.Join(bests, "\n")))
	}
	message := card(embed)
	if err := p.addScoresChart(message, stats.Recent); err != nil {
		return nil, err
	}
	return message, p.addTopTile(message, stats.Player.Top)
}

// feats has a line for each figure that is not zero, the proudest first.
func (p *Printer) feats(stats *report.Stats) (lines []string) {
	figure := func(key Key, n int) string {
		if n == 0 {
			return ""
		}
		return p.count(key, n, nil)
	}
	add := func(emoji string, figures ...string) {
		if figures = slices.DeleteFunc(figures, func(figure string) bool { return figure == "" }); len(figures) > 0 {
			lines = append(lines, emoji+" "+strings.Join(figures, dot))
		}
	}
	player, duels := &stats.Player, stats.Duels
	add("👑", figure("stats.titles_won", stats.Titles))
	if player.Top != engine.Empty && player.Top != engine.WinningTile {
		add("💎", p.fill("stats.top_tile", places{"Tile": tileValue(player.Top)}))
	}
	add("⭐", figure("stats.made_2048", player.Wins))
	add("🔥", figure("stats.daily_streak", player.Streak.Current(stats.Today)))
	add("🧩", figure("stats.solved", player.Puzzles.Solved), figure("stats.puzzle_streak", player.Puzzles.Streak.Current(stats.Today)))
	add("⚔️", figure("stats.duels_played", duels.Wins+duels.Losses+duels.Draws), figure("stats.won", duels.Wins), figure("stats.drawn", duels.Draws))
	add("🏃", figure("stats.relay_turns", stats.Relay.Turns), figure("stats.won", stats.Relay.Wins))
	add("🎮", figure("stats.ranked_games", player.Played))
	add("🎓", figure("stats.recent_practice", stats.Practice))
	return lines
}

func (p *Printer) bestLines(stats *report.Stats) (lines []string) {
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		best := stats.Player.Best(match.Leaderboard{Size: size})
		if best.Score == 0 {
			continue
		}
		line := p.bestLine(best)
		if rank := stats.Ranks[size]; rank > 0 {
			line = rankLabel(match.Entry{Rank: rank}) + line
		}
		lines = append(lines, line)
	}
	return lines
}

// addScoresChart adds a chart of the games' ranked scores, if there are two to compare.
func (p *Printer) addScoresChart(message *Message, recent []match.Match) error {
	var scores []int
	var figures []string
	for _, m := range recent {
		if m.CountedActions > 0 {
			scores, figures = append(scores, m.Counted.Score), append(figures, p.number(m.Counted.Score))
		}
	}
	if len(scores) < 2 {
		return nil
	}
	chart, err := art.ScoresChart(scores)
	caption := Key(recent[0].Mode.Policy().Chart)
	message.Embeds[0].Footer = footer(p.count(caption, len(scores), places{"Size": dimensions(recent[0].Size())}))
	withDescribedPicture(message, "scores.png", "image/png", p.fill("alt.scores", places{"Scores": strings.Join(figures, "; ")}), chart)
	return err
}

// addTopTile shows the player's biggest tile in the card's corner, and gives the card its colour.
func (p *Printer) addTopTile(message *Message, top engine.Tile) error {
	if top == engine.Empty {
		return nil
	}
	picture, err := art.TilePNG(top, false)
	described := describedPicture{bytes.NewReader(picture), p.fill("stats.top_tile", places{"Tile": tileValue(top)})}
	message.Files = append(message.Files, &discordgo.File{Name: "tile.png", ContentType: "image/png", Reader: described})
	message.Embeds[0].Thumbnail, message.Embeds[0].Color = &discordgo.MessageEmbedThumbnail{URL: "attachment://tile.png"}, accent(top)
	return err
}
