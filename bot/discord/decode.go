package discord

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
)

// A click carries the whole clicked message, which discordgo parses again at every level of nesting.
// That costs more than all the rest of a move, on the one goroutine that reads the shard. So
// interactions are decoded here, in one pass, along with the fields that discordgo drops.

const interactionEvent = "INTERACTION_CREATE"

// errUndecodable replaces the decoder's error, which may quote the token.
var errUndecodable = errors.New("it is not the JSON of an interaction")

// wireInteraction is an interaction as Discord sends it.
type wireInteraction struct {
	interactionFields
	place
	Data    json.RawMessage `json:"data"`
	Message *sentMessage    `json:"message"`
}

// interactionFields leaves discordgo's UnmarshalJSON behind.
type interactionFields discordgo.Interaction

// place tells where an interaction happened, and how the app came to be there.
type place struct {
	Context *Context `json:"context"`
	Owners  struct {
		Server string `json:"0"` // "0" in the bot's DM
	} `json:"authorizing_integration_owners"`
	Channel struct {
		Type     discordgo.ChannelType `json:"type"`
		ParentID string                `json:"parent_id"`
	} `json:"channel"`
}

func decodeInteraction(raw []byte) (*wireInteraction, error) {
	var wire wireInteraction
	if json.Unmarshal(raw, &wire) != nil {
		return nil, errUndecodable
	}
	return &wire, nil
}

// interactionIn decodes a gateway message if it is an interaction, and is nil otherwise.
func interactionIn(message []byte) (wire *wireInteraction, sequence int64) {
	var event struct {
		Name     string           `json:"t"`
		Sequence int64            `json:"s"`
		Data     *wireInteraction `json:"d"`
	}
	if !bytes.Contains(message, []byte(interactionEvent)) || json.Unmarshal(message, &event) != nil || event.Name != interactionEvent {
		return nil, 0
	}
	return event.Data, event.Sequence
}

// complete checks for all that an [Interaction] promises, and fills in the data and the message.
func (w *wireInteraction) complete() (_ *discordgo.Interaction, err error) {
	i := (*discordgo.Interaction)(&w.interactionFields)
	user := actor(i)
	switch {
	case i.ID == "" || i.AppID == "" || i.Token == "" || user == nil || user.ID == "":
		err = errors.New("it lacks an id, a token or a user")
	case i.Type == discordgo.InteractionApplicationCommand:
		i.Data, err = decodeData[discordgo.ApplicationCommandInteractionData](w.Data)
	case i.Type != discordgo.InteractionMessageComponent:
		err = fmt.Errorf("it is of type %d", i.Type)
	case w.Message == nil || w.Message.ID == "":
		err = errors.New("it is a click on no message")
	default:
		i.Message = &discordgo.Message{ID: w.Message.ID, Flags: w.Message.Flags}
		i.Data, err = decodeData[discordgo.MessageComponentInteractionData](w.Data)
	}
	return i, err
}

func decodeData[Data discordgo.InteractionData](raw []byte) (Data, error) {
	var data Data
	if json.Unmarshal(raw, &data) != nil {
		return data, errUndecodable
	}
	return data, nil
}
