package bot

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"twenty48/bot/discord"
	"twenty48/bot/internal/announce"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
	"twenty48/engine/zone"
	"twenty48/render"
)

const (
	errNotGivable = refusal("notice.role_not_givable")
	errSameRole   = refusal("notice.same_role")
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
			err = b.checkChoice(ctx, r, state, &choice)
		}
		if err != nil {
			b.refuseChoice(r, &choice, err)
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
		b.markReported(ctx, r, state)
		b.showPanel(ctx, r, state, r.pageFor(&choice))
		return nil
	}
}

// pageFor is the page of the panel that a button asks for, or else the one that shows a choice.
func (r *request) pageFor(choice *play.ResultsChoice) report.PanelPage {
	morning := choice.Hour != nil || choice.Ping != nil || choice.Language != nil || choice.Zone != "" || r.control.Verb == render.VerbResultsZone
	if morning && choice.Channel == 0 && choice.Role == nil && !choice.Off {
		return report.MorningPage
	}
	return report.PanelPage(r.control.Number)
}

// answerOnPanel replaces the panel if the request comes from there, and otherwise replies.
func (b *bot) answerOnPanel(r *request, message *render.Message) {
	if r.Message != nil && r.control.Verb != render.VerbSetup {
		b.replace(r, message)
	} else {
		b.reply(r, message)
	}
}

// showPanel leaves out what it cannot read, so that an admin can always change the settings.
func (b *bot) showPanel(ctx context.Context, r *request, state *season.ServerState, page report.PanelPage) {
	panel, err := b.play.Panel(ctx, state)
	panel.Uncounted = err != nil
	var pingErr error
	if state.Setup.Ping != 0 {
		panel.PingFailures, pingErr = b.announcer.CheckPing(ctx, state)
	}
	if err := cmp.Or(err, pingErr); err != nil {
		b.report(r.route, err)
	}
	panel.Page, panel.RoleLink = page, b.app.RoleInviteURL(r.GuildID)
	b.answerOnPanel(r, r.printer().Panel(state, &panel))
}

// refuseChoice says why nothing was changed. For one channel or role it offers to try that again.
func (b *bot) refuseChoice(r *request, choice *play.ResultsChoice, err error) {
	var notice *render.Message
	if obstacle, ok := errors.AsType[obstacleError](err); ok {
		notice = r.printer().Obstacle(season.Failure(obstacle), b.app.RoleInviteURL(r.GuildID))
	} else {
		notice = b.explain(r, err)
	}
	retry := render.Control{Server: r.input.Scope.Server}
	switch {
	case errors.Is(err, errNotGivable), errors.Is(err, errSameRole): // another try would not help
	case r.control.Verb == render.VerbResultsZone:
		retry.Verb = render.VerbResultsZone
	case choice.Channel != 0 && *choice == play.ResultsChoice{Channel: choice.Channel}:
		retry.Verb, retry.Choice = render.VerbResultsChannel, uint64(choice.Channel)
	case choice.Role != nil && *choice == play.ResultsChoice{Role: choice.Role}:
		retry.Verb, retry.Choice = render.VerbResultsRole, uint64(*choice.Role)
	case choice.Ping != nil && *choice == play.ResultsChoice{Ping: choice.Ping}:
		retry.Verb, retry.Choice = render.VerbResultsPing, uint64(*choice.Ping)
	}
	b.answerOnPanel(r, r.printer().RefusedChoice(notice, retry, r.pageFor(choice)))
}

// readOptions reads the command. With no option, as from the Set up button, nothing changes.
func readOptions(r *request, state *season.ServerState) (choice play.ResultsChoice, err error) {
	o := &r.options
	off := optional[bool](o, "off")
	choice = play.ResultsChoice{Channel: idOption[match.ChannelID](o, "channel"), Off: orZero(off)}
	if role := idOption[match.RoleID](o, "role"); role != 0 {
		choice.Role = &role
	}
	if role := idOption[match.RoleID](o, "ping"); role != 0 {
		choice.Ping = &role
	}
	if optional[float64](o, "hour") != nil {
		choice.Hour = new(o.integer("hour", 0, 23))
	}
	if typed := optional[string](o, "timezone"); typed != nil {
		if choice.Zone, err = findZone(*typed); err != nil {
			return play.ResultsChoice{}, err
		}
	}
	switch {
	case o.err != nil:
		return play.ResultsChoice{}, o.err
	case choice.Off && (choice.Channel != 0 || choice.Role != nil):
		return choice, refusal("notice.off_and_on")
	case off != nil && !*off && choice.Channel == 0 && !state.Server.Results.On():
		choice.Channel = state.Setup.LastChannel
	}
	return choice, nil
}

// readControl reads a select or a button of the panel.
func readControl(r *request, state *season.ServerState) (choice play.ResultsChoice, err error) {
	value := strconv.FormatUint(r.control.Choice, 10)
	if values := r.MessageComponentData().Values; len(values) > 0 {
		value = values[0]
	}
	switch r.control.Verb {
	case render.VerbResultsChannel:
		choice.Channel = match.ParseID[match.ChannelID](value)
	case render.VerbResultsRole:
		choice.Role = new(match.ParseID[match.RoleID](value))
	case render.VerbResultsPing:
		choice.Ping = new(match.ParseID[match.RoleID](value))
	case render.VerbResultsHour:
		hour, err := strconv.Atoi(value)
		if err != nil || hour < 0 || hour > 23 {
			return choice, badOptionError("hour")
		}
		choice.Hour = &hour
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

// checkChoice refuses a channel or a role that the bot could not use. A role that is only pinged is
// taken even if the bot cannot give it, and the panel then says so.
func (b *bot) checkChoice(ctx context.Context, r *request, state *season.ServerState, choice *play.ResultsChoice) error {
	role, ping := orZero(choice.Role), orZero(choice.Ping)
	if role != 0 && role == *cmp.Or(choice.Ping, &state.Setup.Ping) || ping != 0 && ping == *cmp.Or(choice.Role, &state.Server.Results.Role) {
		return errSameRole
	}
	err := b.checkRole(ctx, r, ping, announce.BarredForPing)
	if obstacle, _ := errors.AsType[obstacleError](err); obstacle.Cause == season.CannotManageRoles || obstacle.Cause == season.RoleTooHigh {
		err = nil
	}
	return cmp.Or(err, b.checkRole(ctx, r, role, 0), b.checkChannel(ctx, r, choice.Channel))
}

func (b *bot) checkChannel(ctx context.Context, r *request, id match.ChannelID) error {
	if id == 0 {
		return nil
	}
	cause, err := b.announcer.CheckChannel(ctx, r.input.Scope.Server, id)
	return checkResult(season.Failure{Cause: cause, Channel: id}, err)
}

// warnAdmin sends unreported permission problems, after the reply to an admin's command.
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
	if warning := r.printer().Warnings(&state.Season, b.app.RoleInviteURL(r.GuildID)); warning != nil && b.sent(r.route, r.Responder.Reply(warning)) {
		b.markReported(ctx, r, state)
	}
}

func (b *bot) markReported(ctx context.Context, r *request, state *season.ServerState) {
	if !state.Season.Unreported() {
		return
	}
	if _, err := b.play.ChangeSeason(ctx, r.input.Scope, (*season.Season).MarkReported); err != nil {
		b.report(r.route, err) // an admin is then told again
	}
}
