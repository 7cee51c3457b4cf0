package render

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/puzzle"
	"twenty48/engine/report"
)

func (p *Printer) puzzleTitle(number int) string {
	return p.fill("title.puzzle", places{"Number": strconv.Itoa(number)})
}

func (p *Printer) puzzleTask(of puzzle.Puzzle) string {
	return p.count("puzzle.task", of.Moves, places{"Tile": tileValue(of.Goal)})
}

func solutionArrows(of puzzle.Puzzle) string {
	var line []string
	for _, direction := range of.Solution() {
		line = append(line, Arrow(direction))
	}
	return strings.Join(line, " ")
}

// trySquares has a square for each try: red if it failed, green if it succeeded, and white if it is left.
func trySquares(failed int, solved bool) string {
	squares := strings.Repeat("🟥", failed)
	if solved {
		squares, failed = squares+"🟩", failed+1
	}
	return squares + strings.Repeat("⬜", max(0, match.PuzzleTries-failed))
}

// failedTries leaves out a try that succeeded or is under way.
func failedTries(mark match.PuzzleMark, underWay bool) int {
	if mark.Result == match.Solved || underWay {
		return max(0, mark.Tries-1)
	}
	return mark.Tries
}

// puzzleBoard is [Printer.Board] for a try at a puzzle. Its card has two lines in every state.
func (p *Printer) puzzleBoard(o *report.Outcome, tiles Tiles) *Message {
	m, mark := &o.Match, o.Puzzle
	of, board := puzzle.Numbered(match.PuzzleNumber(m.Day())), m.Game.Board
	if mark.Result == match.Failed {
		board = of.Board // which the solution starts from
	}
	failed := failedTries(mark, !m.Finished() && m.Game.Moves > 0)
	tries := trySquares(failed, mark.Result == match.Solved)
	if o.Theme == match.Spoken {
		tries = p.fill("puzzle.spoken_tries", places{"Number": p.number(failed), "Tries": p.number(match.PuzzleTries)})
	}
	task, state := p.puzzleTask(of), p.puzzleState(o, of)
	message := card(&discordgo.MessageEmbed{
		Author:      p.author(o.Name, p.puzzleTitle(of.Number)),
		Description: "**" + task + "**\n" + state,
		Color:       accent(of.Goal),
		Fields: []*discordgo.MessageEmbedField{
			inline(p.say("puzzle.goal"), tileValue(of.Goal)), inline(p.say("puzzle.tries"), tries), inline(p.say("label.moves"), p.number(m.Game.Moves)),
		},
	}, p.boardControls(o)...)
	message.Content = p.grid(tiles, board, noCell, o.Theme)
	if o.Theme == match.Spoken {
		message.Content = p.spokenSummary(o, task, state) + "\n" + message.Content
	}
	return PrivateIf(o.View.Private, message)
}

func (p *Printer) puzzleState(o *report.Outcome, of puzzle.Puzzle) string {
	switch m := &o.Match; {
	case o.Puzzle.Result == match.Solved:
		return p.fill("puzzle.solved", places{"Number": p.number(o.Puzzle.Tries)})
	case o.Puzzle.Result == match.Failed && o.Theme == match.Spoken:
		var line []string
		for _, direction := range of.Solution() {
			line = append(line, p.say(directionNames[direction]))
		}
		return p.fill("puzzle.solution", places{"Moves": strings.Join(line, ", ")})
	case o.Puzzle.Result == match.Failed:
		return p.fill("puzzle.solution", places{"Moves": solutionArrows(of)})
	case m.Capped():
		return p.say("puzzle.out_of_moves")
	case m.Finished():
		return p.say("puzzle.try_ended")
	case o.Tried > 0 && o.Moved == 0:
		return p.say("puzzle.blocked")
	case m.Game.Moves == 0:
		return p.say("puzzle.rules")
	case o.Effect == report.Resumed:
		return p.say("board.resumed") + dot + p.count("count.moves_left", m.Cap-m.Game.Moves, nil)
	default:
		return p.movesLeft(m)
	}
}

// movesLeft is the last move of a capped game, and how many more it has.
func (p *Printer) movesLeft(m *match.Match) string {
	return p.arrowWord(m.Game.Last.Direction) + dot + p.count("count.moves_left", m.Cap-m.Game.Moves, nil)
}

// spokenSummary reads out what an input moved, and then a card's lines without their markdown.
func (p *Printer) spokenSummary(o *report.Outcome, lines ...string) string {
	var sentences []string
	if o.Moved > 0 {
		sentences = p.spokenTurn(&o.Match.Game)
	}
	for _, line := range lines {
		line = strings.TrimLeftFunc(strings.ReplaceAll(line, "**", ""), isOrnament)
		sentences = append(sentences, strings.ReplaceAll(line, dot, ", ")+".")
	}
	return strings.Join(sentences, " ")
}

func isOrnament(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func (p *Printer) puzzleButtons(o *report.Outcome, onBoard Control) []discordgo.Button {
	m := &o.Match
	control := Control{Server: m.Scope.Server, Owner: m.User, Number: match.PuzzleNumber(m.Day())}
	switch {
	case o.Puzzle.Result != match.Unsolved:
		return []discordgo.Button{
			styled(discordgo.SuccessButton, control.button(VerbSharePuzzle, p.say("button.share"))), control.button(VerbAnother, p.say("button.another")),
		}
	case m.Finished():
		return []discordgo.Button{styled(discordgo.PrimaryButton, onBoard.button(VerbRetry, p.say("button.try_again")))}
	default:
		return []discordgo.Button{onBoard.button(VerbRetry, p.say("button.restart"))}
	}
}

// PuzzleShare is the public card of a puzzle that is solved or failed. It gives no move away.
func (p *Printer) PuzzleShare(result *report.Puzzle, tiles Tiles) *Message {
	of, solved := puzzle.Numbered(result.Number), result.Result == match.Solved
	verdict := p.say("puzzle.not_solved")
	if solved {
		verdict = p.fill("puzzle.solved_on", places{"Number": p.number(result.Tries)})
	}
	if solved && result.Streak > 1 {
		verdict += dot + "🔥 " + p.count("count.days", result.Streak, nil)
	}
	message := card(&discordgo.MessageEmbed{
		Author:      p.author(result.Name, p.puzzleTitle(of.Number)),
		Title:       "🧩 " + p.puzzleTask(of),
		Description: "## " + trySquares(failedTries(result.PuzzleMark, false), solved) + "\n" + verdict,
		Color:       accent(of.Goal),
	}, row(styled(discordgo.PrimaryButton, Control{Number: of.Number}.button(VerbPuzzle, p.say("button.solve")))))
	message.Content = p.grid(tiles, of.Board, noCell, match.Tiles)
	return message
}

// A custom id of the solution holds the puzzle's number, and the step as one more digit.
const stepsPerPuzzle = 10

// SolutionStep reads which puzzle a control of [VerbSolution] is about, and how many moves to show.
func (c Control) SolutionStep() (number, step int) {
	return c.Number / stepsPerPuzzle, c.Number % stepsPerPuzzle
}

func solutionButton(player match.PlayerID, number, step int, label string) discordgo.Button {
	return Control{Server: player.Scope.Server, Owner: player.User, Number: number*stepsPerPuzzle + step}.button(VerbSolution, label)
}

// PuzzleSolution shows a puzzle after some moves of its solution.
func (p *Printer) PuzzleSolution(player match.PlayerID, result *report.Puzzle, step int, tiles Tiles) *Message {
	return nil
}

var noPuzzleReasons = [...]Key{report.NotOutYet: "puzzle.not_out", report.NoneLeft: "puzzle.all_played", report.Forgotten: "puzzle.forgotten"}

// NoPuzzle says why there is no puzzle to open, and when the next comes.
func (p *Printer) NoPuzzle(none report.NoPuzzle) Notice {
	return Notice(p.fill(noPuzzleReasons[none.Why], places{"Number": strconv.Itoa(none.Today)}) + "\n" + p.fill("puzzle.next", when(none.Next)))
}

// puzzleField tells in a day's post how its puzzle went.
func (p *Printer) puzzleField(day match.Day, tally match.PuzzleTally) *discordgo.MessageEmbedField {
	of := puzzle.Numbered(match.PuzzleNumber(day))
	return field("🧩 "+p.puzzleTask(of), textGrid(of.Board, noCell)+"\n"+
		p.puzzleTitle(of.Number)+dot+p.fill("puzzle.tally", places{"Solved": p.number(tally.Solved), "Tried": p.number(tally.Tried)})+"\n"+
		p.fill("puzzle.solution", places{"Moves": "||" + solutionArrows(of) + "||"}))
}
