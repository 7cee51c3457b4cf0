package render

import (
	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// Why a step of a duel is refused.
const (
	DuelYourself  Notice = "A duel takes two. Pick another member, or try `/2048 daily`."
	DuelBot       Notice = "Bots don't play. Pick a person."
	DuelStranger  Notice = "That person is not a member of this server."
	DuelLately    Notice = "You invited them less than an hour ago. Give it some time."
	DuelTooMany   Notice = "You have sent many invitations lately, or have many duels open. Finish some, or try again in an hour."
	DuelRivalBusy Notice = "They have too many duels open just now. Try again later."
	DuelNotYours  Notice = "That duel is between two other members. `/2048 duel` starts your own."
	DuelNotAsked  Notice = "Only your opponent can accept. **Decline** withdraws your invitation."
	DuelGone      Notice = "That duel is over, and is no longer kept. `/2048 duel` starts a new one."
)

// Invitation is a duel's card as first posted: the one message that pings anybody.
func Invitation(duel *match.Challenge) *Message {
	message := Duel(duel)
	message.Content = "<@" + duel.Opponent.User.String() + ">, you are challenged to a duel."
	message.AllowedMentions = &discordgo.MessageAllowedMentions{Users: []string{duel.Opponent.User.String()}}
	return message
}

// DuelAlreadyOpen shows a duel again in place of a second invitation.
func DuelAlreadyOpen(duel *match.Challenge) *Message {
	message := Duel(duel)
	message.Content = "You two already have a duel open."
	return Private(message)
}

// DuelGoneCard stands in for the card of a duel that has been deleted.
func DuelGoneCard() *Message {
	return card(&discordgo.MessageEmbed{Title: "Duel", Description: string(DuelGone)})
}

// DuelCalledOff stands in for the card of a duel that was deleted before its end.
func DuelCalledOff() *Message {
	return card(&discordgo.MessageEmbed{Title: "Duel", Description: "That duel was called off. `/2048 duel` starts a new one."})
}

// Duel is the card with a duel's state. Scores show only once it is decided.
func Duel(duel *match.Challenge) *Message {
	embed := &discordgo.MessageEmbed{Title: "Duel · " + dimensions(duel.Size), Description: duelState(duel)}
	control := Control{Server: duel.Scope.Server, Game: duel.ID}
	if duel.Stage == match.Running || duel.Stage == match.Decided {
		for _, side := range duel.Sides() {
			embed.Fields = append(embed.Fields, inline(escapedName(side.Name), progress(duel, side)))
		}
	}
	switch duel.Stage {
	case match.Invited:
		return card(embed, row(styled(discordgo.SuccessButton, control.button(VerbAccept, "Accept")), control.button(VerbDecline, "Decline")))
	case match.Running:
		return card(embed, row(styled(discordgo.PrimaryButton, control.button(VerbDuel, "Play")), control.button(VerbRefresh, "Refresh")))
	default:
		return card(embed)
	}
}

func duelState(duel *match.Challenge) string {
	challenger, opponent := "**"+escapedName(duel.Challenger.Name)+"**", "**"+escapedName(duel.Opponent.Name)+"**"
	switch duel.Stage {
	case match.Invited:
		return challenger + " challenges " + opponent + ". Same tiles, played in private; the higher score wins.\n" +
			"The invitation expires " + relative(duel.Deadline) + "."
	case match.Running:
		return "Accepted. Each of you presses **Play** when you like.\nThe duel closes " + relative(duel.Deadline) + "."
	case match.Declined:
		return opponent + " declined the challenge of " + challenger + "."
	case match.Withdrawn:
		return challenger + " withdrew the challenge to " + opponent + "."
	case match.Lapsed:
		return "The invitation from " + challenger + " to " + opponent + " has expired."
	}
	switch duel.Verdict(duel.Challenger.User) {
	case match.Win:
		return "🏆 " + challenger + " wins."
	case match.Loss:
		return "🏆 " + opponent + " wins."
	case match.Draw:
		return "It's a draw."
	default:
		return "Time ran out before either played."
	}
}

func progress(duel *match.Challenge, side *match.Duellist) string {
	switch decided := duel.Stage == match.Decided; {
	case decided && !side.Started:
		return "Did not play"
	case decided:
		return number(side.Score)
	case side.Finished:
		return "Finished"
	default:
		return "Not finished yet"
	}
}
