package simulator

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
)

// SetEndpoints delivers interactions as signed POSTs, to the URLs in turn as a
// load balancer would, and no longer by gateway. With no URL it switches back.
// The first is reported as the application's interactions_endpoint_url.
func (s *Simulator) SetEndpoints(urls ...string) {
	s.mu.Lock()
	defer s.unlockChanged()
	s.endpoints = slices.Clone(urls)
}

// VerifyEndpoint makes the checks that Discord makes before it saves a URL: a
// signed ping gets a pong, and a badly signed one gets 401.
func (s *Simulator) VerifyEndpoint(ctx context.Context, url string) error {
	ping := fmt.Appendf(nil, `{"id":"1","application_id":"%s","type":1,"token":"ping","version":1}`, s.bot.ID)
	reply, err := s.postSigned(ctx, url, ping, ping)
	if err != nil {
		return err
	}
	var pong struct{ Type int }
	var answer request
	if answer.parseBody(reply.contentType, reply.body) != nil || json.Unmarshal(answer.call.Body, &pong) != nil ||
		reply.status != http.StatusOK || pong.Type != 1 {
		return fmt.Errorf("a ping got %d %q of type %q, not a JSON pong", reply.status, reply.body, reply.contentType)
	}
	if reply, err = s.postSigned(ctx, url, ping, []byte("something else")); err != nil {
		return err
	}
	if reply.status != http.StatusUnauthorized {
		return fmt.Errorf("a bad signature got %d, not 401", reply.status)
	}
	return nil
}

// Sign gives the headers with which Discord would post that body now.
func (s *Simulator) Sign(body []byte) http.Header {
	timestamp := strconv.FormatInt(s.Now().Unix(), 10)
	return http.Header{
		"Content-Type":          {"application/json"},
		"X-Signature-Timestamp": {timestamp},
		"X-Signature-Ed25519":   {hex.EncodeToString(ed25519.Sign(s.key, append([]byte(timestamp), body...)))},
	}
}

func (s *Simulator) deliver(in *Interaction) {
	if s.life.Err() != nil {
		return
	}
	if len(s.endpoints) == 0 {
		heard := s.gateway.publishJSON(in.seat.Channel.serverID(), 0, "INTERACTION_CREATE", in.payload)
		in.mayRepeat = in.mayRepeat || heard > 1
		return
	}
	url, payload := s.endpoints[s.deliveries%len(s.endpoints)], in.payload
	s.deliveries++
	s.workers.Go(func() { s.deliverTo(url, in, payload) })
}

// deliverTo leaves a failed delivery to the interaction's deadline, as Discord
// does not try again.
func (s *Simulator) deliverTo(url string, in *Interaction, payload []byte) {
	ctx, cancel := context.WithTimeout(s.life, s.config.AnswerDeadline)
	defer cancel()
	reply, err := s.postSigned(ctx, url, payload, payload)
	if err != nil || reply.status != http.StatusOK {
		return
	}
	var inline request
	refused := inline.parseBody(reply.contentType, reply.body)

	s.mu.Lock()
	defer s.unlockChanged()
	switch {
	case in.failed || in.answer.Type != 0 && in.mayRepeat:
		return
	case in.answer.Type != 0:
		s.violate(AnsweredTwice, "%s was answered by callback and then with 200 in place of 202", in.label)
		return
	case refused == nil:
		refused = s.acknowledge(in, &inline)
	}
	if refused != nil && refused.rule != "" {
		s.violate(refused.rule, "inline answer to %s: %s", in.label, refused.Message)
	}
}

type endpointReply struct {
	status      int
	contentType string
	body        []byte
}

func (s *Simulator) postSigned(ctx context.Context, url string, body, signed []byte) (endpointReply, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return endpointReply{}, err
	}
	req.Header = s.Sign(signed)
	resp, err := s.client.Do(req)
	if err != nil {
		return endpointReply{}, err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(resp.Body, maxRequestBytes+1))
	return endpointReply{resp.StatusCode, resp.Header.Get("Content-Type"), answer}, err
}
