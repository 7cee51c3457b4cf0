package render

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/puzzle"
	"twenty48/engine/report"
	"twenty48/engine/season"
	"twenty48/render/art"
)

func solveControl(scope match.Scope, day match.Day) Control {
	return Control{Verb: VerbPuzzle, Server: scope.Server, Number: match.PuzzleNumber(day)}
}

// MorningMarks are the custom ids by which a day's morning post can be found again in its channel: that of
// its Solve button, and the one that marked the post up to format 3, which an upgrade may find half made.
func MorningMarks(scope match.Scope, day match.Day) []string {
	review := Control{Verb: VerbReviewDay, Server: scope.Server, Day: day - 1}
	return []string{solveControl(scope, day).String(), review.String()}
}

// MorningPost leads with today's puzzle, and tells of yesterday in a few lines. It notifies the server's ping role.
func (p *Printer) MorningPost(state *season.ServerState, morning *report.Morning, tiles Tiles) *Message {
	return p.morningPost(state, morning, p.grid(tiles, puzzle.Numbered(match.PuzzleNumber(morning.Day)).Board, noCell, match.Tiles))
}

// IllustratedMorningPost is [Printer.MorningPost] with a picture of the puzzle in place of tiles that would not
// be large. Discord draws emojis small beside a mention, and for a moment after a start there are none.
func (p *Printer) IllustratedMorningPost(state *season.ServerState, morning *report.Morning, tiles Tiles) (*Message, error) {
	board := puzzle.Numbered(match.PuzzleNumber(morning.Day)).Board
	if grid, ready := tiles.emojiGrid(board, noCell); ready && state.Setup.Ping == 0 {
		return p.morningPost(state, morning, grid), nil
	}
	picture, err := art.BoardPNG(board)
	message := p.morningPost(state, morning, "")
	message.Files = []*discordgo.File{{Name: "puzzle.png", ContentType: "image/png", Reader: describedPicture{bytes.NewReader(picture), p.spokenRows(board)}}}
	return message, err
}

func (p *Printer) morningPost(state *season.ServerState, morning *report.Morning, grid string) *Message {
	today, control := puzzle.Numbered(match.PuzzleNumber(morning.Day)), Control{Server: state.Scope.Server}
	embed := &discordgo.MessageEmbed{Title: "🧩 #" + strconv.Itoa(today.Number) + dot + p.puzzleTask(today)}
	var relay []string // its progress is no news of yesterday, so it gets no heading by itself
	if state.Relay != nil {
		progress := p.relayField(state.Relay)
		relay = append(relay, progress.Name+dot+progress.Value)
	}
	heading := p.say("morning.yesterday")
	if morning.Daily.Players > 0 {
		heading += dot + p.count("morning.played", morning.Daily.Players, nil)
	}
	if lines := p.yesterday(state, morning); len(lines) > 0 {
		embed.Fields = append(embed.Fields, field(heading, strings.Join(append(lines, relay...), "\n")))
	} else {
		embed.Description = strings.Join(relay, "")
	}
	buttons := []discordgo.Button{
		styled(discordgo.PrimaryButton, solveControl(state.Scope, morning.Day).button(VerbPuzzle, p.say("button.solve"))),
		control.button(VerbDaily, p.say("button.daily_game")),
	}
	if state.Relay != nil {
		buttons = append(buttons, control.button(VerbTurn, p.say("button.relay_turn")))
	}
	message := card(embed)
	message.Content = grid
	if ping := state.Setup.Ping; ping != 0 {
		buttons = append(buttons, control.button(VerbRemind, p.say("button.remind")))
		message.Content = strings.TrimSpace(p.fill("morning.ping", places{"Role": roleMention(ping)}) + "\n" + grid)
		message.AllowedMentions = &discordgo.MessageAllowedMentions{Roles: []string{ping.String()}}
	}
	message.Components = phoneRows(buttons)
	return message
}

// yesterday has a line for each thing that happened, and none for a quiet day.
func (p *Printer) yesterday(state *season.ServerState, morning *report.Morning) (lines []string) {
	day := morning.Day - 1
	medallists := morning.Daily // the heading counts the rest
	medallists.Players = len(slices.DeleteFunc(slices.Clone(medallists.Entries), func(e match.Entry) bool { return e.Rank >= len(medals) }))
	lines = append(lines, p.podium(&medallists, len(medals)-1))
	if tally := state.Puzzles[day]; tally.Tried > 0 {
		lines = append(lines, p.fill("morning.solved", places{"Solved": p.number(tally.Solved), "Tried": p.number(tally.Tried)}),
			p.fill("morning.solution", places{"Moves": "||" + p.solutionLine(puzzle.Numbered(match.PuzzleNumber(day)).Solution(), match.Tiles) + "||"}))
	}
	return slices.DeleteFunc(append(lines, p.feat(state, morning), p.serverStreak(state, day)), func(line string) bool { return line == "" })
}

// feat is a line for a first 2048, or else for a new record at the default size or the smallest, or empty.
func (p *Printer) feat(state *season.ServerState, morning *report.Morning) (line string) {
	if morning.FirstWin != "" {
		return p.fill("morning.first_win", places{"Name": p.escapedName(morning.FirstWin)})
	}
	for _, record := range morning.Records {
		if state.IsNewRecord(record.Size, record.Score) && (line == "" || record.Size == match.DefaultSize) {
			line = p.fill("morning.record", places{"Size": dimensions(record.Size), "Name": p.escapedName(record.Player), "Score": p.number(record.Score)})
		}
	}
	return line
}

// serverStreak is a line for a streak that a day has kept or ended, or empty. One day alone is no streak to lose.
func (p *Printer) serverStreak(state *season.ServerState, day match.Day) string {
	switch streak := state.Server.Calendar.SkipShortDays(state.Streak(), day+1); {
	case streak.Last == day:
		return p.count("morning.streak", streak.Length, nil)
	case streak.Last == day-1 && streak.Length > 1:
		return p.count("morning.streak_ended", streak.Length, nil)
	}
	return ""
}
