package simulator

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"
)

// NonceLife is how long, by [Simulator.Now], an enforced nonce keeps a post from
// being made twice. Discord says only "the past few minutes".
const NonceLife = 3 * time.Minute

// Posts lists the messages that the bot made in the channel by itself, oldest first.
func (c *Channel) Posts() []Message {
	return slices.DeleteFunc(c.Messages(), func(m Message) bool { return !m.unprompted() })
}

func (m Message) unprompted() bool { return m.Invoker == 0 }

func (s *Simulator) createMessage(r *request) response {
	var body struct {
		draft
		// Nonce is a string or a number.
		Nonce        json.RawMessage `json:"nonce"`
		EnforceNonce bool            `json:"enforce_nonce"`
	}
	channel, refused := s.channel(r)
	if refused = cmp.Or(refused, r.decode(&body)); refused != nil {
		return refused.response()
	}
	m := &Message{ID: s.newID(), ChannelID: channel.ID}
	if string(body.Nonce) != "null" {
		m.Nonce = strings.Trim(string(body.Nonce), `"`)
	}
	if refused := cmp.Or(channel.checkPost(body.draft, r.files), checkLength("nonce", m.Nonce, 0, 25)); refused != nil {
		return refused.response()
	}
	if first := s.nonces.find(m.Nonce, s.Now()); first != nil && body.EnforceNonce {
		if s.messages[first.ID] == nil {
			return unknownMessage("").response()
		}
		return success(s.wireMessage(first))
	}
	if refused := s.post(m, body.draft, r.files); refused != nil {
		return refused.response()
	}
	s.nonces.add(m)
	return success(s.wireMessage(m))
}

// checkPost counts no missing permission as a violation, since the bot is not told when they change.
func (c *Channel) checkPost(d draft, files []upload) *refusal {
	needed := c.sendPermission()
	if len(d.Embeds) > 0 {
		needed |= EmbedLinks
	}
	if len(files) > 0 {
		needed |= AttachFiles
	}
	switch {
	case !c.botMayRead():
		return missingAccess("")
	case !c.Type.holdsMessages():
		return refuse(http.StatusBadRequest, 50008, InvalidRequest, "Cannot send messages in a non-text channel")
	case !c.botMay(needed):
		return missingPermissions("")
	case c.locked:
		return lockedThread()
	case d.Flags&ephemeralFlag != 0:
		return refuse(http.StatusBadRequest, 50035, Ephemerality, "Invalid Form Body: only a reply to an interaction can be private")
	}
	return nil
}

// nonceTable holds the recent posts that have a nonce. A nonce belongs to its
// author, not to a channel, and outlives its message.
type nonceTable struct {
	first map[string]*Message
	byAge []*Message
}

func (t *nonceTable) find(nonce string, now time.Time) *Message {
	for len(t.byAge) > 0 && now.Sub(t.byAge[0].ID.Time()) > NonceLife {
		delete(t.first, shift(&t.byAge).Nonce)
	}
	return t.first[nonce]
}

func (t *nonceTable) add(m *Message) {
	if m.Nonce != "" && t.first[m.Nonce] == nil {
		t.first[m.Nonce] = m
		t.byAge = append(t.byAge, m)
	}
}
