package simulator

import (
	"fmt"
	"net/http"
	"slices"
	"time"
)

// This file holds the routes that an interaction's token authorizes.

const maxUserInstallFollowUps = 5

func (s *Simulator) callback(r *request) response {
	in := r.interaction
	switch {
	case in == nil || in.ID != parseID(r.PathValue("interaction")):
		return refuse(http.StatusNotFound, 10062, DeadToken, "Unknown interaction").response()
	case in.failed:
		// The missed deadline is already on the list of violations.
		return refuse(http.StatusNotFound, 10062, "", "Unknown interaction").response()
	case in.answer.Type != 0:
		rule := AnsweredTwice
		if in.mayRepeat {
			rule = ""
		}
		return refuse(http.StatusBadRequest, 40060, rule, "Interaction has already been acknowledged.").response()
	}
	if refused := s.acknowledge(in, r); refused != nil {
		return refused.response()
	}
	if r.call.Query.Get("with_response") != "true" {
		return noContent
	}
	var result callbackResult
	result.Resource.Type = in.answer.Type
	if in.answer.Type == NewMessage || in.answer.Type == UpdateMessage {
		result.Resource.Message = s.wireMessage(s.messages[in.original])
	}
	return success(result)
}

type callbackResult struct {
	Resource struct {
		Type    CallbackType `json:"type"`
		Message *wireMessage `json:"message,omitempty"`
	} `json:"resource"`
}

func (s *Simulator) acknowledge(in *Interaction, r *request) *refusal {
	var body struct {
		Type CallbackType `json:"type"`
		Data struct {
			draft
			Choices []Choice `json:"choices"`
		} `json:"data"`
	}
	if refused := r.decode(&body); refused != nil {
		return refused
	}
	if !in.takes(body.Type) {
		return refuse(http.StatusBadRequest, 50035, WrongCallback,
			fmt.Sprintf("Invalid Form Body: callback type %d cannot answer %s", body.Type, in.label))
	}
	switch body.Type {
	case NewMessage:
		m := s.blankMessage(in, body.Data.Flags)
		if refused := s.post(m, body.Data.draft, r.files); refused != nil {
			return refused
		}
		in.original = m.ID
	case DeferredReply:
		if body.Data.Flags&^ephemeralFlag != 0 {
			return invalid("a deferred reply takes no flag but ephemeral")
		}
		m := s.blankMessage(in, body.Data.Flags)
		m.Loading = true
		s.add(m)
		in.original = m.ID
	case DeferredUpdate:
		in.original = in.clicked
	case UpdateMessage:
		m := s.messages[in.clicked]
		if m == nil {
			return unknownMessage("")
		}
		if refused := s.edit(m, body.Data.draft, r.files); refused != nil {
			return refused
		}
		in.original = m.ID
	case ShowModal:
		if refused := in.showModal(r); refused != nil {
			return refused
		}
	case AutocompleteResult:
		if refused := in.suggest(body.Data.Choices); refused != nil {
			return refused
		}
	}
	in.answer = Answer{Type: body.Type, Latency: time.Since(in.sent)}
	in.settle()
	return nil
}

// checkWebhook tells whether the token is good for calls after the first answer.
func (s *Simulator) checkWebhook(in *Interaction) *refusal {
	switch {
	case in == nil:
		return refuse(http.StatusNotFound, 10015, DeadToken, "Unknown Webhook")
	case in.failed:
		return refuse(http.StatusNotFound, 10015, "", "Unknown Webhook")
	case in.answer.Type == 0 || in.kind == autocompleteInteraction:
		return refuse(http.StatusNotFound, 10015, WrongCallback, "Unknown Webhook")
	case s.Now().Sub(in.ID.Time()) > tokenLife:
		return refuse(http.StatusUnauthorized, 50027, DeadToken, "Invalid Webhook Token")
	}
	return nil
}

func (s *Simulator) webhookMessage(r *request) (*Message, *refusal) {
	in := r.interaction
	if refused := s.checkWebhook(in); refused != nil {
		return nil, refused
	}
	id := in.original
	if name := r.PathValue("message"); name != "" {
		id = parseID(name)
	}
	if id != in.original && !slices.Contains(in.followUps, id) {
		return nil, unknownMessage(InvalidRequest)
	}
	if s.messages[id] == nil {
		return nil, unknownMessage("")
	}
	return s.messages[id], nil
}

func (s *Simulator) getMessage(_ *request, m *Message) response { return success(s.wireMessage(m)) }

func (s *Simulator) editMessage(r *request, m *Message) response {
	var d draft
	if refused := r.decode(&d); refused != nil {
		return refused.response()
	}
	if refused := s.edit(m, d, r.files); refused != nil {
		return refused.response()
	}
	return success(s.wireMessage(m))
}

func (s *Simulator) deleteMessage(_ *request, m *Message) response {
	delete(s.messages, m.ID)
	return noContent
}

func (s *Simulator) followUp(r *request) response {
	in := r.interaction
	if refused := s.checkWebhook(in); refused != nil {
		return refused.response()
	}
	if original := s.messages[in.original]; original != nil && original.Loading {
		s.violate(WrongCallback, "a follow-up took the place of the deferred reply to %s", in.label)
		return s.editMessage(r, original)
	}
	if in.owners.Server == nil && len(in.followUps) >= maxUserInstallFollowUps {
		return refuse(http.StatusBadRequest, 40094, InvalidRequest, "This interaction has hit the maximum number of follow up messages").response()
	}
	var d draft
	if refused := r.decode(&d); refused != nil {
		return refused.response()
	}
	m := s.blankMessage(in, d.Flags)
	if refused := s.post(m, d, r.files); refused != nil {
		return refused.response()
	}
	in.followUps = append(in.followUps, m.ID)
	return success(s.wireMessage(m))
}
