package render

import (
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
)

// Board is a game's message. The content is the grid alone, since clients draw emojis large only
// when nothing else is there.
func (p *Printer) Board(o *report.Outcome, tiles Tiles) *Message {
	switch o.Match.Mode {
	case match.ModePuzzle:
		return p.puzzleBoard(o, tiles)
	case match.ModeRelay:
		return p.turnBoard(o, tiles)
	}
	game, fresh := &o.Match.Game, noCell
	if game.Moves > 0 {
		fresh = game.Last.Spawn
	}
	message := card(p.boardCard(o), p.boardControls(o)...)
	message.Content = p.grid(tiles, game.Board, fresh, o.Theme)
	if o.Theme == match.Spoken {
		message.Content = p.spokenEvent(o) + "\n" + message.Content
	}
	return PrivateIf(o.View.Private, message)
}

// Ended tells the result of a game whose message has gone on to another.
func (p *Printer) Ended(o *report.Outcome) *Message {
	message := card(p.Board(o, nil).Embeds[0])
	message.Content = p.say("board.ended")
	return Private(message)
}

// boardCard is kept short, so the arrows stay near the grid. While the game runs it always has two
// lines, so the arrows do not shift under the player's finger.
func (p *Printer) boardCard(o *report.Outcome) *discordgo.MessageEmbed {
	game := &o.Match.Game
	var description string
	if question, asks := questions[o.Effect]; asks {
		description = p.say(question)
	} else {
		description = p.event(o) + "\n" + p.state(o) + p.standing(o) + p.contestEnding(o)
	}
	return &discordgo.MessageEmbed{
		Author:      p.author(o.Name, p.gameTitle(&o.Match, o.EventName)+p.statusLabel(o.Match.Status)),
		Description: description,
		Color:       accent(game.Board.Top()),
		Fields: []*discordgo.MessageEmbedField{
			inline(p.say("label.score"), p.number(game.Score)), inline(p.say("label.best"), p.number(o.Best)), inline(p.say("label.moves"), p.number(game.Moves)),
		},
	}
}

var questions = map[report.Effect]Key{
	report.AsksNew:  "board.ask_new",
	report.AsksUndo: "board.ask_undo",
	report.AsksHint: "board.ask_hint",
}

var statusLabels = map[match.Status]Key{
	match.Practice: "title.practice",
	match.Overtime: "title.overtime",
	match.Delisted: "title.unranked",
}

func (p *Printer) statusLabel(status match.Status) string {
	if status == match.Ranked {
		return ""
	}
	return dot + p.say(statusLabels[status])
}

func (p *Printer) title(m *match.Match) string {
	key, values := Key(m.Mode.Policy().Title), places{"Size": dimensions(m.Size()), "Number": strconv.Itoa(match.PuzzleNumber(m.Day()))}
	if strings.Contains(p.say(key), ".Day") { // every move draws a title, and few have a date
		values["Day"] = p.date(m.Day())
	}
	return p.fill(key, values)
}

// event is the line about the last input.
func (p *Printer) event(o *report.Outcome) string {
	game := &o.Match.Game
	switch {
	case o.Effect == report.Typed:
		return p.fill("board.typed", places{"Moved": p.number(o.Moved), "Tried": p.number(o.Tried)}) + p.lastOfMany(o)
	case o.Effect == report.Forwarded && o.Moved == 0:
		return "⏩ " + p.forwardStop(game.Board)
	case o.Effect == report.Forwarded:
		return "⏩ " + p.count("count.moves", o.Moved, nil) + p.lastOfMany(o)
	case o.Effect == report.Moved && o.Moved == 0:
		return p.say("board.nothing_moves")
	case o.Effect == report.Undone:
		return p.say("board.undone")
	case o.Effect == report.NothingToUndo:
		return p.say("board.nothing_to_undo")
	case o.Effect == report.Resumed:
		return p.say("board.resumed") + p.lastMove(game)
	case o.FirstOfMode && o.Match.Mode.Policy().Rules != "":
		return p.say(Key(o.Match.Mode.Policy().Rules))
	case game.Moves == 0:
		return p.say("board.begin")
	default:
		return p.arrowWord(game.Last.Direction) + p.gain(game.Last.Points)
	}
}

// forwardStop says why a fast-forward plays no move on a board.
func (p *Printer) forwardStop(board engine.Board) string {
	switch board.ForwardStop() {
	case engine.ForwardCrowded:
		return p.count("forward.crowded", engine.ForwardEmpties(board.Size()), nil)
	case engine.ForwardBigMerge:
		return p.say("forward.big_merge")
	default:
		return p.say("forward.corner")
	}
}

func (p *Printer) gain(points int) string {
	if points == 0 {
		return dot + p.say("board.no_points")
	}
	return dot + "**+" + p.number(points) + "**"
}

func (p *Printer) lastOfMany(o *report.Outcome) string {
	if o.Moved == 0 {
		return ""
	}
	return p.gain(o.Gained) + p.lastArrow(&o.Match.Game)
}

func (p *Printer) lastMove(game *engine.Game) string {
	if game.Moves == 0 {
		return ""
	}
	return p.lastArrow(game) + p.gain(game.Last.Points)
}

func (p *Printer) lastArrow(game *engine.Game) string {
	return dot + p.fill("board.last", places{"Arrow": Arrow(game.Last.Direction)})
}

// state is the line about the game as a whole.
func (p *Printer) state(o *report.Outcome) string {
	m := &o.Match
	switch {
	case m.Finished() && o.JustWon:
		return p.say("board.won_and_over")
	case m.Finished() && m.Won:
		return p.say("board.won") + dot + p.ending(m)
	case m.Finished():
		return p.ending(m)
	case o.JustWon:
		return p.say("board.just_won")
	case o.Blocked:
		return p.say("board.blocked")
	case p.closedContest(o) != "":
		return p.closedContest(o)
	case m.Status == match.Delisted && m.Mode == match.ModeDuel:
		return p.say("board.called_off")
	case m.Status == match.Delisted && m.Mode.Policy().Restart:
		return p.say("board.unranked")
	case m.Status == match.Delisted:
		return p.say("board.struck_off")
	case o.PastWeek:
		return p.say("board.last_week")
	case m.Status == match.Ranked && m.Cap > 0:
		return p.count("board.moves_left", m.Cap-m.Game.Moves, when(m.Deadline))
	case m.Status == match.Ranked && m.Mode.Policy().Contest:
		return p.fill("board.closes", when(m.Deadline))
	}
	switch goal, open := m.Game.Board.Goal(); {
	case o.Effect == report.Forwarded:
		return p.say("forward.explained")
	case !open:
		return p.say("board.no_goal")
	case m.Won:
		return p.fill("board.next_goal", places{"Tile": tileValue(goal)})
	default:
		return p.fill("board.goal", places{"Tile": tileValue(goal)})
	}
}

// standing is a finished game's line on the player's record and rank, or empty.
func (p *Printer) standing(o *report.Outcome) string {
	switch {
	case o.Record && o.Rank > 0:
		return "\n" + p.say("board.record") + dot + p.rankAmong(o.Rank, o.Players)
	case o.Record:
		return "\n" + p.say("board.record")
	case o.Rank == 0:
		return ""
	case o.Match.Mode.Policy().Contest:
		return "\n" + p.fill("board.contest_rank", p.rankPlaces(o.Rank, o.Players))
	default:
		return "\n" + p.fill("board.best_rank", p.rankPlaces(o.Rank, o.Players))
	}
}

func (p *Printer) ending(m *match.Match) string {
	switch {
	case m.Abandoned:
		return p.say("board.over_abandoned")
	case m.Capped():
		return p.count("board.over_capped", m.Cap, nil)
	case m.Game.Actions >= engine.MaxActions:
		return p.count("board.over_too_long", engine.MaxActions, nil)
	default:
		return p.say("board.over")
	}
}
