package discord

import (
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"
	"github.com/tidwall/gjson"
)

// errUndecodable replaces the decoder's error, which may quote the token.
var errUndecodable = errors.New("it is not the JSON of an interaction")

// extraFields are those of an interaction that discordgo does not decode.
type extraFields struct {
	context      *Context
	installedIn  string // a server's id, or "0" in the bot's DM; empty if only the user has the app
	threadParent string
}

// readExtraFields makes one pass with gjson. Most of a click's JSON is the clicked message, which
// gjson skips far faster than encoding/json does.
func readExtraFields(raw []byte) (extra extraFields) {
	for name, value := range gjson.ParseBytes(raw).ForEach {
		switch name.Str {
		case "context":
			if value.Type == gjson.Number {
				extra.context = new(Context(value.Int()))
			}
		case "authorizing_integration_owners":
			extra.installedIn = value.Get("0").Str // the key is the kind of install, and 0 is a server's
		case "channel":
			// Outside a thread, parent_id is the channel's category.
			if channel := (discordgo.Channel{Type: discordgo.ChannelType(value.Get("type").Int())}); channel.IsThread() {
				extra.threadParent = value.Get("parent_id").Str
			}
		}
	}
	return extra
}

// newInteraction reads the extra fields from the raw JSON, and checks for all that an [Interaction]
// promises. discordgo passes on even an interaction that it could not decode.
func newInteraction(i *discordgo.Interaction, raw []byte) (*Interaction, error) {
	checked := &Interaction{Interaction: i, extra: readExtraFields(raw)}
	switch {
	case i == nil:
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
