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
// The bot must answer through [Callback]: an answer in the response is not simulated.
func (s *Simulator) SetEndpoints(urls ...string) {
	s.change(func() { s.endpoints = slices.Clone(urls) })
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
	if reply.status != http.StatusOK || reply.contentType != "application/json" || json.Unmarshal(reply.body, &pong) != nil || pong.Type != 1 {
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
	// A failed delivery is left to the interaction's deadline, as Discord does not try again.
	s.workers.Go(func() { _, _ = s.postSigned(s.life, url, payload, payload) })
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
	answer, err := io.ReadAll(resp.Body)
	return endpointReply{resp.StatusCode, resp.Header.Get("Content-Type"), answer}, err
}
