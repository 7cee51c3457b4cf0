package bot

import (
	"cmp"
	"context"
	"errors"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/engine/zone"
)

// resultsChoice is the options of the results command. What is zero stays as it is.
type resultsChoice struct {
	channel match.ChannelID
	role    match.RoleID
	zone    string
	off     bool
}

// unknownZoneError is what was typed for a time zone.
type unknownZoneError string

func (unknownZoneError) Error() string { return "no such time zone" }

func readResultsChoice(o *options) (choice resultsChoice, err error) {
	choice = resultsChoice{channel: idOption[match.ChannelID](o, "channel"), role: idOption[match.RoleID](o, "role"), off: orZero(optional[bool](o, "off"))}
	if typed := optional[string](o, "timezone"); typed != nil {
		var known bool
		if choice.zone, known = zone.Find(*typed); !known {
			return choice, unknownZoneError(*typed)
		}
	}
	if choice.off && (choice.channel != 0 || choice.role != 0) {
		return choice, refusal("notice.off_and_on")
	}
	return choice, o.err
}

// results changes where results go, tries that at once, and shows how things stand.
func (b *bot) results(ctx context.Context, r *request) error {
	choice, err := readResultsChoice(&r.options)
	if err != nil {
		return err
	}
	scope, roleLink := r.input.Scope, b.app.RoleInviteURL(r.GuildID)
	if cause, err := b.checkRole(ctx, r, choice.role); err != nil {
		return err
	} else if cause != match.NoTrouble {
		b.reply(r, r.words().ResultsRefused(match.Trouble{Cause: cause}, roleLink))
		return nil
	}
	before, err := b.play.Agenda(ctx, scope)
	if err != nil {
		return err
	}
	after, err := b.chooseResults(ctx, r, choice)
	if err != nil {
		return err
	}
	if trouble := after.Season.PostTrouble; choice.channel != 0 && trouble.Channel == choice.channel {
		if err := b.restoreResults(ctx, before); err != nil {
			return err
		}
		b.reply(r, r.words().ResultsRefused(trouble, roleLink))
		return nil
	}
	if _, err := b.play.ChangeSeason(ctx, scope, (*match.Season).MarkTold); err != nil {
		b.report(r.route, err) // the trouble is then told twice
	}
	b.reply(r, r.words().Results(after, roleLink))
	return nil
}

// chooseResults stores a choice, lifts any pause, and has the server visited.
func (b *bot) chooseResults(ctx context.Context, r *request, choice resultsChoice) (*match.Agenda, error) {
	_, err := b.play.ChangeServer(ctx, r.input.Scope, func(server *match.Server) {
		results, now := &server.Results, b.now()
		server.Calendar.Move(cmp.Or(choice.zone, server.Calendar.ZoneName()), now)
		server.Locale = r.serverLocale()
		results.Role = cmp.Or(choice.role, results.Role)
		if choice.channel != 0 {
			if !results.On() {
				results.Since = server.Calendar.Day(now)
			}
			results.Channel, results.Chosen = choice.channel, r.input.ID
		}
		if choice.off {
			*results = match.Results{}
		}
	})
	if err != nil {
		return nil, err
	}
	_, err = b.play.ChangeSeason(ctx, r.input.Scope, func(season *match.Season) {
		if season.PostTrouble.Cause != match.NoTrouble {
			season.Live.Digest, season.Live.Painted = 0, time.Time{} // so that an edit tries the channel
		}
		season.PostTrouble, season.RoleTrouble = match.Trouble{}, match.Trouble{}
	})
	var after *match.Agenda
	if err == nil {
		after, err = b.visit(ctx, r.input.Scope)
	}
	if err != nil {
		return nil, errors.Join(play.ErrUnsure, err)
	}
	return after, nil
}

// restoreResults takes back a choice whose channel turned out not to work.
func (b *bot) restoreResults(ctx context.Context, before *match.Agenda) error {
	_, err := b.play.ChangeServer(ctx, before.Scope, func(server *match.Server) {
		server.Results, server.Calendar = before.Server.Results, before.Server.Calendar
	})
	if err == nil {
		_, err = b.play.ChangeSeason(ctx, before.Scope, func(season *match.Season) { season.PostTrouble = before.Season.PostTrouble })
	}
	if err != nil {
		return errors.Join(play.ErrUnsure, err)
	}
	return nil
}

// visit does what is due in a server now, and reads how that leaves it.
func (b *bot) visit(ctx context.Context, scope match.Scope) (*match.Agenda, error) {
	if err := b.herald.Visit(ctx, scope.Server); err != nil {
		return nil, err
	}
	return b.play.Agenda(ctx, scope)
}

// checkRole refuses a role that the admin could not give, and tells what keeps the bot from giving it.
func (b *bot) checkRole(ctx context.Context, r *request, id match.RoleID) (match.Cause, error) {
	if id == 0 {
		return match.NoTrouble, nil
	}
	roles, err := b.client.Roles(ctx, r.GuildID)
	var own []string
	if err == nil {
		own, err = b.client.MemberRoles(ctx, r.GuildID, b.app.ID)
	}
	role := roles.Find(id.String())
	manages, below := roles.Reach(r.input.User.String(), r.Member.Roles)
	switch {
	case err != nil && discord.Passing(err):
		return 0, refusal("notice.discord_away")
	case err != nil:
		return 0, refusal("notice.not_a_member")
	case role == nil:
		return match.RoleGone, nil
	case role.Managed || role.ID == r.GuildID:
		return 0, refusal("notice.role_not_givable")
	case !manages || role.Position >= below:
		return 0, refusal("notice.role_not_yours")
	}
	return b.herald.RoleObstacle(&roles, own, id), nil
}

// suggestZones answers the one option that has autocomplete.
func (b *bot) suggestZones(r *request) {
	_, options := commandPath(r.ApplicationCommandData())
	b.sent(autocompleteRoute, r.Responder.Suggest(zone.Search(orZero(optional[string](&options, "timezone")))))
}

// tellTrouble follows the reply to an admin's command with any trouble that no admin has been told of.
func (b *bot) tellTrouble(r *request) {
	ctx, cancel := context.WithTimeout(context.Background(), longBudget)
	defer cancel()
	if !r.Responder.AwaitReply(ctx) {
		return
	}
	agenda, err := b.play.Agenda(ctx, r.input.Scope)
	if err != nil {
		return // the next command looks again
	}
	b.followServerLanguage(ctx, r, agenda)
	told := false
	for _, trouble := range []match.Trouble{agenda.Season.PostTrouble, agenda.Season.RoleTrouble} {
		if trouble.Cause != match.NoTrouble && !trouble.Told {
			told = b.sent(r.route, r.Responder.Reply(r.words().Paused(trouble, b.app.RoleInviteURL(r.GuildID))))
		}
	}
	if told {
		if _, err := b.play.ChangeSeason(ctx, r.input.Scope, (*match.Season).MarkTold); err != nil {
			b.report(r.route, err)
		}
	}
}
