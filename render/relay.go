package render

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/report"
	"twenty48/render/art"
)

const (
	// lastRunners is how many of the newest kept turns a relay's card names.
	lastRunners = 5
	// maxCredits leaves room in an embed's description for the line before the runners of a win.
	maxCredits = 3800
)

// turnLines say what a turn has come to, in two lines.
var turnLines = map[relay.TurnResult]Key{
	relay.TurnVoid: "turn.void", relay.TurnUnused: "turn.unused", relay.TurnKept: "turn.kept",
	relay.TurnWon: "turn.won", relay.TurnStuck: "turn.stuck", relay.TurnOutOfCorner: "turn.out_of_corner",
}

// turnBoard is [Printer.Board] for a turn of the relay. Its card has two lines in every state.
func (p *Printer) turnBoard(o *report.Outcome, tiles Tiles) *Message {
	m, fresh := &o.Match, noCell
	if m.Game.Moves > 0 {
		fresh = m.Game.Last.Spawn
	}
	top, lines := m.Game.Board.Top(), p.turnState(o)
	message := card(&discordgo.MessageEmbed{
		Author:      p.author(o.Name, p.say("title.relay")),
		Description: lines,
		Color:       accent(top),
		Fields: []*discordgo.MessageEmbedField{
			inline(p.say("label.score"), p.number(m.Game.Score)), inline(p.say("label.top_tile"), tileValue(top)), inline(p.say("label.moves"), p.number(m.Game.Moves)),
		},
	}, p.boardControls(o)...)
	message.Content = p.grid(tiles, m.Game.Board, fresh, o.Theme)
	if o.Theme == match.Spoken {
		message.Content = p.spokenSummary(o, strings.Split(lines, "\n")...) + "\n" + message.Content
	}
	return PrivateIf(o.View.Private, message)
}

func (p *Printer) turnState(o *report.Outcome) string {
	m := &o.Match
	top := places{"Tile": tileValue(m.Game.Board.Top())}
	if m.Finished() {
		return p.fill(turnLines[relay.Judge(m)], top)
	}
	var event string
	switch {
	case o.Tried > 0 && o.Moved == 0:
		event = p.say("board.nothing_moves")
	case o.Effect == report.Resumed && m.Game.Moves > 0:
		event = p.say("board.resumed") + dot + p.count("count.moves_left", m.Cap-m.Game.Moves, nil)
	case m.Game.Moves == 0:
		event = p.count("turn.begin", m.Cap, nil)
	default:
		event = p.movesLeft(m)
	}
	switch {
	case relay.Judge(m) == relay.TurnOutOfCorner:
		return event + "\n" + p.fill("turn.warning", top)
	case m.Game.Board.Top() >= relay.CornerTile:
		return event + "\n" + p.fill("turn.rule", top)
	default:
		return event + "\n" + p.fill("turn.early_rule", places{"Tile": tileValue(relay.CornerTile)})
	}
}

func (p *Printer) turnButtons(m *match.Match) []discordgo.Button {
	if m.Finished() && relay.Judge(m) == relay.TurnWon {
		return []discordgo.Button{Control{Server: m.Scope.Server}.button(VerbRelayReplay, p.say("button.replay"))}
	}
	return nil
}

func (p *Printer) takeTurnButton(control Control, verb Verb) discordgo.Button {
	return styled(discordgo.PrimaryButton, control.button(verb, p.say("button.take_turn")))
}

// RelayCard is a relay's public card. It names nobody for a dropped turn.
func (p *Printer) RelayCard(scope match.Scope, state *relay.Relay, tiles Tiles) *Message {
	control, policy := Control{Server: scope.Server}, match.ModeRelay.Policy()
	run, buttons := &state.Run, []discordgo.Button{p.takeTurnButton(control, VerbTurnOnCard)}
	status := p.say("relay.free")
	switch {
	case state.JustWon():
		run, status = &state.Won, p.count("relay.won", state.Won.Turns, nil)+"\n"+p.say("relay.next")
		buttons = append(buttons, control.button(VerbRelayReplay, p.say("button.replay")))
	case state.Holder.User != 0:
		status = p.fill("relay.held", places{"Name": p.escapedName(state.Names[state.Holder.User]), "When": relative(state.Holder.Until())})
	}
	if state.Dropped == relay.DropsToStepBack {
		status += "\n" + p.say("relay.stepped_back")
	} else if state.Dropped > 0 {
		status += "\n" + p.fill("relay.dropped", places{"Number": p.number(state.Dropped), "Limit": p.number(relay.DropsToStepBack)})
	}
	record := p.say("stats.no_tile")
	if state.Record > 0 {
		record = p.count("count.turns", state.Record, nil)
	}
	embed := &discordgo.MessageEmbed{
		Title: p.say("relay.title"), Description: status, Color: accent(run.Board().Top()),
		Fields: []*discordgo.MessageEmbedField{inline(p.say("relay.turns"), p.number(run.Turns)), inline(p.say("relay.record"), record)},
		Footer: footer(p.fill("relay.rules", places{"Number": p.number(policy.Cap), "Tile": tileValue(relay.CornerTile)})),
	}
	var newest []match.UserID
	for _, turn := range slices.Backward(run.Kept[max(0, len(run.Kept)-lastRunners):]) {
		newest = append(newest, turn.User)
	}
	if len(newest) > 0 {
		embed.Fields = append(embed.Fields, field(p.say("relay.last_runners"), strings.Join(p.runnerNames(state, newest), dot)))
	}
	message := card(embed, row(buttons...))
	message.Content = p.grid(tiles, run.Board(), noCell, match.Tiles)
	return message
}

// RelayMoved replaces a card that is no longer kept current. Its button brings the truth back.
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
