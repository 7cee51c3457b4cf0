package simulator

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"image"
	_ "image/gif"  // accepted as an emoji
	_ "image/jpeg" // accepted as an emoji
	_ "image/png"  // accepted as an emoji
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxEmojiBytes = 256 << 10

var emojiName = regexp.MustCompile(`^\w{2,32}$`)

// AppEmoji is an emoji that the bot has uploaded.
type AppEmoji struct {
	ID    ID     `json:"id"`
	Name  string `json:"name"`
	Image []byte `json:"-"`
}

// Emojis lists the application's emojis in the order of their upload.
func (s *Simulator) Emojis() []AppEmoji {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sortedEmojis()
}

// Emoji finds one of the application's emojis.
func (s *Simulator) Emoji(id ID) (AppEmoji, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	emoji, ok := s.emojis[id]
	return emoji, ok
}

func (s *Simulator) sortedEmojis() []AppEmoji {
	return slices.SortedFunc(maps.Values(s.emojis), func(a, b AppEmoji) int { return cmp.Compare(a.ID, b.ID) })
}

func (s *Simulator) listEmojis(*request) response {
	return success(map[string][]AppEmoji{"items": orEmpty(s.sortedEmojis())})
}

func (s *Simulator) createEmoji(r *request) response {
	var body struct{ Name, Image string }
	if refused := r.decode(&body); refused != nil {
		return refused.response()
	}
	picture, refused := decodeEmojiImage(body.Image)
	switch {
	case refused != nil:
		return refused.response()
	case !emojiName.MatchString(body.Name):
		return invalid("emoji name %q is not 2 to 32 letters, digits or underscores", body.Name).response()
	}
	for _, emoji := range s.emojis {
		if emoji.Name == body.Name {
			// Two processes that start together race for a name, and neither is at fault.
			return refuse(http.StatusBadRequest, 50035, "", "Invalid Form Body: emoji name is already taken").response()
		}
	}
	emoji := AppEmoji{ID: s.newID(), Name: body.Name, Image: picture}
	s.emojis[emoji.ID] = emoji
	return response{status: http.StatusCreated, body: emoji}
}

func decodeEmojiImage(uri string) ([]byte, *refusal) {
	header, encoded, _ := strings.Cut(uri, ";base64,")
	picture, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, invalid("emoji image is not base64")
	}
	if _, format, err := image.DecodeConfig(bytes.NewReader(picture)); err != nil || header != "data:image/"+format {
		return nil, invalid("emoji image is not the data URI of a PNG, GIF or JPEG")
	}
	return picture, checkCount("bytes in an emoji", len(picture), 1, maxEmojiBytes)
}

// checkEmojis refuses a bad emoji on a component. One in text only shows as
// ":name:", so it is a violation but not an error.
func (s *Simulator) checkEmojis(m *Message) *refusal {
	for _, row := range m.Rows {
		for _, c := range row.Components {
			refused := s.checkComponentEmoji(c.Emoji)
			for _, option := range c.Options {
				refused = cmp.Or(refused, s.checkComponentEmoji(option.Emoji))
			}
			if refused != nil {
				return refused
			}
		}
	}
	s.checkTextEmojis(m.Content)
	for _, embed := range m.Embeds {
		s.checkTextEmojis(embed.Title)
		s.checkTextEmojis(embed.Description)
		for _, field := range embed.Fields {
			s.checkTextEmojis(field.Value)
		}
	}
	return nil
}

func (s *Simulator) checkComponentEmoji(emoji *Emoji) *refusal {
	if emoji == nil || s.knowsEmoji(*emoji) {
		return nil
	}
	return refuse(http.StatusBadRequest, 50035, UnknownEmoji, "Invalid Form Body: invalid emoji "+emoji.Name)
}

func (s *Simulator) knowsEmoji(emoji Emoji) bool {
	if emoji.ID != 0 {
		_, owned := s.emojis[emoji.ID]
		return owned && emoji.Name != ""
	}
	// Every Unicode emoji, even a keycap, ends in a symbol.
	last, _ := utf8.DecodeLastRuneInString(emoji.Name)
	return last >= '‼' && last != utf8.RuneError
}

// checkTextEmojis scans by hand, since it runs on every tile of every click.
func (s *Simulator) checkTextEmojis(text string) {
	for {
		before, rest, found := strings.Cut(text, "<:")
		if !found {
			return
		}
		text = rest
		tag, _, closed := strings.Cut(rest, ">")
		name, digits, _ := strings.Cut(tag, ":")
		id := parseID(digits)
		if closed && id != 0 && !strings.HasSuffix(before, `\`) && !s.knowsEmoji(Emoji{ID: id, Name: name}) {
			s.violate(UnknownEmoji, "<:%s> is not one of the application's emojis", tag)
			return
		}
	}
}
