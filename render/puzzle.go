package render

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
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

// solutionLine writes moves as arrows, or as words in the spoken theme.
func (p *Printer) solutionLine(moves []engine.Direction, theme match.Theme) string {
	words, gap := make([]string, len(moves)), " "
	for i, direction := range moves {
		if words[i] = Arrow(direction); theme == match.Spoken {
			words[i], gap = p.say(directionNames[direction]), ", "
		}
	}
	return strings.Join(words, gap)
}

// puzzleBoard is [Printer.Board] for a try at a puzzle. Its card has two lines until the puzzle is solved or failed.
func (p *Printer) puzzleBoard(o *report.Outcome, tiles Tiles) *Message {
	m, mark := &o.Match, o.Progress.PuzzleMark
	of := puzzle.Numbered(match.PuzzleNumber(m.Day()))
	failed := failedTries(mark, !m.Finished() && m.Game.Moves > 0)
	goal := bold(p.fill("puzzle.make", places{"Tile": tileValue(of.Goal)}))
	grid, note := p.gameGrid(o, tiles), p.puzzleNote(o, of, failed)
	if o.Theme == match.Spoken {
		grid = p.spokenSummary(o, append([]string{p.puzzleTask(of)}, strings.Split(note, "\n")...)...) + "\n" + grid
	} else {
		goal += " " + trySquares(failed, mark.Result == match.Solved)
	}
	message := p.boardMessage(o, grid, goal, note, p.puzzleButtons(o, boardControl(o))...)
	if mark.Result == match.Failed { // one row of three would not fit a phone
		step := solutionButton(m.PlayerID, of.Number, 0, p.say("button.step_through"))
		message.Components = slices.Insert(message.Components, len(message.Components)-1, row(styled(discordgo.PrimaryButton, step)))
	}
	return message
}

func (p *Printer) puzzleNote(o *report.Outcome, of puzzle.Puzzle, failed int) string {
	title := p.puzzleTitle(of.Number) + dot
	switch m := &o.Match; {
	case o.Progress.Result == match.Solved:
		return "🎉 " + bold(p.solvedOn(&o.Progress)) + "\n" + p.puzzleFooting(&o.Progress)
	case o.Progress.Result == match.Failed:
		solution := p.fill("puzzle.solution", places{"Moves": p.solutionLine(of.Solution(), o.Theme)})
		return p.say("puzzle.out_of_tries") + "\n" + solution + "\n" + p.puzzleFooting(&o.Progress)
	case o.Effect.Asks():
		return p.say("puzzle.ask_give_up")
	case m.Capped():
		return p.say("puzzle.no_moves_left")
	case m.Finished():
		return p.say("puzzle.try_ended")
	case o.Tried > 0 && o.Moved == 0:
		return p.say("puzzle.blocked")
	case failed == 0:
		return title + p.say("puzzle.no_new_tiles")
	default:
		return title + p.fill("puzzle.try", places{"Number": p.number(failed + 1), "Tries": p.number(match.PuzzleTries)})
	}
}

// solvedOn says which try solved a puzzle, and the streak that it made.
func (p *Printer) solvedOn(result *report.Puzzle) string {
	line := p.fill("puzzle.solved_on", places{"Number": p.number(result.Tries)})
	if result.Streak > 1 {
		line += dot + "🔥 " + p.count("count.days", result.Streak, nil)
	}
	return line
}

// puzzleFooting ends the card of a puzzle that is over with its number, and when the next comes.
func (p *Printer) puzzleFooting(result *report.Puzzle) string {
	return p.puzzleTitle(result.Number) + dot + p.fill("puzzle.next_short", when(result.Next))
}

// spokenSummary reads out what an input moved, and then a card's lines without their markdown.
func (p *Printer) spokenSummary(o *report.Outcome, lines ...string) string {
	var sentences []string
	if o.Moved > 0 {
		sentences = p.spokenTurn(&o.Match.Game)
	}
	for _, line := range lines {
		line = strings.TrimLeftFunc(strings.ReplaceAll(line, "**", ""), isOrnament)
		if last, _ := utf8.DecodeLastRuneInString(line); !unicode.Is(unicode.Sentence_Terminal, last) {
			line += "."
		}
		sentences = append(sentences, strings.ReplaceAll(line, dot, ", "))
	}
	return strings.Join(sentences, " ")
}

func isOrnament(r rune) bool { return r != '<' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func (p *Printer) puzzleButtons(o *report.Outcome, control Control) []discordgo.Button {
	switch {
	case o.Progress.Result != match.Unsolved:
		return p.afterPuzzleButtons(o.Match.PlayerID, o.Progress.Number)
	case o.Effect.Asks(): // the harmless answer is where Restart was
		giveUp := styled(discordgo.DangerButton, control.button(VerbRetryYes, p.say("button.give_up")))
		return []discordgo.Button{control.button(VerbKeep, p.say("button.keep_playing")), giveUp}
	case o.Match.Finished():
		return []discordgo.Button{styled(discordgo.PrimaryButton, control.button(VerbRetry, p.say("button.try_again")))}
	default:
		return []discordgo.Button{control.button(VerbRetry, p.say("button.restart"))}
	}
}

func puzzleControl(player match.PlayerID, number int) Control {
	return Control{Server: player.Scope.Server, Owner: player.User, Number: number}
}

func (p *Printer) afterPuzzleButtons(player match.PlayerID, number int) []discordgo.Button {
	control := puzzleControl(player, number)
	return []discordgo.Button{
		styled(discordgo.SuccessButton, control.button(VerbSharePuzzle, p.say("button.share"))), control.button(VerbAnother, p.say("button.another")),
	}
}

// PuzzleShare is the public card of a puzzle that is solved or failed. It gives no move away.
// Its footer has the rows in words, since anybody in the channel may use a screen reader.
func (p *Printer) PuzzleShare(result *report.Puzzle, tiles Tiles) *Message {
	of, solved := puzzle.Numbered(result.Number), result.Result == match.Solved
	verdict := p.say("puzzle.not_solved")
	if solved {
		verdict = p.solvedOn(result)
	}
	message := card(&discordgo.MessageEmbed{
		Author:      p.author(result.Name, p.puzzleTitle(of.Number)),
		Title:       "🧩 " + p.puzzleTask(of),
		Description: "## " + trySquares(failedTries(result.PuzzleMark, false), solved) + "\n" + verdict,
		Footer:      footer(p.boardDescription(of.Board)),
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
	return puzzleControl(player, number*stepsPerPuzzle+step).button(VerbSolution, label)
}

// PuzzleSolution shows a puzzle after some moves of its solution.
func (p *Printer) PuzzleSolution(player match.PlayerID, result *report.Puzzle, step int, tiles Tiles) *Message {
	of := puzzle.Numbered(result.Number)
	moves, board := of.Solution(), of.Board
	step = min(step, len(moves))
	for _, direction := range moves[:step] {
		board, _, _ = board.Move(direction)
	}
	line := p.solutionLine(moves[:step], result.Theme)
	if result.Theme != match.Spoken {
		line = strings.TrimSpace(line + strings.Repeat(" •", len(moves)-step))
	}
	heading := p.fill("puzzle.step", places{"Number": p.number(step), "Moves": p.number(len(moves))})
	previous := disabledIf(step == 0, solutionButton(player, of.Number, max(step-1, 0), p.say("button.previous")))
	next := disabledIf(step == len(moves), solutionButton(player, of.Number, step+1, p.say("button.next")))
	message := card(&discordgo.MessageEmbed{Description: heading + "\n" + line + "\n" + p.puzzleFooting(result), Color: accent(of.Goal)},
		row(previous, styled(discordgo.PrimaryButton, next)), row(p.afterPuzzleButtons(player, of.Number)...))
	message.Content = p.grid(tiles, board, noCell, result.Theme)
	return Private(message)
}

var noPuzzleReasons = [...]Key{report.NotOutYet: "puzzle.not_out", report.NoneLeft: "puzzle.all_played", report.Forgotten: "puzzle.forgotten"}

// NoPuzzle says why there is no puzzle to open, and when the next comes.
func (p *Printer) NoPuzzle(none report.NoPuzzle) Notice {
	return Notice(p.fill(noPuzzleReasons[none.Why], places{"Number": strconv.Itoa(none.Today)}) + "\n" + p.fill("puzzle.next", when(none.Next)))
}
