package discord

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func TestShortenEvent(t *testing.T) {
	const (
		whole = `{"embeds":[{"id":"1"}],"content":"\"id\":\\","flags": 64,"id":"600","components":[{"type":17}]}`
		short = `{"id":"600","flags":64}`
	)
	for name, c := range map[string]struct {
		event string
		cut   bool
	}{
		"data last":     {`{"t":"INTERACTION_CREATE","s":7,"op":0,"d":{"message":` + whole + `,"id":"9"}}`, true},
		"data first":    {`{"d":{"id":"9","message":` + whole + `},"t":"INTERACTION_CREATE"}`, true},
		"another event": {`{"t":"MESSAGE_CREATE","d":{"message":` + whole + `}}`, false},
		"a command":     {`{"t":"INTERACTION_CREATE","d":{"data":{"message":` + whole + `}}}`, false},
		"no flags":      {`{"t":"INTERACTION_CREATE","d":{"message":{"id":"600","content":"some text"}}}`, false},
		"no data":       {`{"t":"INTERACTION_CREATE"}`, false},
	} {
		want := strings.Replace(c.event, interactionEvent, renamedEvent, 1)
		if c.cut {
			want = strings.Replace(want, whole, short, 1) + strings.Repeat(" ", len(whole)-len(short))
		}
		got := []byte(c.event)
		if shortenEvent(got); string(got) != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestSocketShortensClicks(t *testing.T) {
	const header, length = "\x81\x7e\x02\x00", 512
	frame := func(name, message string) string {
		event := `{"t":"` + name + `","d":{"message":` + message + `}}`
		return header + event + strings.Repeat(" ", length-len(event))
	}
	hello := shortFrame(`{"op":10,"d":{"heartbeat_interval":45000}}`)
	passed, _ := passedThrough(hello + frame(interactionEvent, `{"id":"6","flags":0,"content":"board"}`))
	if want := hello + frame(renamedEvent, `{"id":"6","flags":0}`); passed != want {
		t.Errorf("passed %q, want %q", passed, want)
	}
}

func FuzzShortenClick(f *testing.F) {
	f.Add(`{"id":"9","message":{"id":"600","content":"\\","flags":64},"token":"t"}`)
	f.Add(`{"message":{"flags":0,"id":1}}`)
	f.Add(`{"message":{"id":"`)
	f.Fuzz(func(t *testing.T, interaction string) {
		got := shortenClick([]byte(interaction))
		if !json.Valid([]byte(interaction)) {
			return
		}
		if !json.Valid(got) {
			t.Fatalf("%s became %s", interaction, got)
		}
		kept := func(text []byte) [][]byte {
			message := jsonField(text, "message")
			return [][]byte{jsonField(text, "id"), jsonField(text, "token"), jsonField(message, "id"), jsonField(message, "flags")}
		}
		if !bytes.Equal(bytes.Join(kept(got), []byte{0}), bytes.Join(kept([]byte(interaction)), []byte{0})) {
			t.Fatalf("%s lost a field in %s", interaction, got)
		}
	})
}
