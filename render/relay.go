package render

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/report"
	"twenty48/render/art"
)

const (
	// lastRunners is how many of the newest runners a relay's card names.
	lastRunners = 3
	// barLength fits a line of a card, with its percentage, on a screen 320 px wide.
	barLength = 8
	// maxCredits leaves room in an embed's description for the line before the runners of a win.
	maxCredits = 3800
)

// turnNotes say what a turn has come to.
var turnNotes = map[relay.TurnResult]Key{
	relay.TurnVoid: "turn.void", relay.TurnUnused: "turn.unused", relay.TurnKept: "turn.kept",
	relay.TurnWon: "turn.won", relay.TurnStuck: "turn.stuck", relay.TurnOutOfCorner: "turn.out_of_corner",
}

// turnBoard is [Printer.Board] for a turn of the relay: the goal, the time left and the corner rule.
func (p *Printer) turnBoard(o *report.Outcome, tiles Tiles) *Message {
	m, result := &o.Match, relay.Judge(&o.Match)
	clock, note := p.fill("turn.ends", when(m.Deadline)), Key("turn.rule")
	switch {
	case m.Abandoned && result != relay.TurnVoid:
		clock, note = p.say("turn.time_up"), turnNotes[result]
	case m.Finished():
		clock, note = p.say("turn.over"), turnNotes[result]
	case o.Effect == report.Resumed:
		note = "board.resumed"
	case result == relay.TurnOutOfCorner:
		note = "turn.warning"
	case o.Tried > 0 && o.Moved == 0:
		note = "board.nothing_moves"
	case m.Game.Board.Top() < relay.CornerTile:
		note = "turn.early_rule"
	}
	grid, text := p.gameGrid(o, tiles), p.fill(note, places{"Tile": tileValue(m.Game.Board.Top())})
	if o.Theme == match.Spoken {
		grid = p.spokenSummary(o, append(strings.Split(text, "\n"), p.movesMade(m), clock)...) + "\n" + grid
	}
	message := p.boardMessage(o, grid, clock, text, p.turnButtons(m)...)
	message.Embeds[0].Author = &discordgo.MessageEmbedAuthor{Name: p.say("relay.title")}
	return message
}

func (p *Printer) turnButtons(m *match.Match) []discordgo.Button {
	if m.MadeTarget() {
		return []discordgo.Button{Control{Server: m.Scope.Server}.button(VerbRelayReplay, p.say("button.replay"))}
	}
	return nil
}

func (p *Printer) takeTurnButton(control Control, verb Verb) discordgo.Button {
	return styled(discordgo.PrimaryButton, control.button(verb, p.say("button.take_turn")))
}

// RelayCard is a relay's public card. It names nobody for a dropped turn. Its footer has the rows in
// words, for a screen reader.
func (p *Printer) RelayCard(scope match.Scope, state *relay.Relay, tiles Tiles) *Message {
	control := Control{Server: scope.Server}
	buttons := []discordgo.Button{p.takeTurnButton(control, VerbTurnOnCard), control.button(VerbRelayRefresh, p.say("button.refresh"))}
	run, status := &state.Run, p.fill("relay.free", places{"Number": p.number(match.ModeRelay.Policy().Cap)})
	switch {
	case state.JustWon():
		run, status = &state.Won, p.count("relay.won", state.Won.Turns, nil)+"\n"+p.say("relay.next")
		buttons = slices.Insert(buttons, 1, control.button(VerbRelayReplay, p.say("button.replay")))
	case state.Holder.User != 0:
		status = string(p.RelayWait(&relay.WaitError{Why: relay.BoardHeld, Holder: state.Names[state.Holder.User], Until: state.Holder.Until()}))
	}
	if state.Dropped == relay.DropsToStepBack {
		status += "\n" + p.say("relay.stepped_back")
	} else if state.Dropped > 0 {
		status += "\n" + p.fill("relay.dropped", places{"Limit": p.number(relay.DropsToStepBack)})
	}
	message := card(&discordgo.MessageEmbed{
		Title: p.say("relay.title"), Description: p.wayTo2048(run.Board()) + "\n" + status + p.runSoFar(state, run),
		Color: accent(run.Board().Top()), Footer: footer(strings.ReplaceAll(p.spokenRows(run.Board()), "\n", " ")),
	}, row(buttons...))
	message.Content = p.grid(tiles, run.Board(), noCell, match.Tiles)
	return message
}

// runSoFar is a paragraph with a run's turns, the record and the newest runners. It is empty before the first turn.
func (p *Printer) runSoFar(state *relay.Relay, run *relay.Run) string {
	if run.Turns == 0 {
		return ""
	}
	text := "\n\n" + p.count("count.turns", run.Turns, nil)
	if state.Record > 0 {
		text += dot + p.fill("relay.record", places{"Number": p.number(state.Record)})
	}
	var newest []match.UserID
	for _, turn := range slices.Backward(run.Kept) {
		if len(newest) < lastRunners && turn.User != 0 && !slices.Contains(newest, turn.User) {
			newest = append(newest, turn.User)
		}
	}
	if len(newest) > 0 {
		text += "\n" + p.fill("relay.latest", places{"Names": strings.Join(p.runnerNames(state, newest), dot)})
	}
	return text
}

// wayTo2048 is a progress bar. It goes by the sum of the tiles, which every move raises alike.
func (p *Printer) wayTo2048(board engine.Board) string {
	sum, percent := 0, 100
	for _, value := range slices.Concat(board.Rows()...) {
		sum += value
	}
	if board.Top() < engine.WinningTile {
		percent = min(99, 100*sum/engine.WinningTile.Value())
	}
	done := percent * barLength / 100
	return strings.Repeat("🟨", done) + strings.Repeat("➖", barLength-done) + " " + p.fill("relay.percent", places{"Number": p.number(percent)})
}

// RelayMoved replaces a card that is no longer kept current.
func (p *Printer) RelayMoved(scope match.Scope) *Message {
	return card(&discordgo.MessageEmbed{Title: p.say("relay.title"), Description: p.say("relay.moved")},
		row(p.takeTurnButton(Control{Server: scope.Server}, VerbTurnOnCard)))
}

func (p *Printer) runnerNames(state *relay.Relay, users []match.UserID) []string {
	entries, names := make([]match.Entry, len(users)), make([]string, len(users))
	for i, user := range users {
		entries[i] = match.Entry{User: user, Name: state.Names[user]}
	}
	for i, entry := range entries {
		names[i] = p.distinctName(entry, entries)
	}
	return names
}

// RelayWin names everyone who ran a kept turn of the last relay that was won.
func (p *Printer) RelayWin(scope match.Scope, state *relay.Relay) *Message {
	won := &state.Won
	text := p.count("relay.won", won.Turns, nil)
	if won.Turns == state.Record {
		text += "\n" + p.say("relay.is_record")
	}
	if names := p.runnerNames(state, won.Runners()); len(names) > 0 {
		text += "\n" + p.fill("relay.runners", places{"Names": p.credits(names)})
	}
	// The winning turn's id tells this post from that of any other win.
	control := Control{Server: scope.Server, Game: state.WonBy}
	return card(&discordgo.MessageEmbed{Title: p.say("relay.title"), Description: text},
		row(p.takeTurnButton(control, VerbTurn), control.button(VerbRelayReplay, p.say("button.replay"))))
}

// credits joins as many names as fit, and says how many are left out.
func (p *Printer) credits(names []string) string {
	length := 0
	for i, name := range names {
		if length += utf8.RuneCountInString(name + dot); length > maxCredits {
			return strings.Join(names[:i], dot) + dot + p.fill("relay.more", places{"Number": p.number(len(names) - i)})
		}
	}
	return strings.Join(names, dot)
}

// RelayReplay is [Printer.RelayWin] with an animation of the kept turns. That is slow work.
func (p *Printer) RelayReplay(ctx context.Context, scope match.Scope, state *relay.Relay) (*Message, error) {
	moves, err := state.Won.Moves()
	if err != nil {
		return nil, err
	}
	animation, err := art.ReplayGIF(ctx, moves, state.Won.Board())
	if err != nil {
		return nil, err
	}
	description := p.say("alt.relay") + " " + p.boardDescription(state.Won.Board())
	return withDescribedPicture(p.RelayWin(scope, state), "replay.gif", "image/gif", description, animation), nil
}

var waitReasons = map[relay.Wait]Key{relay.BoardHeld: "relay.wait_held", relay.RanLast: "relay.wait_ran_last", relay.OutOfTurns: "relay.wait_out_of_turns"}

// RelayWait says why a member cannot take a turn, and until when.
func (p *Printer) RelayWait(wait *relay.WaitError) Notice {
	return Notice(p.fill(waitReasons[wait.Why], places{
		"Name": p.escapedName(wait.Holder), "When": relative(wait.Until), "Number": p.number(relay.TurnsPerDay),
	}))
}

// relayField is the relay's progress in a line, for a post.
func (p *Printer) relayField(state *relay.Relay) *discordgo.MessageEmbedField {
	progress := p.fill("relay.progress", places{"Tile": tileValue(state.Board().Top())}) + dot + p.count("count.turns", state.Turns, nil)
	if state.JustWon() {
		progress = p.count("relay.won", state.Won.Turns, nil)
	}
	return field("🏃 "+p.say("title.relay"), progress)
}
