package simulator

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"
)

// nonceLife is how long, by [Simulator.Now], an enforced nonce keeps a post from
// being made twice. Discord says only "the past few minutes".
const nonceLife = 3 * time.Minute

// Posts lists the messages that the bot made in the channel by itself, oldest first.
func (c *Channel) Posts() []Message {
	return slices.DeleteFunc(c.Messages(), func(m Message) bool { return !m.unprompted() })
}

func (m Message) unprompted() bool { return m.Invoker == 0 }

func (s *Simulator) createMessage(r *request, channel *Channel) response {
	var body struct {
		draft
		// Nonce is a string or a number.
		Nonce        json.RawMessage `json:"nonce"`
		EnforceNonce bool            `json:"enforce_nonce"`
	}
	if refused := r.decode(&body); refused != nil {
		return refused.response()
	}
	m := &Message{ID: s.newID(), ChannelID: channel.ID}
	if string(body.Nonce) != "null" {
		m.Nonce = strings.Trim(string(body.Nonce), `"`)
	}
	if refused := cmp.Or(channel.checkPost(body.draft, r.files), checkLength("nonce", m.Nonce, 0, 25)); refused != nil {
		return refused.response()
	}
	first := s.nonces[m.Nonce]
	repeated := s.Now().Sub(first.Time()) <= nonceLife
	if repeated && body.EnforceNonce {
		if s.messages[first] == nil {
			return unknownMessage("").response()
		}
		return success(s.wireMessage(s.messages[first]))
	}
	if refused := s.post(m, body.draft, r.files); refused != nil {
		return refused.response()
	}
	if m.Nonce != "" && !repeated {
		s.nonces[m.Nonce] = m.ID
	}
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
