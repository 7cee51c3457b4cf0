package render

import (
	"cmp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/report"
	"twenty48/render/art"
)

// Stats sums up a player, with a chart if they have finished any games.
func (p *Printer) Stats(stats *report.Stats, name string) (*Message, error) {
	player, duels, top := &stats.Player, stats.Duels, p.say("stats.no_tile")
	if player.Top != engine.Empty {
		top = tileValue(player.Top)
	}
	heading := p.say("stats.in_server")
	if !stats.Scope.IsServer() {
		heading = p.say("stats.outside")
	}
	embed := &discordgo.MessageEmbed{
		Author:      p.author(name, heading),
		Description: p.say("stats.intro"),
		Fields: []*discordgo.MessageEmbedField{
			inline(p.say("stats.games"), p.number(player.Played)),
			inline(p.say("stats.wins"), p.number(player.Wins)),
			inline(p.say("label.top_tile"), top),
			inline(p.say("stats.streak"), p.count("count.days", player.Streak.Current(cmp.Or(stats.Today, match.DayOf(stats.At))), nil)),
			inline(p.say("stats.titles"), p.number(stats.Titles)),
			field(p.say("stats.duels"), p.fill("stats.duel_record", places{"Won": p.number(duels.Wins), "Lost": p.number(duels.Losses), "Drawn": p.number(duels.Draws)})),
			field(p.say("stats.bests"), p.bestLines(stats)),
		},
	}
	if puzzles := &player.Puzzles; puzzles.Solved > 0 {
		streak := p.count("count.days", puzzles.Streak.Current(cmp.Or(stats.Today, match.DayOf(stats.At))), nil)
		embed.Fields = append(embed.Fields, field(p.say("stats.puzzles"), p.fill("stats.puzzle_record", places{"Solved": p.number(puzzles.Solved), "Streak": streak})))
	}
	if state := stats.Relay; state != (relay.Record{}) {
		embed.Fields = append(embed.Fields, field(p.say("title.relay"), p.fill("stats.relay_record", places{"Turns": p.number(state.Turns), "Won": p.number(state.Wins)})))
	}
	if line := p.practiceLine(stats.Recent); line != "" {
		embed.Fields = append(embed.Fields, field(p.say("stats.practice"), line))
	}
	return p.withScoresChart(card(embed), stats.Recent)
}

// practiceLine counts the unranked games, which the rest of the card leaves out.
func (p *Printer) practiceLine(recent []match.Match) string {
	games, highest := 0, 0
	for _, m := range recent {
		if m.Status != match.Ranked {
			games, highest = games+1, max(highest, m.Game.Score)
		}
	}
	if games == 0 {
		return ""
	}
	return p.count("stats.practice_games", games, places{"Score": p.number(highest)})
}

func (p *Printer) withScoresChart(message *Message, recent []match.Match) (*Message, error) {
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
	caption := Key(recent[0].Mode.Policy().Chart)
	message.Embeds[0].Footer = footer(p.count(caption, len(scores), places{"Size": dimensions(recent[0].Size()), "Score": p.number(scores[len(scores)-1])}))
	figures := make([]string, len(scores))
	for i, score := range scores {
		figures[i] = p.number(score)
	}
	return withDescribedPicture(message, "scores.png", "image/png", p.fill("alt.scores", places{"Scores": strings.Join(figures, "; ")}), chart), nil
}

func (p *Printer) bestLines(stats *report.Stats) string {
	var lines []string
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		best := stats.Player.Best(match.Leaderboard{Size: size})
		if best.Score == 0 {
			continue
		}
		line := dimensions(size) + dot + p.scoreAndTile(best.Result)
		if rank := stats.Ranks[size]; rank > 0 {
			line += dot + p.fill("stats.rank", places{"Rank": p.number(rank)})
		}
		lines = append(lines, line)
	}
	switch {
	case len(lines) > 0:
		return strings.Join(lines, "\n")
	case stats.Player.Played > 0:
		return p.say("stats.no_solo_best")
	default:
		return p.say("stats.no_best")
	}
}
