package render

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
)

// resultCard heads a game's result: whose it is, its score in large type, and its top tile and moves.
func (p *Printer) resultCard(o *report.Outcome, lines ...string) *discordgo.MessageEmbed {
	m := &o.Match
	top := m.Game.Board.Top()
	figures := []string{
		"## " + p.count("count.points", m.Game.Score, nil),
		p.fill("result.top_tile", places{"Tile": tileValue(top)}) + dot + p.count("count.moves", m.Game.Moves, nil),
	}
	return &discordgo.MessageEmbed{
		Author:      p.author(o.Name, p.gameTitle(m, o.EventName)+p.statusLabel(m.Status)),
		Description: strings.Join(append(figures, lines...), "\n"),
		Color:       accent(top),
	}
}

// gameOver is a finished game's message. The result takes the place of the pad.
func (p *Printer) gameOver(o *report.Outcome, grid string) *Message {
	embed := p.resultCard(o, p.verdict(o)...)
	embed.Title = p.say("result.over")
	message := card(embed, p.afterGameButtons(o)...)
	message.Content = grid
	return PrivateIf(o.View.Private, message)
}

// verdict lists what a finished game came to, and why it ended if the board does not show that.
func (p *Printer) verdict(o *report.Outcome) (lines []string) {
	m := &o.Match
	switch {
	case m.Abandoned:
		lines = append(lines, p.say("result.abandoned"))
	case m.Capped() && m.Cap < match.MaxEventMoves:
		lines = append(lines, p.say("result.capped"))
	case m.Capped(), m.Game.Actions >= engine.MaxActions:
		lines = append(lines, p.say("result.too_long"))
	}
	if m.Won {
		lines = append(lines, p.fill("board.made", places{"Tile": tileValue(max(m.Game.Board.Top(), engine.WinningTile))}))
	}
	if m.Status == match.Overtime || o.EventEnd == match.Cancelled {
		lines = append(lines, p.unranked(o))
	}
	switch rank := p.rankPlaces(o.Rank, o.Players); {
	case o.Record && o.Rank == 1 && o.Players > 1:
		lines = append(lines, p.say("result.server_record"))
	case o.Record && o.Rank > 1:
		lines = append(lines, p.say("result.personal_best")+dot+p.rankAmong(o.Rank, o.Players))
	case o.Record:
		lines = append(lines, p.say("result.personal_best"))
	case o.Rank > 0 && m.Mode.Policy().Contest:
		lines = append(lines, p.fill("board.contest_rank", rank))
	case o.Best > m.Game.Score && m.Mode == match.ModeSolo:
		lines = append(lines, p.fill("result.best", places{"Score": p.number(o.Best)}))
	}
	if o.League.Rank > 0 {
		lines = append(lines, p.fill("league.place", p.rankPlaces(o.League.Rank, o.League.Players)))
	}
	return lines
}

// Share is the public card of a solo game, a daily game or an event's game.
func (p *Printer) Share(share *report.Share, tiles Tiles) *Message {
	m := &share.Match
	control, verb := Control{}, VerbPlay
	switch {
	case m.Mode == match.ModeDaily:
		control, verb = Control{Server: m.Scope.Server}, VerbDaily
	case m.Mode == match.ModeEvent && share.Open:
		control, verb = Control{Server: m.Scope.Server, Game: m.ID}, VerbEvent
	}
	message := card(p.resultCard(&share.Outcome, p.boast(share)), row(styled(discordgo.PrimaryButton, control.button(verb, p.say("button.play")))))
	message.Content = p.grid(tiles, m.Game.Board, noCell, match.Tiles)
	return message
}

// boast is the best thing that is true of a game.
func (p *Printer) boast(share *report.Share) string {
	m, rank := &share.Match, p.rankPlaces(share.Rank, share.Players)
	// A solo game has a place only if it is the player's best, and any other only with the score that counted.
	placed := share.Rank > 0 && share.Players > 1 && m.Game.Score == m.Counted.Score && (share.Record || m.Mode != match.ModeSolo)
	switch first := placed && share.Rank == 1; {
	case holdsRecord(&share.Outcome), first && m.Mode == match.ModeSolo:
		return p.say("result.server_record")
	case first && share.Open:
		return p.fill("boast.leading", rank)
	case first:
		return p.fill("boast.first", rank)
	case m.Game.Board.Top() >= engine.WinningTile && m.Mode == match.ModeSolo:
		return p.fill("boast.made", places{"Tile": tileValue(m.Game.Board.Top())})
	case placed && 2*share.Rank <= share.Players+1:
		return p.fill("boast.rank", rank)
	case share.Record:
		return p.say("result.personal_best")
	case share.Streak > 1:
		return p.count("boast.streak", share.Streak, nil)
	default:
		return p.say("boast.beat_it")
	}
}
