package bot

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	// storeBudget runs from an input's arrival. It leaves time to send a notice within Discord's
	// three seconds, however many inputs are queued behind a store that hangs.
	storeBudget = 1800 * time.Millisecond
	// longBudget is for work that spans many keys. The responder defers its reply.
	longBudget = 30 * time.Second
)

// request is an interaction, parsed.
type request struct {
	*discord.Interaction
	route   string
	input   play.Input
	options options        // of a command
	control render.Control // of a click
}

// Interaction queues an interaction on its actor's lane, or refuses it.
func (b *bot) Interaction(interaction *discord.Interaction) {
	r := &request{Interaction: interaction, route: unknownRoute, input: play.Input{
		ID:   match.ParseID[match.InputID](interaction.ID),
		Seat: match.Seat{User: match.ParseID[match.UserID](interaction.Actor().ID)},
	}}
	if r.input.ID == 0 || r.input.User == 0 {
		b.refuse(r, errUnknown)
		return
	}
	if repeated, _ := b.deliveries.ContainsOrAdd(r.input.ID, struct{}{}); repeated {
		r.Responder.Discard()
		return
	}
	if !b.limits.allowInput(r.input.User) {
		b.refuse(r, errTooFast)
	} else if !b.lanes.submit(r.input.User, func() { b.serve(r) }) {
		b.refuse(r, errCrowded)
	}
}

// serve runs a request's handler, and answers for it if it fails.
func (b *bot) serve(r *request) {
	err := errPanic
	b.tasks.guard(func() { err = b.handle(r) })
	if err != nil {
		b.refuse(r, err)
		return
	}
	b.metrics.count(r.route, served)
	b.metrics.duration.Observe(time.Since(r.Received).Seconds())
}

func (b *bot) handle(r *request) error {
	route, err := r.parse()
	if err != nil {
		return err
	}
	budget := storeBudget
	if route.long {
		budget = longBudget
	}
	ctx, cancel := context.WithDeadline(context.Background(), r.Received.Add(budget))
	defer cancel()
	switch {
	case ctx.Err() != nil:
		return errLate
	case route.admin && !r.input.Scope.IsServer():
		return play.ErrServerOnly
	case route.admin && !r.byAdmin():
		return errNotAdmin
	case !route.anyone && !r.byOwner():
		b.reply(r, render.NotYours())
		return nil
	}
	return route.handle(b, ctx, r)
}

// parse finds the request's route and fills in the rest of its input.
func (r *request) parse() (route, error) {
	var found route
	var name string
	switch data := r.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		name, r.options = commandPath(data)
		found = commandRoutes[name]
	case discordgo.MessageComponentInteractionData:
		control, err := render.ParseControl(data.CustomID)
		if err != nil || control.Server != 0 && control.Server != match.ParseID[match.ServerID](r.GuildID) {
			return route{}, errUnknown
		}
		name, r.control = string(control.Verb), control
		found = controlRoutes[control.Verb]
	}
	if found.handle == nil || r.Type == discordgo.InteractionApplicationCommandAutocomplete {
		return route{}, errUnknown
	}
	r.route = name
	r.input.Name, r.input.Scope = r.ActorName(), r.scope()
	r.input.Place = match.Place{
		Channel: match.ParseID[match.ChannelID](r.ChannelID), Parent: match.ParseID[match.ChannelID](r.ParentChannelID()),
	}
	return found, nil
}

// scope is the one that a control names, so that its game is found even if the app has since been
// added to the server. Otherwise it follows from how the app is installed there.
func (r *request) scope() match.Scope {
	switch {
	case r.control.Server != 0:
		return match.Scope{Server: r.control.Server}
	case r.control.Owner == 0 && r.InstalledInServer():
		return match.Scope{Server: match.ParseID[match.ServerID](r.GuildID)}
	default:
		return match.Scope{User: r.input.User}
	}
}

func (r *request) byOwner() bool { return r.control.Owner == 0 || r.control.Owner == r.input.User }

// byAdmin is checked here too, since a server can open a command to any role.
func (r *request) byAdmin() bool {
	return r.Member != nil && r.Member.Permissions&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) != 0
}

func (r *request) clickedMessage() match.MessageID {
	return match.ParseID[match.MessageID](r.Message.ID)
}

func (r *request) clickedInPrivate() bool {
	return r.Message.Flags&discordgo.MessageFlagsEphemeral != 0
}

// reachableByChannel reports whether the clicked message can be edited without the click's token.
func (r *request) reachableByChannel() bool {
	return !r.clickedInPrivate() && (r.InBotDM() || r.InstalledInServer() && r.AppPermissions&discordgo.PermissionViewChannel != 0)
}

// reply answers with new messages, in order.
func (b *bot) reply(r *request, messages ...*render.Message) {
	b.tasks.call(func() { b.replyNow(r, messages...) })
}

func (b *bot) replyNow(r *request, messages ...*render.Message) {
	for _, message := range messages {
		if !b.sent(r.route, r.Responder.Reply(message)) {
			return
		}
	}
}

// replace answers a click by replacing its message.
func (b *bot) replace(r *request, message *render.Message) {
	b.painter.show(r.clickedMessage(), b.clickFrame(r, func() *render.Message { return message }))
}

// clickFrame answers a click with one call: the edit or, if it is overtaken, a silent acknowledgement.
func (b *bot) clickFrame(r *request, draw func() *render.Message) *frame {
	return &frame{
		paint: func() {
			message := draw()
			err := r.Responder.Update(message)
			b.sent(r.route, err)
			// The answer came too late, but what it was to show is stored.
			if errors.Is(err, discord.ErrExpired) && r.reachableByChannel() {
				b.editMessage(r.route, r.ChannelID, r.Message.ID, message)
			}
		},
		skip: func() { b.sent(r.route, r.Responder.Acknowledge()) },
	}
}

// sent reports whether a call to Discord went through, and logs it if not.
func (b *bot) sent(route string, err error) bool {
	if err != nil && !errors.Is(err, discord.ErrAlreadyAnswered) {
		b.metrics.unsent.Inc()
		b.log.Warn("Discord did not take an answer", "route", route, "error", err)
	}
	return err == nil
}
