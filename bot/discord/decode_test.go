package discord

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
)

const (
	envelope = `"id":"901","application_id":"100","token":"secret-token","guild_id":"200","channel_id":"300","app_permissions":"85056",
		"member":{"nick":"\u00e9\"\ud83c\udf89","user":{"id":"400","username":"ada","global_name":null},"joined_at":"2020-01-01T00:00:00+00:00","permissions":"32"}`
	command = `{` + envelope + `,"type":2,"data":{"name":"2048","resolved":{"users":{"7":{"id":"7","bot":true}}},
		"options":[{"type":1,"name":"duel","options":[{"type":6,"name":"opponent","value":"7"},{"type":4,"name":"size","value":4}]}]}}`
	click = `{` + envelope + `,"type":3,"data":{"custom_id":"1:channels","component_type":8,"values":["5"]},
		"message":{"content":"\\\"id\":","embeds":[{"id":"1"}],"id":"600","flags":64}}`
)

func FuzzDecodeInteraction(f *testing.F) {
	f.Add(command)
	f.Add(click)
	f.Add(strings.Replace(click, `"embeds"`, `"components"`, 1))
	f.Add(strings.Replace(click, `"message"`, `"other"`, 1))
	f.Add(strings.Replace(command, `"data"`, `"other"`, 1))
	f.Add(strings.Replace(command, `"secret-token"`, `secret-token`, 1))
	f.Fuzz(func(t *testing.T, raw string) {
		var event discordgo.InteractionCreate
		_ = json.Unmarshal([]byte(raw), &event) // discordgo, too, goes on after an error
		i, err := newInteraction(event.Interaction, []byte(raw))
		switch {
		case err != nil && (strings.Contains(err.Error(), "secret-token") || raw == command || raw == click):
			t.Fatalf("%s failed with %v", raw, err)
		case err != nil:
		case i.ID == "" || i.Token == "" || i.Actor().ID == "" || i.Data.Type() != i.Type:
			t.Fatalf("%s passed as %+v", raw, i)
		case i.Type == discordgo.InteractionMessageComponent && i.Message.ID == "":
			t.Fatalf("%s passed without a message", raw)
		}
	})
}
