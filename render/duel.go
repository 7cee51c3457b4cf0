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
	embed := &discordgo.MessageEmbed{Title: p.fill("title.duel", places{"Size": dimensions(duel.Size)}), Description: p.duelState(duel)}
	control := Control{Server: duel.Scope.Server, Game: duel.ID}
	if duel.Stage == match.Running || duel.Stage == match.Decided {
		for _, side := range duel.Sides() {
			embed.Fields = append(embed.Fields, inline(p.escapedName(side.Name), p.progress(duel, side)))
		}
	}
	switch duel.Stage {
	case match.Invited:
		return card(embed, row(styled(discordgo.SuccessButton, control.button(VerbAccept, p.say("button.accept"))), control.button(VerbDecline, p.say("button.decline"))))
	case match.Running:
		return card(embed, row(styled(discordgo.PrimaryButton, control.button(VerbDuel, p.say("button.play"))), control.button(VerbRefresh, p.say("button.refresh"))))
	case match.Decided:
		return card(embed, row(control.button(VerbRematch, p.say("button.rematch"))))
	default:
		return card(embed)
	}
}

func (p *Printer) duelState(duel *match.Duel) string {
	challenger, opponent := "**"+p.escapedName(duel.Challenger.Name)+"**", "**"+p.escapedName(duel.Opponent.Name)+"**"
	sides := places{"Challenger": challenger, "Opponent": opponent, "When": relative(duel.Deadline)}
	switch duel.Stage {
	case match.Invited:
		return p.fill("duel.invited", sides)
	case match.Running:
		return p.fill("duel.running", sides)
	case match.Declined:
		return p.fill("duel.declined", sides)
	case match.Withdrawn:
		return p.fill("duel.withdrawn", sides)
	case match.Lapsed:
		return p.fill("duel.lapsed", sides)
	}
	switch duel.Verdict(duel.Challenger.User) {
	case match.Win:
		return p.fill("duel.wins", places{"Name": challenger})
	case match.Loss:
		return p.fill("duel.wins", places{"Name": opponent})
	case match.Draw:
		return p.say("duel.draw")
	default:
		return p.say("duel.unplayed")
	}
}

func (p *Printer) progress(duel *match.Duel, side *match.Duellist) string {
	switch decided := duel.Stage == match.Decided; {
	case decided && !side.Started:
		return p.say("duel.not_started")
	case decided:
		return p.number(side.Score)
	case side.Finished:
		return p.say("duel.finished")
	default:
		return p.say("duel.unfinished")
	}
}
