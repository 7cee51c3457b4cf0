package render

import (
	"cmp"
	"context"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/solver"
)

// Notices in English. The bot takes its own from the catalogues, through [Printer.Notice].
//
// Deprecated: Use [Printer.Notice].
const (
	Forgotten           Notice = "Done. I no longer hold your games, scores, settings or name, in any server. Messages that were already posted stay, with any name in them, and your moves in a relay stay without your name."
	ForgetFailed        Notice = "I couldn't finish deleting your data, and some of it may still be stored. Press **Delete** again in a moment."
	AdminOnly           Notice = "That needs the Manage Server permission."
	DuelYourself        Notice = "A duel takes two. Pick another member, or try `/2048 daily`."
	DuelBot             Notice = "Bots don't play. Pick a person."
	DuelStranger        Notice = "That person is not a member of this server."
	DuelLately          Notice = "You invited them less than an hour ago. Give it some time."
	DuelTooMany         Notice = "You have sent many invitations lately, or have many duels open. Finish some, or try again in an hour."
	DuelRivalBusy       Notice = "They have too many duels open just now. Try again later."
	DuelNotYours        Notice = "That duel is between two other members. `/2048 duel` starts your own."
	DuelNotAsked        Notice = "Only your opponent can accept. **Decline** withdraws your invitation."
	DuelGone            Notice = "That duel is over, and is no longer kept. `/2048 duel` starts a new one."
	StoreAway           Notice = "My storage is out of service just now, so that was not taken. Your games are safe. Try again in a moment."
	StoreUnsure         Notice = "My storage stopped answering, so that may not have been taken. Your games are safe. Look how things stand before you try again."
	Crowded             Notice = "Too much is waiting just now, so that was not taken. Try again in a moment."
	Late                Notice = "That waited too long behind your earlier inputs, so it was not taken. Try again in a moment."
	TooFast             Notice = "That's faster than I may take your inputs, so this one was not taken. Give it a second."
	Busy                Notice = "I'm busy with other hints and pictures. Try again in a few seconds."
	Damaged             Notice = "A saved record that this needs can't be read. I have left it as it is and reported it to whoever hosts this bot."
	Failed              Notice = "Something went wrong on my side. It has been reported to whoever hosts this bot."
	Unknown             Notice = "I don't know that command or button. `/2048 help` lists what I can do."
	AlreadyDone         Notice = "That has already been done."
	Cancelled           Notice = "Nothing was changed."
	Gone                Notice = "That game is no longer kept. `/2048 play` opens your current one."
	NoGame              Notice = "You have no game here yet. `/2048 play` starts one."
	GameOver            Notice = "Your latest game is over, so nothing was done. `/2048 play` starts or resumes another."
	NoFinishedGame      Notice = "You have no finished game like that here yet. With `game:record` I can replay your best one, finished or not."
	NoRecord            Notice = "You have no record on that leaderboard here yet. `/2048 play` starts a game."
	NotReviewable       Notice = "I review finished games of size 3 or 4, and you have none here yet."
	NoAids              Notice = "There are no hints or undo in a daily game, an event, a duel, a puzzle or the relay. `/2048 play` opens a game that has them."
	ServerOnly          Notice = "That needs a server that has added this bot."
	OwnStatsOnly        Notice = "Here I can show only your own stats. Other players' are in the servers that have added this bot."
	ReactionsPrivate    Notice = "A private board can't take reactions, so it has buttons."
	ReactionsNotHere    Notice = "I'm here as your personal app and can't see reactions, so the board has buttons."
	ReactionsPermission Notice = "For reactions I need the permissions View Channel, Add Reactions and Read Message History here, so the board has buttons."
	ReactionsHosting    Notice = "The way this bot is hosted, it can't see reactions, so the board has buttons."
	ReactionsFailed     Notice = "I couldn't set up the arrow reactions, so the board has buttons."
)

// AskForget is [Printer.AskForget] in English.
//
// Deprecated: Use [Printer.AskForget].
func AskForget(user match.UserID) *Message { return English().AskForget(user) }

// AskReset is [Printer.AskReset] in English.
//
// Deprecated: Use [Printer.AskReset].
func AskReset(admin match.Seat, size int) *Message { return English().AskReset(admin, size) }

// BadMoves is [Printer.BadMoves] in English.
//
// Deprecated: Use [Printer.BadMoves].
func BadMoves(err *engine.NotationError) Notice { return English().BadMoves(err) }

// BadOption is [Printer.BadOption] in English.
//
// Deprecated: Use [Printer.BadOption].
func BadOption(name string) Notice { return English().BadOption(name) }

// Board is [Printer.Board] in English.
//
// Deprecated: Use [Printer.Board].
func Board(o *match.Outcome, tiles Tiles) *Message { return English().Board(o, tiles) }

// Channels is [Printer.Channels] in English.
//
// Deprecated: Use [Printer.Channels].
func Channels(admin match.Seat, channels []match.ChannelID) *Message {
	return English().Channels(admin, channels)
}

// Cooldown is [Printer.Cooldown] in English.
//
// Deprecated: Use [Printer.Cooldown].
func Cooldown(wait time.Duration) Notice { return English().Cooldown(wait) }

// DailyResult is [Printer.DailyResult] in English.
//
// Deprecated: Use [Printer.DailyResult].
func DailyResult(result *match.DailyResult) *Message { return English().DailyResult(result) }

// DailyShare is [Printer.DailyShare] in English.
//
// Deprecated: Use [Printer.DailyShare].
func DailyShare(result *match.DailyResult) *Message { return English().DailyShare(result) }

// DailyTaken is [Printer.DailyTaken] in English.
//
// Deprecated: Use [Printer.DailyTaken].
func DailyTaken(next time.Time) Notice { return English().DailyTaken(next) }

// Duel is [Printer.Duel] in English.
//
// Deprecated: Use [Printer.Duel].
func Duel(duel *match.Challenge) *Message { return English().Duel(duel) }

// DuelAlreadyOpen is [Printer.DuelAlreadyOpen] in English.
//
// Deprecated: Use [Printer.DuelAlreadyOpen].
func DuelAlreadyOpen(duel *match.Challenge) *Message { return English().DuelAlreadyOpen(duel) }

// DuelGoneCard is [Printer.DuelGoneCard] in English.
//
// Deprecated: Use [Printer.DuelGoneCard].
func DuelGoneCard() *Message { return English().DuelGoneCard() }

// Ended is [Printer.Ended] in English.
//
// Deprecated: Use [Printer.Ended].
func Ended(o *match.Outcome) *Message { return English().Ended(o) }

// Export is [Printer.Export] in English.
//
// Deprecated: Use [Printer.Export].
func Export(held *match.Holdings) (*Message, error) { return English().Export(held) }

// Help is [Printer.Help] in English.
//
// Deprecated: Use [Printer.Help].
func Help() *Message { return English().Help(Links{}) }

// Hint is [Printer.Hint] in English.
//
// Deprecated: Use [Printer.Hint].
func Hint(m *match.Match, options []solver.Option) *Message { return English().Hint(m, options) }

// Invitation is [Printer.Invitation] in English.
//
// Deprecated: Use [Printer.Invitation].
func Invitation(duel *match.Challenge) *Message { return English().Invitation(duel) }

// Leaderboard is [Printer.Leaderboard] in English.
//
// Deprecated: Use [Printer.Leaderboard].
func Leaderboard(page *match.Page, period match.Period, reader match.Seat, name string) *Message {
	return English().Leaderboard(page, period, reader, name)
}

// NeverPlayed is [Printer.NeverPlayed] in English.
//
// Deprecated: Use [Printer.NeverPlayed].
func NeverPlayed(name string) Notice { return English().NeverPlayed(name) }

// NotInThisChannel is [Printer.NotInThisChannel] in English.
//
// Deprecated: Use [Printer.NotInThisChannel].
func NotInThisChannel(allowed []match.ChannelID) Notice { return English().NotInThisChannel(allowed) }

// NotYours is [Printer.NotYours] in English.
//
// Deprecated: Use [Printer.NotYours].
func NotYours() *Message { return English().NotYours() }

// PersonalBests is [Printer.PersonalBests] in English.
//
// Deprecated: Use [Printer.PersonalBests].
func PersonalBests(bests []match.Best, period match.Period, name string) *Message {
	return English().PersonalBests(bests, period, name)
}

// PrivateHere is [Printer.PrivateHere] in English.
//
// Deprecated: Use [Printer.PrivateHere].
func PrivateHere(allowed []match.ChannelID) Notice { return English().PrivateHere(allowed) }

// Replay is [Printer.Replay] in English.
//
// Deprecated: Use [Printer.Replay].
func Replay(ctx context.Context, recording *match.Recording) (*Message, error) {
	return English().Replay(ctx, recording)
}

// Review is [Printer.Review] in English.
//
// Deprecated: Use [Printer.Review].
func Review(recording *match.Recording, report *solver.Report, tiles Tiles) (*Message, error) {
	return English().Review(recording, report, tiles)
}

// ScoresRemoved is [Printer.ScoresRemoved] in English.
//
// Deprecated: Use [Printer.ScoresRemoved].
func ScoresRemoved(name string) Notice { return English().ScoresRemoved(name) }

// Sealed is [Printer.Sealed] in English.
//
// Deprecated: Use [Printer.Sealed].
func Sealed(until time.Time) Notice { return English().Sealed(until) }

// Settings is [Printer.Settings] in English.
//
// Deprecated: Use [Printer.Settings].
func Settings(settings match.Settings) *Message { return English().Settings(settings) }

// Stats is [Printer.Stats] in English.
//
// Deprecated: Use [Printer.Stats].
func Stats(stats *match.Stats, name string) (*Message, error) { return English().Stats(stats, name) }

// WasReset is [Printer.WasReset] in English.
//
// Deprecated: Use [Printer.WasReset].
func WasReset(size int) Notice { return English().WasReset(size) }

// Target is the player whom a control of [Printer.AskRemove] or [Printer.AskBlock] is about.
//
// Deprecated: Use the field Player.
func (c Control) Target() match.UserID { return cmp.Or(c.Player, match.UserID(c.Game)) }

// AskReset asks before a reset of a server that has no event and no role.
//
// Deprecated: Use [Printer.ResetQuestion].
func (p *Printer) AskReset(admin match.Seat, size int) *Message {
	return p.ResetQuestion(admin.User, &match.Agenda{Scope: admin.Scope}, size)
}

// WasReset confirms such a reset.
//
// Deprecated: Use [Printer.ResetDone].
func (p *Printer) WasReset(size int) Notice { return p.ResetDone(&match.Agenda{}, size) }

// WeekPost names a week's winners.
//
// Deprecated: Use [Printer.WeekResults].
func (p *Printer) WeekPost(scope match.Scope, monday match.Day, champions []match.Champion) *Message {
	return p.WeekResults(scope, &match.WeekReport{Monday: monday, Champions: champions})
}

// IsAnswer reports whether the verb answers a question on a board.
//
// Deprecated: The bot tells a double click by a message's buttons.
func (v Verb) IsAnswer() bool {
	return v == VerbKeep || v == VerbNewYes || v == VerbUndoYes || v == VerbHintYes
}
