package render

import (
	"fmt"
	"strings"

	"twenty48/engine/match"
)

// Refusals that come of moderation.
const (
	ModeratorOnly   Notice = "That needs the Manage Server or the Moderate Members permission."
	Blocked         Notice = "An admin has blocked you from this server's rankings and contests. `/2048 play` still works, for practice."
	OpponentBlocked Notice = "They can't take part in this server's contests."
	NoScoreToWatch  Notice = "They have no score on that leaderboard here."
)

// BlocklistFull refuses one more block.
var BlocklistFull = Notice(fmt.Sprintf("A server can block %d players, and this one has. Unblock somebody first.", match.MaxBlocked))

// Target is the player whom a control of [AskRemove] or [AskBlock] is about.
func (c Control) Target() match.UserID { return match.UserID(c.Game) }

func moderationControl(admin match.Seat, target match.UserID) Control {
	return Control{Server: admin.Scope.Server, Owner: admin.User, Game: match.GameID(target)}
}

// AskRemove asks before removing a player's scores.
func AskRemove(admin match.Seat, target match.UserID, name string) *Message {
	question := "Remove the scores, titles, streak and duels of **" + escapedName(name) + "** here? This can't be undone."
	return ask(Notice(question), moderationControl(admin, target), VerbRemove, "Remove")
}

// AskBlock asks before blocking a player.
func AskBlock(admin match.Seat, target match.UserID, name string) *Message {
	question := "Block **" + escapedName(name) + "** from this server's rankings and contests? " +
		"Their scores, titles, streak and duels here are removed for good. They can still play for practice."
	return ask(Notice(question), moderationControl(admin, target), VerbBlock, "Block")
}

// ScoresRemoved confirms the removal of a player's scores.
func ScoresRemoved(name string) Notice {
	return Notice("Removed the scores, titles, streak and duels of **" + escapedName(name) + "** here. Only games that they begin from now on will count.")
}

// NeverPlayed says that there is nothing to remove.
func NeverPlayed(name string) Notice {
	return Notice("**" + escapedName(name) + "** has no scores in this server.")
}

// WasBlocked confirms a block.
func WasBlocked(name string) Notice {
	return Notice("Blocked **" + escapedName(name) + "**, and removed any scores of theirs here. `/2048-admin unblock` lifts it.")
}

// Unblocked confirms that a player is not blocked, whether or not they were.
func Unblocked(name string, wasBlocked bool) Notice {
	if !wasBlocked {
		return Notice("**" + escapedName(name) + "** is not blocked here.")
	}
	return Notice("Unblocked **" + escapedName(name) + "**. Games that they begin from now on will count.")
}

// NameAsked reads the player's name back off the message of [AskRemove] or [AskBlock], since a
// custom id has no room for it.
func NameAsked(question string) string {
	_, rest, _ := strings.Cut(question, "**")
	var name strings.Builder
	for escaped := false; rest != "" && (escaped || rest[0] != '*'); rest = rest[1:] {
		if escaped = !escaped && rest[0] == '\\'; !escaped {
			name.WriteByte(rest[0])
		}
	}
	return name.String()
}
