package bot

import (
	"context"
	"errors"

	"twenty48/bot/discord"
	"twenty48/bot/internal/announce"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/engine/zone"
	"twenty48/render"
)

// unknownZoneError is what was typed for a time zone.
type unknownZoneError string

func (unknownZoneError) Error() string { return "no such time zone" }

// obstacleError refuses a channel or a role that the bot could not use.
type obstacleError season.Failure

func (obstacleError) Error() string { return "the bot cannot use the channel or the role" }

// choiceReader reads what an admin wants to change, given how things stand.
type choiceReader func(*request, *season.ServerState) (play.ResultsChoice, error)

// results makes the handler of the results command, or of one of its panel's controls. It checks the
// whole choice before it stores any of it, and then shows the panel.
func results(read choiceReader) handler {
	return func(b *bot, ctx context.Context, r *request) error {
		state, err := b.play.ServerState(ctx, r.input.Scope)
		if err != nil {
			return err
		}
		choice, err := read(r, state)
		if err == nil {
			err = b.checkChoice(ctx, r, &choice)
		}
		if err != nil {
			b.refuseChoice(r, state, err)
			return nil
		}
		changed := choice != play.ResultsChoice{}
		if changed {
			r.input.ServerLocale = r.serverLocale()
			if err := b.play.ChooseResults(ctx, r.input, choice); errors.Is(err, play.ErrPartial) {
				b.report(r.route, err) // the choice itself is stored
			} else if err != nil {
				return err
			}
		}
		if changed || state.Season.HasFailure() {
			if err := b.announcer.Retry(ctx, r.input.Scope); err != nil {
				b.report(r.route, err) // a run of the announcer is scheduled anyway
			}
			if state, err = b.play.ServerState(ctx, r.input.Scope); err != nil && changed {
				b.report(r.route, err)
				return refusal("notice.results_saved")
			} else if err != nil {
				return err
			}
		}
		b.markTold(ctx, r, state)
		b.showPanel(r, state)
		return nil
	}
}

// onPanel reports whether the request comes from the results panel, which then shows its outcome.
func (r *request) onPanel() bool { return r.Message != nil && r.control.Verb != render.VerbSetup }

func (b *bot) showPanel(r *request, state *season.ServerState) {
	panel := r.printer().Results(state, b.app.RoleInviteURL(r.GuildID))
	if r.onPanel() {
		b.replace(r, panel)
	} else {
		b.reply(r, panel)
	}
}

// refuseChoice also redraws the panel, whose select would otherwise go on showing what was refused.
func (b *bot) refuseChoice(r *request, state *season.ServerState, err error) {
	var notice *render.Message
	if obstacle, ok := errors.AsType[obstacleError](err); ok {
		notice = r.printer().ResultsRefused(season.Failure(obstacle), b.app.RoleInviteURL(r.GuildID))
	} else {
		notice = b.explain(r, err)
	}
	if !r.onPanel() {
		b.reply(r, notice)
		return
	}
	b.followUp(r, notice)
	b.showPanel(r, state)
}

// readOptions reads the command. With no option, as from the Set up button, nothing changes.
func readOptions(r *request, state *season.ServerState) (choice play.ResultsChoice, err error) {
	o := &r.options
	off := optional[bool](o, "off")
	choice = play.ResultsChoice{Channel: idOption[match.ChannelID](o, "channel"), Off: orZero(off)}
	if role := idOption[match.RoleID](o, "role"); role != 0 {
		choice.Role = &role
	}
	if typed := optional[string](o, "timezone"); typed != nil {
		if choice.Zone, err = findZone(*typed); err != nil {
			return choice, err
		}
	}
	switch {
	case choice.Off && (choice.Channel != 0 || choice.Role != nil):
		return choice, refusal("notice.off_and_on")
	case off != nil && !*off && choice.Channel == 0 && !state.Server.Results.On():
		choice.Channel = state.Setup.LastChannel
	}
	return choice, o.err
}

// readControl reads a select or a button of the panel.
func readControl(r *request, state *season.ServerState) (choice play.ResultsChoice, err error) {
	var value string
	if values := r.MessageComponentData().Values; len(values) > 0 {
		value = values[0]
	}
	switch r.control.Verb {
	case render.VerbResultsChannel:
		choice.Channel = match.ParseID[match.ChannelID](value)
	case render.VerbResultsRole:
		choice.Role = new(match.ParseID[match.RoleID](value))
	case render.VerbResultsWinner:
		if value == render.RoleForNobody {
			choice.Role = new(match.RoleID)
		} else {
			choice.RoleForLeague = new(value == render.RoleForLeague)
		}
	case render.VerbResultsLanguage:
		if choice.Language = new(match.Locale); value != render.DiscordsLanguage {
			*choice.Language = render.For(match.Locale(value)).Locale()
		}
	case render.VerbResultsOff:
		choice.Off = true
	case render.VerbResultsOn:
		if !state.Server.Results.On() {
			choice.Channel = state.Setup.LastChannel
		}
	}
	return choice, nil
}

func (b *bot) askZone(_ context.Context, r *request) error {
	title, input := r.printer().ZoneForm()
	form := discord.Modal{CustomID: r.control.String(), Title: title}
	form.Inputs = append(form.Inputs, input)
	b.inBackground(func() { b.sent(r.route, r.Responder.ShowModal(form)) })
	return nil
}

func readZoneForm(r *request, _ *season.ServerState) (choice play.ResultsChoice, err error) {
	choice.Zone, err = findZone(r.Input(render.ZoneInput))
	return choice, err
}

func findZone(typed string) (string, error) {
	if name, known := zone.Find(typed); known {
		return name, nil
	}
	return "", unknownZoneError(typed)
}

// suggestZones answers the one option that has autocomplete.
func (b *bot) suggestZones(r *request) {
	_, options := commandPath(r.ApplicationCommandData())
	b.sent(autocompleteRoute, r.Responder.Suggest(zone.Search(orZero(optional[string](&options, "timezone")))))
}

func (b *bot) checkChoice(ctx context.Context, r *request, choice *play.ResultsChoice) error {
	var failure season.Failure
	var err error
	if role := orZero(choice.Role); role != 0 {
		failure.Cause, err = b.checkRole(ctx, r, role)
	}
	if choice.Channel != 0 && failure.Cause == season.NoFailure && err == nil {
		failure.Channel = choice.Channel
		failure.Cause, err = b.checkChannel(ctx, r, choice.Channel)
	}
	switch _, explained := errors.AsType[refusal](err); {
	case explained:
		return err
	case err != nil && discord.IsTransient(err):
		return refusal("notice.discord_away")
	case err != nil:
		return refusal("notice.not_a_member")
	case failure.Cause != season.NoFailure:
		return obstacleError(failure)
	}
	return nil
}

// checkChannel needs no call for a channel that was just picked, since the interaction has the bot's permissions there.
func (b *bot) checkChannel(ctx context.Context, r *request, id match.ChannelID) (season.Cause, error) {
	if permissions, known := r.AppPermissionsIn(id.String()); known {
		return announce.MissingPermission(permissions), nil
	}
	return b.announcer.CheckChannel(ctx, r.input.Scope.Server, id)
}

// checkRole refuses a role that the admin could not give, and tells what keeps the bot from giving it.
func (b *bot) checkRole(ctx context.Context, r *request, id match.RoleID) (season.Cause, error) {
	roles, err := b.announcer.ReadRoles(ctx, r.input.Scope.Server)
	switch admin, role := r.input.User.String(), roles.Find(id.String()); {
	case err != nil || role == nil:
		return season.RoleGone, err
	case role.Managed || role.ID == r.GuildID:
		return season.NoFailure, refusal("notice.role_not_givable")
	case !roles.CanManage(admin, r.Member.Roles) || !roles.Outranks(admin, r.Member.Roles, role):
		return season.NoFailure, refusal("notice.role_not_yours")
	}
	return b.announcer.CheckRole(ctx, &roles, id)
}

// warnAdmin follows the reply to an admin's command with any failure that no admin has been told of.
func (b *bot) warnAdmin(r *request) {
	ctx, cancel := context.WithTimeout(b.running, longBudget)
	defer cancel()
	if !r.Responder.AwaitReply(ctx) {
		return
	}
	state, err := b.play.ServerState(ctx, r.input.Scope)
	if err != nil {
		return // the next command looks again
	}
	b.followServerLanguage(ctx, r, state)
	told := false
	for _, warning := range r.printer().Warnings(&state.Season, b.app.RoleInviteURL(r.GuildID)) {
		told = b.sent(r.route, r.Responder.Reply(warning))
	}
	if told {
		b.markTold(ctx, r, state)
	}
}

func (b *bot) markTold(ctx context.Context, r *request, state *season.ServerState) {
	if !state.Season.Unreported() {
		return
	}
	if _, err := b.play.ChangeSeason(ctx, r.input.Scope, (*season.Season).MarkReported); err != nil {
		b.report(r.route, err) // an admin is then told again
	}
}
