package render

import (
	"cmp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/engine/zone"
)

// The values of the select that says who gets the winner's role.
const (
	roleForWeek   = "week"
	RoleForLeague = "league"
	RoleForNobody = "nobody"
)

// ZoneInput is the custom id of the input of [Printer.ZoneForm].
const ZoneInput = "zone"

// Results is the panel that shows and changes what is posted where.
func (p *Printer) Results(state *season.ServerState, roleLink string) *Message {
	results, current := &state.Server.Results, &state.Season
	channel, role, text := p.say("results.none"), p.say("results.none"), p.say("results.off")
	if results.On() {
		channel, text = channelMention(results.Channel), p.say("results.on")
	} else if last := state.Setup.LastChannel; last != 0 {
		channel, text = channelMention(last), p.say("results.turned_off")
	}
	if results.Role != 0 {
		role = roleMention(results.Role)
	}
	embed := &discordgo.MessageEmbed{
		Title: p.say("results.title"), Description: text,
		Fields: []*discordgo.MessageEmbedField{
			inline(p.say("results.channel"), channel), inline(p.say("results.role"), role), field(p.say("results.zone"), p.zoneLines(state)),
		},
	}
	for _, failure := range []season.Failure{current.PostFailure, current.RoleFailure} {
		if failure.Cause != season.NoFailure {
			embed.Fields = append(embed.Fields, field(p.say("results.paused"), p.obstacle(failure)))
		}
	}
	if unknown := current.UnknownHolders; unknown.Count > 0 && (!unknown.Reported || results.On() && unknown.Role == results.Role) {
		embed.Fields = append(embed.Fields, field("⚠️ "+p.say("results.role"), p.unknownHolders(unknown)))
	}
	return Private(card(embed, p.resultsControls(state, roleLink)...))
}

func (p *Printer) zoneLines(state *season.ServerState) string {
	calendar := &state.Server.Calendar
	today, there := calendar.Day(state.Now), state.Now.In(zone.Location(calendar.Zone))
	return p.fill("results.zone_lines", places{
		"Zone": escape(zone.Label(calendar.Zone)), "Time": there.Format("15:04"),
		"When": relative(calendar.Start(today + 1)), "Later": relative(calendar.Start(today + 2)),
	})
}

// resultsControls fills the five rows that a message may have.
func (p *Printer) resultsControls(state *season.ServerState, roleLink string) []discordgo.MessageComponent {
	results, setup, control := &state.Server.Results, &state.Setup, Control{Server: state.Scope.Server}
	channel := discordgo.SelectMenu{
		MenuType: discordgo.ChannelSelectMenu, Placeholder: p.say("results.choose_channel"),
		ChannelTypes: []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews},
	}
	if results.On() {
		channel.DefaultValues = []discordgo.SelectMenuDefaultValue{{ID: results.Channel.String(), Type: discordgo.SelectMenuDefaultValueChannel}}
	}
	role := discordgo.SelectMenu{MenuType: discordgo.RoleSelectMenu, Placeholder: p.say("results.choose_role"), MinValues: new(0)}
	winner := discordgo.SelectMenu{Options: []discordgo.SelectMenuOption{
		{Label: p.say("results.role_for_week"), Value: roleForWeek, Default: !setup.RoleForLeague},
		{Label: p.say("results.role_for_league"), Value: RoleForLeague, Default: setup.RoleForLeague},
	}}
	if results.Role != 0 {
		role.DefaultValues = []discordgo.SelectMenuDefaultValue{{ID: results.Role.String(), Type: discordgo.SelectMenuDefaultValueRole}}
		winner.Options = append(winner.Options, discordgo.SelectMenuOption{Label: p.say("results.role_for_nobody"), Value: RoleForNobody})
	}
	language := discordgo.SelectMenu{Options: []discordgo.SelectMenuOption{
		{Label: p.say("results.discords_language"), Value: DiscordsLanguage, Default: setup.Language == ""},
	}}
	for _, other := range Languages() {
		label := p.fill("results.language", places{"Name": other.LanguageName()})
		language.Options = append(language.Options, discordgo.SelectMenuOption{Label: label, Value: string(other.locale), Default: setup.Language == other.locale})
	}

	buttons := []discordgo.Button{control.button(VerbResultsZone, p.say("results.zone"))}
	if results.On() {
		buttons = append(buttons, control.button(VerbResultsOff, p.say("button.turn_off")))
	} else if setup.LastChannel != 0 {
		buttons = append(buttons, styled(discordgo.PrimaryButton, control.button(VerbResultsOn, p.say("button.turn_on"))))
	}
	buttons = append(buttons, p.grantButton(state.Season.RoleFailure, roleLink)...)
	return []discordgo.MessageComponent{
		control.selectRow(VerbResultsChannel, channel), control.selectRow(VerbResultsRole, role),
		control.selectRow(VerbResultsWinner, winner), control.selectRow(VerbResultsLanguage, language), row(buttons...),
	}
}

// selectRow makes the control into a select, which takes a row.
func (c Control) selectRow(verb Verb, menu discordgo.SelectMenu) discordgo.MessageComponent {
	c.Verb = verb
	menu.CustomID = c.String()
	return discordgo.ActionsRow{Components: []discordgo.MessageComponent{menu}}
}

// ZoneForm is what the modal that asks for a time zone shows.
func (p *Printer) ZoneForm() (title string, input discordgo.TextInput) {
	return p.say("results.zone"), discordgo.TextInput{
		CustomID: ZoneInput, Label: p.say("results.zone_label"), Placeholder: "Berlin, UTC+1", Required: true, MaxLength: 100,
	}
}

// UnknownZone refuses a time zone, and suggests some that are like it.
func (p *Printer) UnknownZone(typed string) Notice {
	advice := p.say("results.zone_advice")
	if suggested := zone.Suggest(typed); len(suggested) > 0 {
		advice = p.fill("results.zone_suggestions", places{"Zones": "`" + strings.Join(suggested, "`, `") + "`"})
	}
	return Notice(p.fill("results.unknown_zone", places{"Word": escape(plain(typed))}) + " " + advice)
}

func roleMention(role match.RoleID) string { return "<@&" + role.String() + ">" }

var obstacles = map[season.Cause]Key{
	season.ChannelGone:       "trouble.channel_gone",
	season.CannotView:        "trouble.cannot_view",
	season.CannotSend:        "trouble.cannot_send",
	season.CannotEmbed:       "trouble.cannot_embed",
	season.RoleGone:          "trouble.role_gone",
	season.CannotManageRoles: "trouble.cannot_manage_roles",
	season.RoleTooHigh:       "trouble.role_too_high",
	season.RoleTooStrong:     "trouble.role_too_strong",
}

// obstacle says what is wrong, and how to mend it.
func (p *Printer) obstacle(failure season.Failure) string {
	if failure.TwoFactor && failure.Cause == season.CannotManageRoles {
		return p.say("trouble.two_factor")
	}
	return p.fill(cmp.Or(obstacles[failure.Cause], "trouble.refused"), places{"Channel": channelMention(failure.Channel)})
}

func (p *Printer) unknownHolders(unknownHolders season.UnknownHolders) string {
	return p.count("trouble.strays", unknownHolders.Count, places{"Role": roleMention(unknownHolders.Role)})
}

// grantButton is the link that grants Manage Roles, if that is what is missing.
func (p *Printer) grantButton(failure season.Failure, link string) []discordgo.Button {
	if failure.Cause != season.CannotManageRoles || failure.TwoFactor {
		return nil
	}
	return []discordgo.Button{linkButton(p.say("button.grant_roles"), link)}
}

func (p *Printer) failureNotice(text string, failure season.Failure, roleLink string) *Message {
	message := Notice(text).Message()
	if grant := p.grantButton(failure, roleLink); grant != nil {
		message.Components = []discordgo.MessageComponent{row(grant...)}
	}
	return message
}

// ResultsRefused says why a channel or a role was not taken.
func (p *Printer) ResultsRefused(failure season.Failure, roleLink string) *Message {
	return p.failureNotice(p.obstacle(failure)+" "+p.say("notice.cancelled"), failure, roleLink)
}

// Paused tells an admin of failure that has come up since the results were set up.
func (p *Printer) Paused(failure season.Failure, roleLink string) *Message {
	heading := p.say("results.posts_paused")
	if failure.Channel == 0 {
		heading = p.say("results.role_paused")
	}
	return p.failureNotice(heading+" "+p.obstacle(failure)+"\n"+p.say("results.retry"), failure, roleLink)
}

// Warnings is a message for each of a season's troubles that no admin has been told of.
func (p *Printer) Warnings(current *season.Season, roleLink string) (warnings []*Message) {
	for _, failure := range []season.Failure{current.PostFailure, current.RoleFailure} {
		if failure.Unreported() {
			warnings = append(warnings, p.Paused(failure, roleLink))
		}
	}
	if current.UnknownHolders.Count > 0 && !current.UnknownHolders.Reported {
		warnings = append(warnings, Notice("⚠️ "+p.unknownHolders(current.UnknownHolders)).Message())
	}
	return warnings
}
