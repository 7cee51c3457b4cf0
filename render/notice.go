package render

import (
	"fmt"
	"math"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
)

// Notice is a short private answer.
type Notice string

// Message makes the notice into a private message.
func (n Notice) Message() *Message { return Private(&Message{Content: string(n)}) }

// When something has gone wrong.
const (
	StoreAway   Notice = "My storage is out of service just now, so that was not taken. Your games are safe. Try again in a moment."
	StoreUnsure Notice = "My storage stopped answering, so that may not have been taken. Your games are safe. Look how things stand before you try again."
	Crowded     Notice = "Too much is waiting just now, so that was not taken. Try again in a moment."
	Late        Notice = "That waited too long behind your earlier inputs, so it was not taken. Try again in a moment."
	TooFast     Notice = "That's faster than I may take your inputs, so this one was not taken. Give it a second."
	Busy        Notice = "I'm busy with other hints and pictures. Try again in a few seconds."
	Damaged     Notice = "A saved record that this needs can't be read. I have left it as it is and reported it to whoever hosts this bot."
	Failed      Notice = "Something went wrong on my side. It has been reported to whoever hosts this bot."
	Unknown     Notice = "I don't know that command or button. `/2048 help` lists what I can do."
	AlreadyDone Notice = "That has already been done."
	Cancelled   Notice = "Nothing was changed."
)

// When there is nothing to do it with.
const (
	Gone           Notice = "That game is no longer kept. `/2048 play` opens your current one."
	Concealed      Notice = "That game has gone on in private, so it is not shown here. `/2048 play` opens it."
	NoGame         Notice = "You have no game here yet. `/2048 play` starts one."
	GameOver       Notice = "Your latest game is over, so nothing was done. `/2048 play` starts or resumes another."
	NoFinishedGame Notice = "You have no finished game like that here yet. With `game:record` I can replay your best one, finished or not."
	NoRecord       Notice = "You have no record on that leaderboard here yet. `/2048 play` starts a game."
	NotReviewable  Notice = "I review finished games of size 3 or 4, and you have none here yet."
	NoAids         Notice = "There are no hints, undo or restarts in a daily game, an event or a duel. `/2048 play` opens a game that has them."
	LimitLifted    Notice = "The channels that this server kept public boards to have all been deleted, so I have lifted that limit. Try again."
	ServerOnly     Notice = "That needs a server that has added this bot."
	OwnStatsOnly   Notice = "Here I can show only your own stats. Other players' are in the servers that have added this bot."
)

// Why a board has buttons although reactions were asked for.
const (
	ReactionsPrivate    Notice = "A private board can't take reactions, so it has buttons."
	ReactionsNotHere    Notice = "I'm here as your personal app and can't see reactions, so the board has buttons."
	ReactionsPermission Notice = "For reactions I need the permissions View Channel, Add Reactions and Read Message History here, so the board has buttons."
	ReactionsHosting    Notice = "The way this bot is hosted, it can't see reactions, so the board has buttons."
	ReactionsFailed     Notice = "I couldn't set up the arrow reactions, so the board has buttons."
)

// BadOption names an option whose value is not one of those offered.
func BadOption(name string) Notice {
	return Notice(fmt.Sprintf("That is not a value I know for `%s`. Pick one of those offered.", name))
}

// Cooldown says how long to wait.
func Cooldown(wait time.Duration) Notice {
	left := counted(int(math.Ceil(wait.Seconds())), "second")
	if wait > time.Minute {
		left = counted(int(math.Ceil(wait.Minutes())), "minute")
	}
	return Notice("You can do that again in " + left + ".")
}

// Chore is a costly or noisy thing that a player must pause between.
type Chore string

// The chores.
const (
	HintChore   Chore = "hint"
	ReviewChore Chore = "review"
	ReplayChore Chore = "replay"
	ShareChore  Chore = "share"
	ExportChore Chore = "export"
	StatsChore  Chore = "stats"
	InviteChore Chore = "invite"
)

var choreReasons = map[Chore]Notice{
	HintChore:   "You have just had a hint, and each takes me some thought.",
	ReviewChore: "You have just had a review, and each takes me a while.",
	ReplayChore: "You have just had a replay, and each takes me a while to draw.",
	ShareChore:  "You have just shared a result, and I don't want to flood the channel.",
	ExportChore: "You have just had an export, and each takes me a while.",
	StatsChore:  "You have just asked for stats, and each chart takes me a moment.",
	InviteChore: "Deleting your data also wiped the count of your invitations, so new ones wait an hour.",
}

// CooldownFor says why to wait, and how long.
func CooldownFor(chore Chore, wait time.Duration) Notice {
	return choreReasons[chore] + " " + Cooldown(wait)
}

// Sealed refuses to show a game of an open contest.
func Sealed(until time.Time) Notice {
	return Notice("Others can still play the same tiles, so that game stays secret until its contest closes, at the latest " + relative(until) + ".")
}

// PrivateHere explains a board that is private only because of its channel.
func PrivateHere(allowed []match.ChannelID) Notice {
	return Notice("Only you can see this board. This server keeps public boards to " + channelList(allowed) + ".")
}

// NotInThisChannel refuses a public post.
func NotInThisChannel(allowed []match.ChannelID) Notice {
	return Notice("This server keeps public boards and contest cards to " + channelList(allowed) + ". Invite or share from there. If you can't get in, an admin can change the list with `/2048-admin channels`.")
}

// BadMoves says why typed moves were refused.
func BadMoves(err *engine.NotationError) Notice {
	word := "“" + escape(plain(err.Word)) + "”"
	cause := word + " is not a move."
	switch err.Fault {
	case engine.NoMoves:
		cause = "There are no moves in that."
	case engine.WASD:
		cause = word + " looks like WASD, which is ambiguous: D would be both down and right."
	case engine.BadRepeat:
		cause = word + " is not a repeat: that takes moves, a star and a count from 1."
	case engine.TooManyMoves:
		cause = fmt.Sprintf("That is more than %d moves.", engine.MaxTypedMoves)
	}
	return Notice(cause + " Nothing was played.\nUse words, L U D R or arrows: `left down`, `ldr`, `←↓`, `ld*10`.")
}

// NotYours answers a click on somebody else's board, and offers a game.
func NotYours() *Message {
	message := Notice("That one belongs to somebody else. Want a game of your own?").Message()
	message.Components = []discordgo.MessageComponent{row(playButton("Play my own game"))}
	return message
}

func playButton(label string) discordgo.Button {
	return styled(discordgo.PrimaryButton, Control{}.button(VerbPlay, label))
}
