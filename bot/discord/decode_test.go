package discord

import (
	"reflect"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
)

const (
	envelope = `"id":"901","application_id":"100","token":"secret-token","guild_id":"200","channel_id":"300","app_permissions":"66624",
		"member":{"nick":"\u00e9\"\ud83c\udf89","user":{"id":"400","username":"ada","global_name":null},"joined_at":"2020-01-01T00:00:00+00:00","permissions":"32"}`
	command = `{` + envelope + `,"type":2,"data":{"name":"2048","resolved":{"users":{"7":{"id":"7","bot":true}}},
		"options":[{"type":1,"name":"duel","options":[{"type":6,"name":"opponent","value":"7"},{"type":4,"name":"size","value":4}]}]}}`
	click = `{` + envelope + `,"type":3,"data":{"custom_id":"1:channels","component_type":8,"values":["5"]},
		"message":{"content":"\\\"id\":","embeds":[{"id":"1"}],"id":"600","flags":64}}`
)

func decodeWhole(raw string) (*discordgo.Interaction, error) {
	wire, err := decodeInteraction([]byte(raw))
	if err != nil {
		return nil, err
	}
	return wire.complete()
}

func TestDecodingAgreesWithDiscordgo(t *testing.T) {
	for _, raw := range []string{command, click} {
		var want discordgo.Interaction
		if err := want.UnmarshalJSON([]byte(raw)); err != nil {
			t.Fatal(err)
		}
		if want.Message != nil {
			want.Message = &discordgo.Message{ID: want.Message.ID, Flags: want.Message.Flags}
		}
		if got, err := decodeWhole(raw); err != nil || !reflect.DeepEqual(got, &want) {
			t.Errorf("decoded %+v (%v), want %+v", got, err, want)
		}
	}
}

func FuzzDecodeInteraction(f *testing.F) {
	f.Add(command)
	f.Add(click)
	f.Add(strings.Replace(click, `"embeds"`, `"components"`, 1))
	f.Add(strings.Replace(click, `"message"`, `"other"`, 1))
	f.Add(strings.Replace(command, `"data"`, `"other"`, 1))
	f.Add(strings.Replace(command, `"secret-token"`, `secret-token`, 1))
	f.Fuzz(func(t *testing.T, raw string) {
		i, err := decodeWhole(raw)
		switch {
		case err != nil && strings.Contains(err.Error(), "secret-token"):
			t.Fatalf("the error quotes the token: %v", err)
		case err != nil:
		case i.ID == "" || i.Token == "" || actor(i).ID == "" || i.Data.Type() != i.Type:
			t.Fatalf("%s passed as %+v", raw, i)
		case i.Type == discordgo.InteractionMessageComponent && i.Message.ID == "":
			t.Fatalf("%s passed without a message", raw)
		}
	})
}
