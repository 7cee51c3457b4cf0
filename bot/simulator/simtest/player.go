package simtest

import (
	"context"

	"twenty48/bot/simulator"
)

// Player is a [simulator.Seat] whose actions fail the test when they are
// refused. To test a refusal, act through the Seat itself.
type Player struct {
	simulator.Seat
	discord *Discord
}

// Player adds a member to the server and seats them in its general channel.
func (d *Discord) Player(name string) Player { return d.join(name, simulator.Membership{}) }

// Admin is [Discord.Player] with Manage Server.
func (d *Discord) Admin(name string) Player { return d.join(name, simulator.Membership{Admin: true}) }

// Owner is [Discord.Player] who owns the server, and so may do anything.
func (d *Discord) Owner(name string) Player {
	owner := d.Player(name)
	d.Server.SetOwner(owner.User)
	return owner
}

func (d *Discord) join(name string, membership simulator.Membership) Player {
	user := d.AddUser(name)
	d.Server.Join(user, membership)
	return Player{Seat: user.In(d.General), discord: d}
}

// In is the same user in another channel, of a server that they have joined.
func (p Player) In(channel *simulator.Channel) Player {
	return Player{Seat: p.User.In(channel), discord: p.discord}
}

// InDM is the same user in their DM with the bot.
func (p Player) InDM() Player { return p.In(p.User.DM()) }

// PastClient is [simulator.Seat.PastClient].
func (p Player) PastClient() Player { return Player{Seat: p.Seat.PastClient(), discord: p.discord} }

// Run is [simulator.Seat.Run].
func (p Player) Run(typed string) Interaction {
	p.discord.t.Helper()
	return p.sent(p.Seat.Run(typed))
}

// RunOn is [simulator.Seat.RunOn].
func (p Player) RunOn(target *simulator.User, name string) Interaction {
	p.discord.t.Helper()
	return p.sent(p.Seat.RunOn(target, name))
}

// AwaitModal waits until the bot has opened a modal for the player.
func (p Player) AwaitModal() (modal simulator.Modal) {
	p.discord.t.Helper()
	p.discord.Await("a modal", func() (open bool) {
		modal, open = p.Modal()
		return open
	})
	return modal
}

// Submit is [simulator.Seat.Submit], once the modal is open.
func (p Player) Submit(values ...string) Interaction {
	p.discord.t.Helper()
	p.AwaitModal()
	return p.sent(p.Seat.Submit(values...))
}

// Suggest is [simulator.Seat.Suggest], and waits for the bot's suggestions.
func (p Player) Suggest(typed string) []simulator.Choice {
	p.discord.t.Helper()
	return waitFor(p.discord, "suggestions", p.sent(p.Seat.Suggest(typed)).Suggestions)
}

// Click is [simulator.Seat.Click].
func (p Player) Click(on simulator.Message, name string) Interaction {
	p.discord.t.Helper()
	return p.sent(p.Seat.Click(on, name))
}

// ClickID is [simulator.Seat.ClickID].
func (p Player) ClickID(on simulator.Message, customID string) Interaction {
	p.discord.t.Helper()
	return p.sent(p.Seat.ClickID(on, customID))
}

// ForceClick is [simulator.Seat.ForceClick].
func (p Player) ForceClick(on simulator.Message, customID string, values ...string) Interaction {
	p.discord.t.Helper()
	return p.sent(p.Seat.ForceClick(on, customID, values...))
}

// ForceCommand is [simulator.Seat.ForceCommand].
func (p Player) ForceCommand(data string) Interaction {
	p.discord.t.Helper()
	return p.sent(p.Seat.ForceCommand([]byte(data)))
}

// Choose is [simulator.Seat.Choose].
func (p Player) Choose(on simulator.Message, menu string, values ...string) Interaction {
	p.discord.t.Helper()
	return p.sent(p.Seat.Choose(on, menu, values...))
}

// React is [simulator.Seat.React].
func (p Player) React(on simulator.Message, emoji string) *simulator.ReactionEvent {
	p.discord.t.Helper()
	event, err := p.Seat.React(on, emoji)
	if err != nil {
		p.discord.t.Fatalf("%s cannot react: %v", p.User.Name, err)
	}
	return event
}

func (p Player) sent(in *simulator.Interaction, err error) Interaction {
	p.discord.t.Helper()
	if err != nil {
		p.discord.t.Fatalf("%s cannot do that: %v", p.User.Name, err)
	}
	return Interaction{Interaction: in, discord: p.discord}
}

// Interaction is a [simulator.Interaction] whose waits fail the test.
type Interaction struct {
	*simulator.Interaction
	discord *Discord
}

// Answer is [simulator.Interaction.Answer].
func (in Interaction) Answer() simulator.Answer {
	in.discord.t.Helper()
	return waitFor(in.discord, "an answer", in.Interaction.Answer)
}

// Reply is [simulator.Interaction.Reply].
func (in Interaction) Reply() simulator.Message {
	in.discord.t.Helper()
	return waitFor(in.discord, "a reply", in.Interaction.Reply)
}

// FollowUp is [simulator.Interaction.FollowUp].
func (in Interaction) FollowUp(index int) simulator.Message {
	in.discord.t.Helper()
	return waitFor(in.discord, "a follow-up", func(ctx context.Context) (simulator.Message, error) { return in.Interaction.FollowUp(ctx, index) })
}

// Notice waits for the new message that the interaction brought: the reply, or
// the first follow-up if the bot had already acknowledged a click as an update.
func (in Interaction) Notice() simulator.Message {
	in.discord.t.Helper()
	if kind := in.Answer().Type; kind == simulator.DeferredUpdate || kind == simulator.UpdateMessage {
		return in.FollowUp(0)
	}
	return in.Reply()
}
