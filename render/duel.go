package render

import (
	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// Invitation is a duel's card as first posted: the one message that pings anybody.
func (p *Printer) Invitation(duel *match.Duel) *Message {
	message := p.Duel(duel)
	message.Content = p.fill("duel.challenged", places{"Name": "<@" + duel.Opponent.User.String() + ">"})
	message.AllowedMentions = &discordgo.MessageAllowedMentions{Users: []string{duel.Opponent.User.String()}}
	return message
}

// DuelAlreadyOpen shows a duel again in place of a second invitation.
func (p *Printer) DuelAlreadyOpen(duel *match.Duel) *Message {
	message := p.Duel(duel)
	message.Content = p.say("duel.already_open")
	return Private(message)
}

// DuelGoneCard stands in for the card of a duel that has been deleted.
func (p *Printer) DuelGoneCard() *Message {
	return card(&discordgo.MessageEmbed{Title: p.say("duel.title"), Description: p.say("notice.duel_gone")})
}

// DuelCalledOff stands in for the card of a duel that was deleted before its end.
func (p *Printer) DuelCalledOff() *Message {
	return card(&discordgo.MessageEmbed{Title: p.say("duel.title"), Description: p.say("duel.called_off")})
}

// Duel is the card with a duel's state. Scores show only once it is decided.
func (p *Printer) Duel(duel *match.Duel) *Message {
	challenger, opponent := p.escapedName(duel.Challenger.Name), p.escapedName(duel.Opponent.Name)
	sides := places{"Challenger": "**" + challenger + "**", "Opponent": "**" + opponent + "**", "When": relative(duel.Deadline)}
	embed := &discordgo.MessageEmbed{Title: "⚔️ " + p.fill("title.duel", places{"Size": dimensions(duel.Size)})}
	control := Control{Server: duel.Scope.Server, Game: duel.ID}
	switch duel.Stage {
	case match.Invited:
		embed.Description = p.fill("duel.invited", sides)
		return card(embed, row(styled(discordgo.SuccessButton, control.button(VerbAccept, p.say("button.accept"))), control.button(VerbDecline, p.say("button.decline"))))
	case match.Running:
		embed.Description = p.progress(&duel.Challenger) + p.progress(&duel.Opponent) + "\n" + p.fill("duel.running", sides)
		return card(embed, row(styled(discordgo.PrimaryButton, control.button(VerbDuel, p.say("button.play"))), control.button(VerbRefresh, p.say("button.refresh"))))
	case match.Decided:
		embed.Description = p.duelResult(duel)
		return card(embed, row(styled(discordgo.PrimaryButton, control.button(VerbRematch, p.say("button.rematch")))))
	case match.Declined:
		embed.Description = p.fill("duel.declined", sides)
	case match.Withdrawn:
		embed.Description = p.fill("duel.withdrawn", sides)
	case match.Lapsed:
		embed.Description = p.fill("duel.lapsed", sides)
	}
	return card(embed)
}

// duelResult is the verdict of a decided duel, and the two scores with the winner's first.
func (p *Printer) duelResult(duel *match.Duel) string {
	first, second := &duel.Challenger, &duel.Opponent
	switch duel.Verdict(first.User) {
	case match.Void:
		return p.say("duel.unplayed")
	case match.Draw:
		return "### " + p.say("duel.draw") + "\n" + p.finalScore("🥇", first) + p.finalScore("🥇", second)
	case match.Loss:
		first, second = second, first
	}
	winner := places{"Name": "**" + p.escapedName(first.Name) + "**"}
	verdict := p.fill("duel.wins", winner)
	if second.Started {
		verdict = p.count("duel.wins_by", first.Score-second.Score, winner)
	}
	return "### " + verdict + "\n" + p.finalScore("🥇", first) + p.finalScore("🥈", second)
}

func (p *Printer) progress(side *match.Duellist) string {
	if side.Finished {
		return p.duellistLine("✅", side, p.say("duel.finished"))
	}
	return p.duellistLine("⏳", side, p.say("duel.unfinished"))
}

func (p *Printer) finalScore(medal string, side *match.Duellist) string {
	if !side.Started {
		return p.duellistLine("💤", side, p.say("duel.not_started"))
	}
	return p.duellistLine(medal, side, "**"+p.number(side.Score)+"**")
}

func (p *Printer) duellistLine(emoji string, side *match.Duellist, state string) string {
	return emoji + " " + p.escapedName(side.Name) + dot + state + "\n"
}
