package discord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/textproto"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// Message is everything that a message shows. It is always sent whole, so an
// edit clears what it leaves out, files included.
// Nobody is pinged but AllowedMentions.Users and Roles. The ephemeral flag makes a new
// message private. A file whose reader has a Description method gets that as
// its alt text, for which discordgo has no field. A registered command in
// backticks, such as `/2048 play`, is sent as a mention that can be tapped.
type Message = discordgo.InteractionResponseData

func isPrivate(flags discordgo.MessageFlags) bool {
	return flags&discordgo.MessageFlagsEphemeral != 0
}

// payload is an encoded Message, ready for any route and any number of attempts.
type payload struct {
	json  []byte
	files []file
}

type file struct {
	name, contentType string
	data              []byte
}

// wireMessage differs from Message in never sending null, which Discord takes
// for "leave as it is".
type wireMessage struct {
	Content         string                    `json:"content"`
	Embeds          []*discordgo.MessageEmbed `json:"embeds"`
	Components      []any                     `json:"components"`
	Attachments     []wireAttachment          `json:"attachments,omitzero"`
	AllowedMentions wireMentions              `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags    `json:"flags,omitempty"`
	Nonce           string                    `json:"nonce,omitempty"`
	EnforceNonce    bool                      `json:"enforce_nonce,omitempty"`
}

type wireMentions struct {
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
	Roles []string  `json:"roles,omitempty"`
}

type wireAttachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename,omitempty"`
	Description string `json:"description,omitempty"`
}

// These types avoid discordgo's MarshalJSON methods. encoding/json parses their
// output again at each level of nesting, which would cost CPU on every click.
type (
	wireRow struct {
		Type       discordgo.ComponentType `json:"type"`
		Components []any                   `json:"components"`
	}
	wireButton struct {
		Type discordgo.ComponentType `json:"type"`
		buttonFields
	}
	buttonFields discordgo.Button
)

// encodeNew encodes a message that is about to be created.
func (c *Client) encodeNew(message *Message) (payload, error) {
	return c.encode(message, wireMessage{Flags: message.Flags})
}

// encodeEdit encodes a replacement, which cannot change who sees the message.
func (c *Client) encodeEdit(message *Message) (payload, error) {
	return c.encode(message, wireMessage{Flags: message.Flags &^ discordgo.MessageFlagsEphemeral, Attachments: []wireAttachment{}})
}

func (c *Client) encode(message *Message, wire wireMessage) (payload, error) {
	message = c.withMentions(message)
	wire.Content = message.Content
	wire.Components = wireComponents(message.Components)
	wire.Embeds = message.Embeds // never nil, after withMentions
	if message.AllowedMentions != nil {
		wire.AllowedMentions = wireMentions{Users: message.AllowedMentions.Users, Roles: message.AllowedMentions.Roles}
	}
	var files []file
	for i, attached := range message.Files {
		data, err := readFile(attached.Reader)
		if err != nil {
			return payload{}, fmt.Errorf("read attachment %s: %w", attached.Name, err)
		}
		files = append(files, file{attached.Name, cmp.Or(attached.ContentType, "application/octet-stream"), data})
		attachment := wireAttachment{ID: strconv.Itoa(i), Filename: attached.Name}
		if described, ok := attached.Reader.(interface{ Description() string }); ok {
			attachment.Description = described.Description()
		}
		wire.Attachments = append(wire.Attachments, attachment)
	}

	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false) // every emoji of a board has angle brackets
	if err := encoder.Encode(&wire); err != nil {
		return payload{}, fmt.Errorf("encode message: %w", err)
	}
	return payload{buffer.Bytes(), files}, nil
}

func wireComponents(components []discordgo.MessageComponent) []any {
	wire := make([]any, len(components))
	for i, component := range components {
		wire[i] = wireComponent(component)
	}
	return wire
}

func wireComponent(component discordgo.MessageComponent) any {
	switch component := component.(type) {
	case discordgo.ActionsRow:
		return &wireRow{component.Type(), wireComponents(component.Components)}
	case discordgo.Button:
		component.Style = cmp.Or(component.Style, discordgo.PrimaryButton)
		return &wireButton{component.Type(), buttonFields(component)}
	}
	return component
}

// readFile leaves an in-memory reader as it was, so that its message can be
// sent again.
func readFile(reader io.Reader) ([]byte, error) {
	switch reader := reader.(type) {
	case *bytes.Buffer:
		return reader.Bytes(), nil
	case interface {
		io.ReaderAt
		Size() int64
	}:
		return io.ReadAll(io.NewSectionReader(reader, 0, reader.Size()))
	}
	return io.ReadAll(reader)
}

// asCallback wraps the message as the first response to an interaction.
func (p payload) asCallback(kind discordgo.InteractionResponseType) payload {
	wrapped := make([]byte, 0, len(p.json)+len(`{"type":00,"data":}`))
	wrapped = strconv.AppendInt(append(wrapped, `{"type":`...), int64(kind), 10)
	if p.json != nil {
		wrapped = append(append(wrapped, `,"data":`...), p.json...)
	}
	return payload{append(wrapped, '}'), p.files}
}

func (p payload) body() body {
	if len(p.files) == 0 {
		return body{jsonType, p.json}
	}
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	// Writes to a bytes.Buffer cannot fail.
	add := func(disposition, contentType string, data []byte) {
		part, _ := form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {disposition}, "Content-Type": {contentType}})
		_, _ = part.Write(data)
	}
	add(`form-data; name="payload_json"`, jsonType, p.json)
	for i, f := range p.files {
		add(multipart.FileContentDisposition(fmt.Sprintf("files[%d]", i), f.name), f.contentType, f.data)
	}
	_ = form.Close()
	return body{form.FormDataContentType(), buffer.Bytes()}
}
