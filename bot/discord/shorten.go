package discord

import (
	"slices"

	"github.com/bwmarrin/discordgo"
)

// A click carries the whole clicked message, and discordgo parses its buttons
// again at every level of nesting. That costs more than all the rest of a move,
// on the one goroutine that reads the shard, and only the message's id and flags
// are needed. So the rest is cut out before discordgo sees it.

// An interaction's event is also renamed, to one that discordgo passes on
// undecoded. Decoding it directly takes two passes over its text, not six.
const (
	interactionEvent = "INTERACTION_CREATE"
	renamedEvent     = "INTERACTION_AS_RAW" // as long, to fit in its place
)

// shortenClick cuts an interaction's message down in place, and returns what is
// left. Anything else is returned as it is.
func shortenClick(interaction []byte) []byte {
	start, end := jsonSpan(interaction, "message")
	message := interaction[start:end]
	id, flags := jsonField(message, "id"), jsonField(message, "flags")
	if id == nil || flags == nil {
		return interaction
	}
	short := slices.Concat([]byte(`{"id":`), id, []byte(`,"flags":`), flags, []byte(`}`))
	if len(short) >= len(message) {
		return interaction
	}
	return append(append(interaction[:start], short...), interaction[end:]...)
}

// shortenEvent is shortenClick for a gateway message, whose frame has already
// given its length. The room goes to spaces at the end, which no decoder reaches.
func shortenEvent(event []byte) {
	name := jsonField(event, "t")
	if string(name) != `"`+interactionEvent+`"` {
		return
	}
	copy(name[1:], renamedEvent)
	start, end := jsonSpan(event, "d")
	length := start + len(shortenClick(event[start:end]))
	length += copy(event[length:], event[end:])
	for i := length; i < len(event); i++ {
		event[i] = ' '
	}
}

// decodeEvent gives an event as discordgo would have, had it not been renamed.
func decodeEvent(event *discordgo.Event) any {
	if event.Type != renamedEvent {
		return event.Struct
	}
	var decoded discordgo.Interaction
	if decoded.UnmarshalJSON(event.RawData) != nil {
		return &discordgo.InteractionCreate{}
	}
	return &discordgo.InteractionCreate{Interaction: &decoded}
}
