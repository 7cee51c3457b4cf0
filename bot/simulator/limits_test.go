package simulator

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"twenty48/engine/expect"
)

// list repeats a JSON value n times, with each # replaced by its index.
func list(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}

func TestEveryLimitIsExact(t *testing.T) {
	const button = `{"type":2,"style":1,"label":"b","custom_id":"#"}`
	embed := func(inner string) string { return `{"embeds":[{` + inner + `}]}` }
	row := func(inner string) string { return `{"components":[{"type":1,"components":[` + inner + `]}]}` }
	menu := func(inner string) string { return row(`{"type":3,"custom_id":"s",` + inner + `}`) }
	for name, c := range map[string]struct {
		limit int
		// shape repeats item where it has %s, or a letter if there is no item.
		shape, item string
	}{
		"content":      {2000, `{"content":"%s"}`, ""},
		"title":        {256, embed(`"title":"%s"`), ""},
		"description":  {4096, embed(`"description":"%s"`), ""},
		"author":       {256, embed(`"author":{"name":"%s"}`), ""},
		"footer":       {2048, embed(`"footer":{"text":"%s"}`), ""},
		"field name":   {256, embed(`"fields":[{"name":"%s","value":"v"}]`), ""},
		"field value":  {1024, embed(`"fields":[{"name":"n","value":"%s"}]`), ""},
		"all embeds":   {2000, `{"embeds":[{"description":"` + strings.Repeat("x", 4000) + `"},{"description":"%s"}]}`, ""},
		"label":        {80, row(`{"type":2,"style":1,"custom_id":"a","label":"%s"}`), ""},
		"custom id":    {100, row(`{"type":2,"style":1,"label":"a","custom_id":"%s"}`), ""},
		"placeholder":  {150, row(`{"type":8,"custom_id":"s","placeholder":"%s"}`), ""},
		"option label": {100, menu(`"options":[{"value":"v","label":"%s"}]`), ""},
		"option value": {100, menu(`"options":[{"label":"l","value":"%s"}]`), ""},
		"embeds":       {10, `{"embeds":[%s]}`, `{"title":"t"}`},
		"fields":       {25, embed(`"fields":[%s]`), `{"name":"n","value":"v"}`},
		"rows":         {5, `{"components":[%s]}`, `{"type":1,"components":[` + button + `]}`},
		"buttons":      {5, row(`%s`), button},
		"options":      {25, menu(`"options":[%s]`), `{"label":"l","value":"#"}`},
	} {
		t.Run(name, func(t *testing.T) {
			sized := func(n int) string {
				if c.item == "" {
					return fmt.Sprintf(c.shape, strings.Repeat("é", n))
				}
				return fmt.Sprintf(c.shape, list(n, c.item))
			}
			r := newRig(t, Config{})
			in := r.command()
			r.answer(in, NewMessage, sized(c.limit+1)).is(400, 50035)
			r.answer(in, NewMessage, sized(c.limit)).is(204, 0)
			r.broke(InvalidRequest)
		})
	}
}

func TestAMalformedEditChangesNothing(t *testing.T) {
	const button = `{"type":2,"style":1,"label":"b","custom_id":"a"}`
	row := func(inner string) string { return `"components":[{"type":1,"components":[` + inner + `]}]` }
	for reason, fields := range map[string]string{
		"used twice":              row(button + "," + button),
		"shares its row":          row(button + `,{"type":8,"custom_id":"s"}`),
		"neither label nor emoji": row(`{"type":2,"style":1,"custom_id":"a"}`),
		"cannot start with":       row(`{"type":8,"custom_id":"s","default_values":[{"id":"1","type":"user"}]}`),
		"default_values":          row(`{"type":8,"custom_id":"s","default_values":[` + list(2, `{"id":"1#","type":"channel"}`) + `]}`),
		"button url":              row(`{"type":2,"style":5,"label":"l"}`),
		"components in a row":     row(``),
		"not an action row":       `"components":[` + button + `]`,
		"embed is empty":          `"embeds":[{}]`,
		"field value":             `"embeds":[{"fields":[{"name":"n","value":" "}]}]`,
		"not attached":            `"embeds":[{"image":{"url":"attachment://a.png"}}]`,
		"not uploaded":            `"attachments":[{"id":"0"}]`,
		"parses and lists":        `"allowed_mentions":{"parse":["users"],"users":["1"]}`,
		"flags":                   `"flags":32768`,
	} {
		r := newRig(t, Config{})
		board := r.board()
		expect.Contains(t, r.call("PATCH", messagePath(board), `{"content":"new",`+fields+`}`).is(400, 50035).body, reason)
		expect.Equal(t, "content", r.Current(board).Content, "board")
		r.broke(InvalidRequest)
	}
}

func TestAMessageCannotBeEmpty(t *testing.T) {
	r := newRig(t, Config{})
	r.answer(r.command(), NewMessage, `{"content":" "}`).is(400, 50006)
	r.broke(InvalidRequest)
}

func TestAttachments(t *testing.T) {
	r := newRig(t, Config{NoRateLimits: true})
	in := r.command()
	r.upload("POST", callbackPath(in), `{"type":4,"data":{"attachments":[{"id":0,"description":"alt"}]}}`, "a.txt", "first").is(204, 0)
	m := must(in.Reply(r.ctx))
	expect.Equal(t, "description", m.Attachments[0].Description, "alt")
	expect.Equal(t, "data", string(m.Attachments[0].Data), "first")

	r.upload("PATCH", r.original(in), `{}`, "b.txt", "second").is(200, 0)
	expect.Equal(t, "files after adding one", len(r.Current(m).Attachments), 2)
	r.call("PATCH", r.original(in), `{"content":"none","attachments":[]}`).is(200, 0)
	expect.Equal(t, "files after clearing", len(r.Current(m).Attachments), 0)
	r.broke()

	r.upload("PATCH", r.original(in), `{}`, "big", strings.Repeat("x", maxUploadBytes+1)).is(413, 40005)
	r.broke(InvalidRequest)
}

func TestEmojis(t *testing.T) {
	r := newRig(t, Config{})
	var picture bytes.Buffer
	expect.Equal(t, "encoding", png.Encode(&picture, image.NewGray(image.Rect(0, 0, 128, 128))), nil)
	create := func(name, data string) reply {
		return r.call("POST", r.app("/emojis"), fmt.Sprintf(`{"name":%q,"image":"data:image/png;base64,%s"}`,
			name, base64.StdEncoding.EncodeToString([]byte(data))))
	}
	create("t2", picture.String()).is(201, 0)
	create("t2", picture.String()).is(400, 50035)
	id := r.Emojis()[0].ID.String()
	expect.Equal(t, "list", r.call("GET", r.app("/emojis"), "").body, `{"items":[{"id":"`+id+`","name":"t2"}]}`)
	expect.Equal(t, "picture", string(r.Emojis()[0].Image), picture.String())
	r.postFor(r.ada, `{"content":"<:t2:`+id+`>"}`)
	r.broke()

	create("2", picture.String()).is(400, 50035)
	create("t4", "no picture").is(400, 50035)
	create("t8", picture.String()+strings.Repeat("x", maxEmojiBytes)).is(400, 50035)
	m := r.postFor(r.ada, `{"content":"<:t2:123>"}`)
	r.answer(r.command(), NewMessage, strings.Replace(testBoard, "⬅️", "←x", 1)).is(400, 50035)
	r.call("PUT", messagePath(m)+"/reactions/left/@me", "").is(400, 10014)
	r.broke(InvalidRequest, InvalidRequest, InvalidRequest, UnknownEmoji, UnknownEmoji, UnknownEmoji)
}

func TestWhatAModalMayHold(t *testing.T) {
	const input = `{"type":1,"components":[{"type":4,"style":1,"custom_id":"a","label":"A"}]}`
	modal := func(title, rows string) string {
		return `{"custom_id":"m","title":"` + title + `","components":[` + rows + `]}`
	}
	r := newRig(t, Config{})
	in := r.command()
	for _, refused := range []string{
		modal("T", ""), modal(strings.Repeat("T", 46), input), modal("T", input+","+input), modal("T", strings.Replace(input, `"A"`, `""`, 1)),
	} {
		r.answer(in, ShowModal, refused).is(400, 50035)
	}
	r.answer(in, ShowModal, modal("T", input)).is(204, 0)

	// A modal cannot open another, and one that a command opened has no message to update.
	form := must(r.ada.Submit("typed"))
	r.answer(form, ShowModal, modal("T", input)).is(400, 50035)
	r.answer(form, UpdateMessage, testBoard).is(400, 50035)
	r.broke(InvalidRequest, InvalidRequest, InvalidRequest, InvalidRequest, WrongCallback, WrongCallback)
}
