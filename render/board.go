package render

import (
	"strconv"
	"strings"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
)

const (
	// momentMoves is for how many moves the card celebrates a winning tile.
	momentMoves = 10
	// closingSoon is how long before its close a contest's card warns of it.
	closingSoon = 30 * time.Minute
)

// Board is a game's message.
func (p *Printer) Board(o *report.Outcome, tiles Tiles) *Message {
	switch o.Match.Mode {
	case match.ModePuzzle:
		return p.puzzleBoard(o, tiles)
	case match.ModeRelay:
		return p.turnBoard(o, tiles)
	}
	grid := p.gameGrid(o, tiles)
	if o.Theme == match.Spoken {
		grid = p.spokenEvent(o) + "\n" + grid
	}
	if o.Match.Finished() {
		return p.gameOver(o, grid)
	}
	message := p.withPad(o, grid, p.scoreLine(o)+"\n"+p.note(o), p.actionButtons(o))
	if celebrates(&o.Match) || holdsRecord(o) {
		message.Embeds[0].Color = accent(engine.WinningTile)
	}
	return message
}

// celebrates reports whether one of the last few moves made 2048, or a larger tile for the first time.
func celebrates(m *match.Match) bool {
	return m.Game.Board.Top() >= engine.WinningTile && m.TopAt > 0 && m.Game.Moves < m.TopAt+momentMoves
}

// holdsRecord reports whether a game under way is the best that its server has seen at its size.
func holdsRecord(o *report.Outcome) bool { return o.Chase.Leads && o.Match.Mode == match.ModeSolo }

// contestNames stand in place of the player's name on a contest's board, which nobody else sees.
var contestNames = map[match.Mode]Key{match.ModeDaily: "board.daily", match.ModeDuel: "board.duel", match.ModeEvent: "board.event"}

// scoreLine is whose game it is, its score and its moves. To fit a phone it gives up the last
// move's points, and then the end of the name.
func (p *Printer) scoreLine(o *report.Outcome) string {
	whose := p.plainName(o.Name)
	if name, isContest := contestNames[o.Match.Mode]; isContest {
		whose = p.say(name)
	}
	moves := dot + p.movesMade(&o.Match)
	figures := dot + p.scoreFigure(o) + moves
	room := lineWidth + textWidth(bold("")) // the stars are not drawn
	if textWidth(whose)+textWidth(figures) > room {
		figures = dot + bold(p.number(o.Match.Game.Score)) + moves
		whose = clip(whose, room-textWidth(figures))
	}
	// The mark keeps a name such as "1. Ada" from beginning a list, and an Arabic one from turning the line round.
	return leftToRightMark + p.escapedName(whose) + figures
}

var questions = map[report.Effect]Key{
	report.AsksNew:  "board.ask_new",
	report.AsksUndo: "board.ask_undo",
	report.AsksHint: "board.ask_hint",
}

// note is the one thing worth knowing now: news of the last input if there is any, and else how the game stands.
func (p *Printer) note(o *report.Outcome) string {
	m := &o.Match
	switch rules := Key(m.Mode.Policy().Rules); {
	case o.Effect.Asks():
		return p.say(questions[o.Effect])
	case o.Effect == report.Forwarded && o.Moved == 0:
		return "⏩ " + p.forwardStop(m.Game.Board)
	case o.Effect == report.Moved && o.Moved == 0:
		return p.say("board.nothing_moves")
	case o.Effect == report.NothingToUndo:
		return p.say("board.nothing_to_undo")
	case o.Blocked && o.Moved == 0:
		return p.say("board.blocked")
	case o.Effect == report.Resumed && o.PastWeek:
		return p.say("board.last_week")
	case o.Effect == report.Resumed && (m.Status == match.Ranked || m.Status == match.Practice):
		return p.say("board.resumed")
	case celebrates(m):
		return p.fill("board.made", places{"Tile": tileValue(m.Game.Board.Top())})
	case o.Effect == report.Typed && o.Moved < o.Tried && (o.Moved == 0 || !holdsRecord(o)):
		return p.fill("board.typed", places{"Moved": p.number(o.Moved), "Tried": p.number(o.Tried)})
	case o.Effect == report.Forwarded && !holdsRecord(o):
		return "⏩ " + p.count("forward.played", o.Moved, nil)
	case m.Status != match.Ranked:
		return p.unranked(o)
	case o.FirstOfMode && rules != "":
		return p.say(rules)
	case m.Game.Moves == 0 && m.Mode.Policy().Contest:
		return escape(clip(p.gameTitle(m, o.EventName), lineWidth))
	default:
		return p.target(o)
	}
}

// target is what a ranked game is being played for.
func (p *Printer) target(o *report.Outcome) string {
	m, rival := &o.Match, o.Chase.Next
	switch contest := m.Mode.Policy().Contest; {
	case contest && (o.Chase == match.Chase{} || m.Deadline.Sub(m.Changed()) < closingSoon):
		return p.fill("board.closes", when(m.Deadline))
	case holdsRecord(o):
		return p.fill("board.server_record", places{"Points": p.number(m.Game.Score - o.Chase.RunnerUp)})
	case o.Chase.Leads:
		return p.fill("board.leading", places{"Points": p.number(m.Game.Score - o.Chase.RunnerUp)})
	case rival.User != 0:
		return p.toPass(rival.Score-m.Game.Score+1, p.plainName(rival.Name))
	case m.Game.Score < o.Best:
		return p.fill("board.to_best", places{"Points": p.number(o.Best - m.Game.Score + 1)})
	default:
		return p.goal(m)
	}
}

// toPass says how many points it takes to pass a member, with as much of their name as fits.
func (p *Printer) toPass(points int, name string) string {
	const gap = "\x00"
	line := p.fill("board.to_pass", places{"Points": p.number(points), "Name": gap})
	return strings.Replace(line, gap, p.escapedName(clip(name, lineWidth-textWidth(line)+textWidth(gap))), 1)
}

func (p *Printer) goal(m *match.Match) string {
	goal, open := m.Game.Board.Goal()
	switch {
	case !open:
		return p.say("board.no_goal")
	case m.Won:
		return p.fill("board.next_goal", places{"Tile": tileValue(goal)})
	default:
		return p.fill("board.goal", places{"Tile": tileValue(goal)})
	}
}

// unranked says why a game's moves no longer count.
func (p *Printer) unranked(o *report.Outcome) string {
	m := &o.Match
	counted := places{"Score": p.number(m.Counted.Score)}
	switch {
	case o.EventEnd == match.Cancelled:
		return p.say("board.event_cancelled")
	case m.Status == match.Practice:
		return p.say("board.practice")
	case m.Status == match.Overtime && o.EventEnd == match.Early:
		return p.fill("board.ended_early", counted)
	case m.Status == match.Overtime && o.PastEvent: // it may be too old for its end to be known
		return p.fill("board.event_closed", counted)
	case m.Status == match.Overtime:
		return p.fill("board.overtime", counted)
	case m.Mode == match.ModeDuel:
		return p.say("board.called_off")
	case m.Mode == match.ModeSolo:
		return p.say("board.unranked")
	default:
		return p.say("board.struck_off")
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
	return p.fill(Key(m.Mode.Policy().Title), places{
		"Size": dimensions(m.Size()), "Day": p.date(m.Day()), "Number": strconv.Itoa(match.PuzzleNumber(m.Day())),
	})
}
