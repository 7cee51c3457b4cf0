package render

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// eventName is for where Discord reads no markdown. Elsewhere it must be escaped.
func (p *Printer) eventName(name string) string { return plainOr(name, p.say("label.event")) }

// eventAndDate is an event's name and a date, escaped. A name that has the year in it needs no date.
func (p *Printer) eventAndDate(name string, day match.Day) string {
	if strings.Contains(name, strconv.Itoa(day.Start().Year())) {
		return escape(p.eventName(name))
	}
	return escape(p.eventName(name)) + dot + p.date(day)
}

// eventFormat is an event's board and length, such as "4×4 · 800 moves".
func (p *Printer) eventFormat(event *match.Event) string {
	if limit := match.MoveLimit(event.Size, event.Cap); limit > 0 {
		return dimensions(event.Size) + dot + p.count("count.moves", limit, nil)
	}
	return dimensions(event.Size) + dot + p.say("event.to_the_end")
}

func (p *Printer) eventPlaces(event *match.Event) places {
	return places{"Name": escape(p.eventName(event.Name)), "When": relative(event.Closes)}
}

func eventControl(scope match.Scope, event *match.Event) Control {
	return Control{Server: scope.Server, Game: event.ID}
}

// EventCard is an event's public card.
func (p *Printer) EventCard(scope match.Scope, event *match.Event, now time.Time) *Message {
	embed := &discordgo.MessageEmbed{
		Author: &discordgo.MessageEmbedAuthor{Name: p.eventName(event.Name)},
		Fields: []*discordgo.MessageEmbedField{inline(p.say("label.board"), dimensions(event.Size)), inline(p.say("label.moves"), p.number(event.Cap))},
	}
	control := eventControl(scope, event)
	switch {
	case event.Running(now):
		embed.Title = p.say("event.open")
		embed.Description = p.fill("event.rules", when(event.Closes))
		return card(embed, row(styled(discordgo.PrimaryButton, control.button(VerbEvent, p.say("button.play")))))
	case event.End == match.Cancelled:
		embed.Title = p.say("event.cancelled")
		return card(embed)
	default:
		embed.Title = p.say("event.closed")
		if event.End == match.Early {
			embed.Title = p.say("event.ended_early")
		}
		return card(embed, row(control.button(VerbEvent, p.say("button.standings"))))
	}
}

// AskEventFormat offers the formats for an event that stays open for some hours.
func (p *Printer) AskEventFormat(admin match.PlayerID, hours int) *Message {
	embed := &discordgo.MessageEmbed{
		Title: p.say("format.title"), Description: p.count("format.intro", hours, nil), Footer: footer(p.say("format.own")),
	}
	var buttons []discordgo.Button
	for _, format := range match.EventFormats() {
		name := p.say(Key(format.Name))
		embed.Fields = append(embed.Fields, field(name+dot+dimensions(format.Size), p.fill(Key(format.About), places{"Number": p.number(format.Cap)})))
		control := Control{Server: admin.Scope.Server, Owner: admin.User, Size: format.Size, Cap: format.Cap}
		buttons = append(buttons, styled(discordgo.PrimaryButton, control.button(VerbOpenEvent, name)))
	}
	return Private(card(embed, row(buttons...)))
}

// AskCloseEvent offers to end or cancel the event that is running.
func (p *Printer) AskCloseEvent(admin match.PlayerID, event *match.Event) *Message {
	message := Notice(p.fill("event.ask_close", p.eventPlaces(event))).Message()
	control := Control{Server: admin.Scope.Server, Owner: admin.User, Game: event.ID}
	message.Components = []discordgo.MessageComponent{row(
		control.button(VerbCancel, p.say("button.keep_event")),
		styled(discordgo.PrimaryButton, control.button(VerbEndEvent, p.say("button.end_event"))),
		styled(discordgo.DangerButton, control.button(VerbCancelEvent, p.say("button.cancel_event"))))}
	return message
}

// gameTitle is title, with the name of an event where that is known.
func (p *Printer) gameTitle(m *match.Match, event string) string {
	return cmp.Or(plainOr(event, ""), p.title(m))
}
