package simulator

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Message is a snapshot of one of the bot's messages. Its slices are shared
// and must not be changed. Methods that take a Message use only its ID, so an
// old snapshot will do.
type Message struct {
	ID          ID           `json:"id"`
	ChannelID   ID           `json:"channel_id"`
	Content     string       `json:"content"`
	Embeds      []Embed      `json:"embeds"`
	Rows        []Row        `json:"components"`
	Attachments []Attachment `json:"attachments"`
	Reactions   []Reaction   `json:"reactions"`
	// EphemeralFor is the only reader of a private message, or 0.
	EphemeralFor ID `json:"ephemeral_for,omitempty"`
	// Invoker is the user whose interaction made the message, or 0 if the bot posted it by itself.
	Invoker ID `json:"invoker,omitempty"`
	// Nonce is what the bot sent with such a post, if anything.
	Nonce string `json:"nonce,omitempty"`
	// Command is the command that made it, without options, if one did.
	Command string `json:"command,omitempty"`
	// Loading is set while a deferred reply shows "thinking".
	Loading bool `json:"loading,omitempty"`
	Deleted bool `json:"deleted,omitempty"`
	// Notified are the users whom the message's pings reached when it was made, oldest account first.
	Notified []ID `json:"notified,omitempty"`
	// Edits counts the bot's changes to it.
	Edits int `json:"edits"`

	interaction ID
	installer   ID
	picks       []pick
}

// Embed is a card in a message.
type Embed struct {
	Title       string       `json:"title,omitempty"`
	Description string       `json:"description,omitempty"`
	Color       int          `json:"color,omitempty"`
	Author      EmbedAuthor  `json:"author,omitzero"`
	Fields      []EmbedField `json:"fields,omitempty"`
	Image       EmbedImage   `json:"image,omitzero"`
	Thumbnail   EmbedImage   `json:"thumbnail,omitzero"`
	Footer      EmbedFooter  `json:"footer,omitzero"`
}

// EmbedAuthor is the line above an embed's title.
type EmbedAuthor struct {
	Name string `json:"name"`
}

// EmbedField is a named value in an embed.
type EmbedField struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline"`
}

// EmbedImage is a picture in an embed, with its URL as the bot sent it.
type EmbedImage struct {
	URL string `json:"url"`
}

// EmbedFooter is the last line of an embed.
type EmbedFooter struct {
	Text string `json:"text"`
}

// ComponentType is Discord's number for a kind of component.
type ComponentType int

// The kinds of component.
const (
	ActionRow     ComponentType = 1
	Button        ComponentType = 2
	StringSelect  ComponentType = 3
	RoleSelect    ComponentType = 6
	ChannelSelect ComponentType = 8
)

// Row is an action row.
type Row struct {
	Type       ComponentType `json:"type"`
	Components []Component   `json:"components"`
}

// Component is a button or a select.
type Component struct {
	Type     ComponentType `json:"type"`
	CustomID string        `json:"custom_id,omitempty"`
	Disabled bool          `json:"disabled,omitempty"`

	Style int    `json:"style,omitempty"`
	Label string `json:"label,omitempty"`
	Emoji *Emoji `json:"emoji,omitempty"`
	URL   string `json:"url,omitempty"`

	Placeholder   string         `json:"placeholder,omitempty"`
	MinValues     *int           `json:"min_values,omitempty"`
	MaxValues     int            `json:"max_values,omitempty"`
	Options       []SelectOption `json:"options,omitempty"`
	ChannelTypes  []ChannelType  `json:"channel_types,omitempty"`
	DefaultValues []DefaultValue `json:"default_values,omitempty"`
}

// SelectOption is an entry of a string select.
type SelectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// DefaultValue is a role or channel that a select starts with.
type DefaultValue struct {
	ID   ID     `json:"id"`
	Type string `json:"type"`
}

// Emoji is a Unicode emoji, or a custom one if it has an ID.
type Emoji struct {
	ID   ID     `json:"id,omitempty"`
	Name string `json:"name"`
}

// Attachment is an uploaded file.
type Attachment struct {
	ID          ID     `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
	ContentType string `json:"content_type"`
	Size        int    `json:"size"`
	Data        []byte `json:"-"`
}

// Reaction is an emoji under a message, with the users who put it there.
type Reaction struct {
	Emoji Emoji `json:"emoji"`
	Users []ID  `json:"users"`
}

// Private reports whether the message is ephemeral.
func (m Message) Private() bool { return m.EphemeralFor != 0 }

// Field is the value of the first embed field of that name, or "". A board in English answers to
// "Score" and "Moves", although it shows them as text.
func (m Message) Field(name string) string {
	for _, embed := range m.Embeds {
		for _, field := range embed.Fields {
			if field.Name == name {
				return field.Value
			}
		}
	}
	if figure := boardFigures[name]; figure != nil && len(m.Embeds) > 0 {
		if found := figure.FindStringSubmatch(m.Embeds[0].Description); found != nil {
			return found[1]
		}
	}
	return ""
}

// boardFigures find the figures that an English board has in its card's text.
var boardFigures = map[string]*regexp.Regexp{
	"Score": regexp.MustCompile(`^(?:## |.* · \*\*)([\d,]+)`),
	"Moves": regexp.MustCompile(`^(?:## .*\n)?.* · ([\d,]+)(?:/[\d,]+)? moves?\n?`),
}

// Text is the content and all the text of the embeds, a part a line.
func (m Message) Text() string {
	parts := []string{m.Content}
	for _, embed := range m.Embeds {
		parts = append(parts, embed.Author.Name, embed.Title, embed.Description)
		for _, field := range embed.Fields {
			parts = append(parts, field.Name+": "+field.Value)
		}
		parts = append(parts, embed.Footer.Text)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

// Buttons lists the buttons in reading order.
func (m Message) Buttons() []Component {
	return m.components(func(c Component) bool { return c.Type == Button })
}

// Selects lists the select menus in reading order.
func (m Message) Selects() []Component {
	return m.components(func(c Component) bool { return c.Type != Button })
}

// Button finds a button by its label or its emoji.
func (m Message) Button(name string) (Component, bool) {
	return m.component(func(c Component) bool {
		return c.Type == Button && (c.Label == name || c.Emoji != nil && sameEmoji(c.Emoji.Name, name))
	})
}

func (m Message) components(match func(Component) bool) []Component {
	var found []Component
	for _, row := range m.Rows {
		for _, c := range row.Components {
			if match(c) {
				found = append(found, c)
			}
		}
	}
	return found
}

func (m Message) component(match func(Component) bool) (Component, bool) {
	if found := m.components(match); len(found) > 0 {
		return found[0], true
	}
	return Component{}, false
}

// Reacted reports whether the user has that reaction on the message.
func (m Message) Reacted(u *User, emoji string) bool {
	i := m.reactionIndex(emoji)
	return i >= 0 && slices.Contains(m.Reactions[i].Users, u.ID)
}

func (m Message) reactionIndex(emoji string) int {
	return slices.IndexFunc(m.Reactions, func(r Reaction) bool { return sameEmoji(r.Emoji.Name, emoji) })
}

// sameEmoji ignores the variation selector, which is easily lost in typing.
func sameEmoji(a, b string) bool {
	return strings.TrimSuffix(a, "\ufe0f") == strings.TrimSuffix(b, "\ufe0f")
}

func (m Message) visibleTo(u *User) bool {
	return !m.Deleted && (!m.Private() || m.EphemeralFor == u.ID)
}

// Current is the message as it is now.
func (s *Simulator) Current(m Message) Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current(m.ID)
}

func (s *Simulator) current(id ID) Message {
	if m := s.messages[id]; m != nil {
		return *m
	}
	return Message{ID: id, Deleted: true}
}

// WaitMessage blocks until the message satisfies done, and returns it as last seen.
func (s *Simulator) WaitMessage(ctx context.Context, m Message, done func(Message) bool) (Message, error) {
	err := s.Wait(ctx, func() bool {
		m = s.Current(m)
		return done(m)
	})
	if err != nil {
		return m, fmt.Errorf("waiting on a message that reads %q: %w", m.Text(), err)
	}
	return m, nil
}

// History lists the message as it was posted and after each edit.
func (s *Simulator) History(m Message) []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.history[m.ID])
}

// Delete removes a message, as a moderator does, or the reader of a private one.
func (s *Simulator) Delete(m Message) { s.change(func() { delete(s.messages, m.ID) }) }

// Messages lists the channel's messages, oldest first, private ones included.
func (c *Channel) Messages() []Message {
	c.sim.mu.Lock()
	defer c.sim.mu.Unlock()
	return c.messages()
}

func (c *Channel) messages() []Message {
	var found []Message
	for _, m := range c.sim.messages {
		if m.ChannelID == c.ID {
			found = append(found, *m)
		}
	}
	slices.SortFunc(found, func(a, b Message) int { return cmp.Compare(a.ID, b.ID) })
	return found
}
