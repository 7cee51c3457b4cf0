package discord

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"
)

// errUndecodable replaces the decoder's error, which may quote the token.
var errUndecodable = errors.New("it is not the JSON of an interaction")

// extraFields are those of an interaction that discordgo does not decode.
type extraFields struct {
	Context *Context `json:"context"`
	Owners  struct {
		Server string `json:"0"` // "0" in the bot's DM
	} `json:"authorizing_integration_owners"`
	Channel struct {
		Type     discordgo.ChannelType `json:"type"`
		ParentID string                `json:"parent_id"`
	} `json:"channel"`
	Data struct {
		Resolved *struct {
			Channels map[string]struct {
				AppPermissions string `json:"app_permissions"`
			} `json:"channels"`
		} `json:"resolved"`
	} `json:"data"`
}

// newInteraction reads the extra fields from the raw JSON, and checks for all that an [Interaction]
// promises. discordgo passes on even an interaction that it could not decode.
func newInteraction(i *discordgo.Interaction, raw []byte) (*Interaction, error) {
	checked := &Interaction{Interaction: i}
	switch {
	case i == nil || json.Unmarshal(raw, &checked.extra) != nil:
		return nil, errUndecodable
	case i.ID == "" || i.AppID == "" || i.Token == "" || checked.Actor() == nil || checked.Actor().ID == "":
		return nil, errors.New("it lacks an id, a token or a user")
	case i.Type < discordgo.InteractionApplicationCommand || i.Type > discordgo.InteractionModalSubmit:
		return nil, fmt.Errorf("it is of type %d", i.Type)
	case i.Data == nil:
		return nil, errUndecodable
	case i.Type == discordgo.InteractionMessageComponent && (i.Message == nil || i.Message.ID == ""):
		return nil, errors.New("it is a click on no message")
	}
	return checked, nil
}
