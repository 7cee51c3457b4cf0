package render

import (
	"cmp"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// Why a step of an event is refused, and how one has ended.
const (
	NoEvent        Notice = "There is no such event here any more, or none yet. `/2048 daily` is open every day."
	EventTaken     Notice = "You have had your try at this event."
	EventOpen      Notice = "Another event has just been opened. Run the command again to end or cancel it."
	EventWindingUp Notice = "I'm still posting the result of the last event, so nothing was opened. Try again in a moment."
	EventEnded     Notice = "The event has ended, and its scores stand."
	EventCancelled Notice = "The event is cancelled. It has no result and no winner."
	EventOver      Notice = "That event had already closed, so nothing was changed."
)

// eventName is for where Discord reads no markdown. Elsewhere it must be escaped.
func eventName(event *match.Event) string { return plainOr(event.Name, "Event") }

func eventControl(scope match.Scope, event *match.Event) Control {
	return Control{Server: scope.Server, Game: event.ID}
}

// EventCard is an event's public card.
func EventCard(scope match.Scope, event *match.Event, now time.Time) *Message {
	embed := &discordgo.MessageEmbed{
		Author: &discordgo.MessageEmbedAuthor{Name: eventName(event)},
		Fields: []*discordgo.MessageEmbedField{inline("Board", dimensions(event.Size)), inline("Moves", number(event.Cap))},
	}
	control := eventControl(scope, event)
	switch {
	case event.Running(now):
		embed.Title = "🎯 An event is open"
		embed.Description = fmt.Sprintf("The same tiles for everyone, one private try, no aids. The highest score wins.\nIt closes %s.", relative(event.Closes))
		return card(embed, row(styled(discordgo.PrimaryButton, control.button(VerbEvent, "Play"))))
	case event.End == match.Cancelled:
		embed.Title = "This event was cancelled"
		return card(embed)
	default:
		embed.Title = "This event has closed"
		return card(embed, row(control.button(VerbEvent, "Standings")))
	}
}

// AskCloseEvent offers to end or cancel the event that is running.
func AskCloseEvent(admin match.Seat, event *match.Event) *Message {
	message := Notice(fmt.Sprintf("**%s** is running, and closes %s. A server has one event at a time.\n"+
		"End it now with the scores as they stand, or cancel it with no result?", escape(eventName(event)), relative(event.Closes))).Message()
	control := Control{Server: admin.Scope.Server, Owner: admin.User, Game: event.ID}
	message.Components = []discordgo.MessageComponent{row(
		control.button(VerbCancel, "Keep it"),
		styled(discordgo.PrimaryButton, control.button(VerbEndEvent, "End now")),
		styled(discordgo.DangerButton, control.button(VerbCancelEvent, "Cancel event")))}
	return message
}

// gameTitle is title, with the name of an event where that is known.
func gameTitle(m *match.Match, eventName string) string {
	return cmp.Or(plainOr(eventName, ""), title(m))
}
