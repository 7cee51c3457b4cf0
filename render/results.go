package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/report"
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

// ResultsChannelTypes are the kinds of channel that results can go to. A forum post is a public thread.
func ResultsChannelTypes() []discordgo.ChannelType {
	return []discordgo.ChannelType{
		discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildStageVoice,
		discordgo.ChannelTypeGuildPublicThread, discordgo.ChannelTypeGuildNewsThread,
	}
}

// Panel shows and changes what is posted where. Each of its pages lists all that needs an admin.
func (p *Printer) Panel(state *season.ServerState, panel *report.Panel) *Message {
	page := p.resultsPage
	if panel.Page == report.MorningPage {
		page = p.morningPage
	}
	embed, selects, buttons := page(state, panel)
	warn := func(heading Key, text string) {
		embed.Fields = append(embed.Fields, field("⚠️ "+p.say(heading), text))
	}
	current, results := &state.Season, &state.Server.Results
	if state.Damage != nil {
		warn("panel.damaged", p.say("trouble.damaged"))
	}
	if current.PostFailure.Cause != season.NoFailure {
		warn("panel.paused", p.obstacle(current.PostFailure))
	}
	if current.RoleFailure.Cause != season.NoFailure {
		warn("results.role", p.obstacle(current.RoleFailure))
	}
	if unknown := current.UnknownHolders; unknown.Count > 0 && (!unknown.Reported || results.On() && unknown.Role == results.Role) {
		warn("results.role", p.unknownHolders(unknown))
	}
	for _, failure := range panel.PingFailures {
		warn("panel.ping", p.obstacle(failure))
	}
	buttons = append(buttons, p.grantButton(panel.RoleLink, append(panel.PingFailures, current.RoleFailure)...)...)
	return Private(card(embed, append(selects, row(buttons...))...))
}

// resultsPage has the channel, the winner's role, and how the server is doing.
func (p *Printer) resultsPage(state *season.ServerState, panel *report.Panel) (embed *discordgo.MessageEmbed, selects []discordgo.MessageComponent, buttons []discordgo.Button) {
	results, setup, control := &state.Server.Results, &state.Setup, Control{Server: state.Scope.Server}
	embed = &discordgo.MessageEmbed{Title: p.say("results.title"), Description: p.say("results.off")}
	if !panel.Uncounted {
		embed.Fields = append(embed.Fields, p.turnout(panel))
	}
	channel := discordgo.SelectMenu{MenuType: discordgo.ChannelSelectMenu, Placeholder: p.say("results.choose_channel"), ChannelTypes: ResultsChannelTypes()}
	buttons = append(buttons, pageButton(state.Scope, report.MorningPage, p.say("panel.morning")))
	if results.On() {
		embed.Description = p.fill("panel.on", places{"Channel": channelMention(results.Channel), "Time": clock(setup.Hour), "Zone": zoneLabel(state)})
		channel.DefaultValues = []discordgo.SelectMenuDefaultValue{{ID: results.Channel.String(), Type: discordgo.SelectMenuDefaultValueChannel}}
		buttons = append(buttons, control.button(VerbResultsOff, p.say("button.turn_off")))
	} else if setup.LastChannel != 0 {
		embed.Description = p.fill("panel.turned_off", places{"Channel": channelMention(setup.LastChannel)})
		buttons = append(buttons, styled(discordgo.PrimaryButton, control.button(VerbResultsOn, p.say("button.turn_on"))))
	}
	selects = append(selects, control.selectRow(VerbResultsChannel, channel), control.selectRow(VerbResultsRole, roleSelect(results.Role, p.say("results.choose_role"))))
	if results.Role != 0 {
		embed.Fields = append(embed.Fields, field(p.say("results.role"), roleMention(results.Role)))
		selects = append(selects, control.selectRow(VerbResultsWinner, discordgo.SelectMenu{Options: []discordgo.SelectMenuOption{
			{Label: p.say("results.role_for_league"), Value: RoleForLeague, Default: setup.RoleForLeague},
			{Label: p.say("results.role_for_week"), Value: roleForWeek, Default: !setup.RoleForLeague},
			{Label: p.say("results.role_for_nobody"), Value: RoleForNobody},
		}}))
	}
	return embed, selects, buttons
}

// turnout counts the players of this week and the last, in all and by game.
func (p *Printer) turnout(panel *report.Panel) *discordgo.MessageEmbedField {
	line := func(label Key, now, before int) string {
		return p.say(label) + dot + "**" + p.number(now) + "** (" + p.number(before) + ")"
	}
	lines := []string{line("panel.all_games", panel.ThisWeek.Players, panel.LastWeek.Players)}
	for _, game := range countedGames {
		if now, before := panel.ThisWeek.ByMode[game.mode], panel.LastWeek.ByMode[game.mode]; now+before > 0 {
			lines = append(lines, line(game.label, now, before))
		}
	}
	return field(p.say("panel.players"), strings.Join(lines, "\n"))
}

var countedGames = []struct {
	mode  match.Mode
	label Key
}{
	{match.ModePuzzle, "panel.puzzle"}, {match.ModeDaily, "panel.daily"}, {match.ModeSolo, "panel.solo"},
	{match.ModeRelay, "panel.relay"}, {match.ModeDuel, "panel.duel"}, {match.ModeEvent, "panel.event"},
}

// morningPage has the hour, the role to ping, the language and the time zone.
func (p *Printer) morningPage(state *season.ServerState, _ *report.Panel) (embed *discordgo.MessageEmbed, selects []discordgo.MessageComponent, buttons []discordgo.Button) {
	setup, calendar, control := &state.Setup, &state.Server.Calendar, Control{Server: state.Scope.Server}
	next, ping, today := p.say("results.off"), p.say("panel.no_ping"), calendar.Day(state.Now)
	if at := state.NextMorning(); !at.IsZero() {
		next = p.fill("panel.next_post", when(at))
	} else if state.Server.Results.On() {
		next = p.say("panel.waits_for_play")
	}
	if setup.Ping != 0 {
		ping = p.fill("panel.pings", places{"Role": roleMention(setup.Ping)})
	}
	embed = &discordgo.MessageEmbed{Title: p.say("panel.morning"), Description: next, Fields: []*discordgo.MessageEmbedField{
		field(p.say("panel.ping"), ping),
		field(p.say("results.zone"), p.fill("results.zone_lines", places{
			"Zone": zoneLabel(state), "Time": state.Now.In(zone.Location(calendar.Zone)).Format("15:04"),
			"When": relative(calendar.Start(today + 1)), "Later": relative(calendar.Start(today + 2)),
		})),
	}}
	var hours discordgo.SelectMenu
	for hour := range 24 {
		label := p.fill("panel.hour", places{"Time": clock(hour)})
		hours.Options = append(hours.Options, discordgo.SelectMenuOption{Label: label, Value: strconv.Itoa(hour), Default: hour == setup.Hour})
	}
	language := discordgo.SelectMenu{Options: []discordgo.SelectMenuOption{
		{Label: p.say("results.discords_language"), Value: DiscordsLanguage, Default: setup.Language == ""},
	}}
	for _, other := range Languages() {
		label := p.fill("results.language", places{"Name": other.LanguageName()})
		language.Options = append(language.Options, discordgo.SelectMenuOption{Label: label, Value: string(other.locale), Default: setup.Language == other.locale})
	}
	selects = append(selects, control.selectRow(VerbResultsHour, hours),
		control.selectRow(VerbResultsPing, roleSelect(setup.Ping, p.say("panel.choose_ping"))), control.selectRow(VerbResultsLanguage, language))
	return embed, selects, []discordgo.Button{pageButton(state.Scope, report.ResultsPage, p.say("button.back")), control.button(VerbResultsZone, p.say("results.zone"))}
}

func clock(hour int) string { return fmt.Sprintf("%02d:00", hour) }

func zoneLabel(state *season.ServerState) string {
	return escape(zone.Label(state.Server.Calendar.Zone))
}

func pageButton(scope match.Scope, page report.PanelPage, label string) discordgo.Button {
	return Control{Server: scope.Server, Number: int(page)}.button(VerbResultsPage, label)
}

func roleSelect(chosen match.RoleID, placeholder string) discordgo.SelectMenu {
	menu := discordgo.SelectMenu{MenuType: discordgo.RoleSelectMenu, Placeholder: placeholder, MinValues: new(0)}
	if chosen != 0 {
		menu.DefaultValues = []discordgo.SelectMenuDefaultValue{{ID: chosen.String(), Type: discordgo.SelectMenuDefaultValueRole}}
	}
	return menu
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
