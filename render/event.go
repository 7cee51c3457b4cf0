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

// DefaultEventName is what an event is called if its admin gives it no name: its format and its first day.
func (p *Printer) DefaultEventName(event *match.Event, day match.Day) string {
	name := dimensions(event.Size)
	for _, format := range match.EventFormats() {
		if format.Size == event.Size && format.Cap == event.Cap {
			name = p.say(Key(format.Name))
		}
	}
	return p.fill("event.unnamed", places{"Format": name, "Day": p.date(day)})
}

func eventControl(scope match.Scope, event *match.Event) Control {
	return Control{Server: scope.Server, Game: event.ID}
}

// EventCard is an event's public card.
func (p *Printer) EventCard(scope match.Scope, event *match.Event, now time.Time) *Message {
	name, control := escape(p.eventName(event.Name)), eventControl(scope, event)
	embed := &discordgo.MessageEmbed{Title: "🏁 " + name, Description: "**" + p.eventFormat(event) + "**\n"}
	switch {
	case event.Running(now):
		embed.Title = "🎯 " + name
		embed.Description += p.fill("event.rules", when(event.Closes))
		return card(embed, row(styled(discordgo.PrimaryButton, control.button(VerbEvent, p.say("button.play")))))
	case event.End == match.Cancelled:
		return card(&discordgo.MessageEmbed{Title: name, Description: p.say("event.cancelled")})
	case event.End == match.Early:
		embed.Description += p.say("event.ended_early")
	default:
		embed.Description += p.say("event.closed")
	}
	return card(embed, row(control.button(VerbEvent, p.say("button.standings"))))
}

// OfferFormats asks for the format of an event that stays open for some hours. A custom id has no
// room for the name, so the message holds it, and [OfferedName] reads it back.
func (p *Printer) OfferFormats(admin match.PlayerID, name string, hours int) *Message {
	embed := &discordgo.MessageEmbed{
		Title: p.say("format.title"), Description: p.count("format.intro", hours, nil), Footer: footer(p.say("format.own")),
	}
	if name != "" {
		embed.Author = &discordgo.MessageEmbedAuthor{Name: p.eventName(name)}
	}
	var buttons []discordgo.Button
	for _, format := range match.EventFormats() {
		label := p.say(Key(format.Name))
		embed.Fields = append(embed.Fields, field(label+dot+p.eventFormat(&match.Event{Size: format.Size, Cap: format.Cap}), p.say(Key(format.About))))
		control := Control{Server: admin.Scope.Server, Owner: admin.User, Size: format.Size, Cap: format.Cap, Hours: hours}
		buttons = append(buttons, styled(discordgo.PrimaryButton, control.button(VerbOpenEvent, label)))
	}
	return Private(card(embed, row(buttons...)))
}

// OfferedName is the event's name in a message made by [Printer.OfferFormats], or empty.
func OfferedName(offer *discordgo.Message) string {
	if len(offer.Embeds) == 0 || offer.Embeds[0].Author == nil {
		return ""
	}
	return plain(offer.Embeds[0].Author.Name)
}

// AskCloseEvent offers to end or cancel the event that is running.
func (p *Printer) AskCloseEvent(admin match.PlayerID, event *match.Event) *Message {
	control := Control{Server: admin.Scope.Server, Owner: admin.User, Game: event.ID}
	return Notice(p.fill("event.ask_close", places{"Name": escape(p.eventName(event.Name)), "When": relative(event.Closes)})).Message(row(
		control.button(VerbCancel, p.say("button.keep_event")),
		styled(discordgo.PrimaryButton, control.button(VerbEndEvent, p.say("button.end_event"))),
		styled(discordgo.DangerButton, control.button(VerbCancelEvent, p.say("button.cancel_event")))))
}

// gameTitle is title, with the name of an event where that is known.
func (p *Printer) gameTitle(m *match.Match, event string) string {
	return cmp.Or(plainOr(event, ""), p.title(m))
}
