package discord

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"
)

// recordedConn plays back what a server sent.
type recordedConn struct {
	net.Conn
	sent io.Reader
}

func (c recordedConn) Read(into []byte) (int, error) { return c.sent.Read(into) }
func (recordedConn) Close() error                    { return nil }
func (recordedConn) SetReadDeadline(time.Time) error { return nil }

const switchingProtocols = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n"

func shortFrame(text string) string {
	return string([]byte{textFrame, byte(len(text))}) + text
}

// passedThrough returns the frames that a socket lets discordgo read.
func passedThrough(frames string) (passed string, cause error) {
	return readThrough(frames, func(*wireInteraction) {})
}

func readThrough(frames string, deliver func(*wireInteraction)) (passed string, cause error) {
	sock := newSocket(context.Background(), deliver)
	defer sock.release()
	sock.attach(recordedConn{sent: strings.NewReader(switchingProtocols + frames)})
	data, _ := io.ReadAll(sock)
	return strings.TrimPrefix(string(data), switchingProtocols), context.Cause(sock.ctx)
}

func TestSocketFiltersFrames(t *testing.T) {
	var (
		hello  = shortFrame(`{"op":10,"d":{"heartbeat_interval":45000}}`)
		ready  = shortFrame(`{"op":0,"t":"READY","s":1,"d":{}}`)
		ack    = shortFrame(`{"op":11}`)
		ping   = "\x89\x00"
		medium = "\x81\x7e\x02\x00" + strings.Repeat(" ", 512)
		long   = "\x81\x7f\x00\x00\x00\x00\x00\x01\x00\x00" + strings.Repeat(" ", 1<<16)
	)
	for name, c := range map[string]struct{ sent, passed, cause string }{
		"every length":         {hello + ready + medium + long + ack, hello + ready + medium + long + ack, "EOF"},
		"ack in the handshake": {ack + hello + ping + ack + ready + ack, hello + ping + ready + ack, "EOF"},
		"op 7 before hello":    {shortFrame(`{"op":7}`) + hello, "", errAskedToReconnect.Error()},
		"op 9, resumable":      {hello + shortFrame(`{"op":9,"d":true}`), hello, errAskedToReconnect.Error()},
		"op 9":                 {hello + shortFrame(`{"op":9,"d":false}`), hello, errSessionInvalid.Error()},
		"close":                {hello + ready + "\x88\x04\x0f\xa4no", hello + ready, "websocket: close 4004: no"},
		"no heartbeat":         {shortFrame(`{"op":10,"d":{"heartbeat_interval":0}}`), "", errBadFrame.Error()},
		"null":                 {hello + shortFrame(`null`), hello, errBadFrame.Error()},
		"absurd length":        {"\x81\x7f\xff\xff\xff\xff\xff\xff\xff\xff", "", errBadFrame.Error()},
	} {
		passed, cause := passedThrough(c.sent)
		if passed != c.passed || cause.Error() != c.cause {
			t.Errorf("%s: passed %.200q and ended with %q, want %.200q and %q", name, passed, cause, c.passed, c.cause)
		}
	}
}

func TestSocketDeliversInteractionsAndPassesOnTheirSequence(t *testing.T) {
	const header, length = "\x81\x7e\x02\x00", 512
	frame := func(event string) string { return header + event + strings.Repeat(" ", length-len(event)) }
	hello := shortFrame(`{"op":10,"d":{"heartbeat_interval":45000}}`)
	for name, c := range map[string]struct {
		event     string
		delivered bool
	}{
		"data last":     {`{"t":"INTERACTION_CREATE","s":7,"op":0,"d":{"id":"9"}}`, true},
		"data first":    {`{"d":{"id":"9"},"op":0,"s":7,"t":"INTERACTION_CREATE"}`, true},
		"another event": {`{"t":"GUILD_CREATE","s":7,"op":0,"d":{"id":"9","name":"INTERACTION_CREATE"}}`, false},
		"no data":       {`{"t":"INTERACTION_CREATE","s":7,"op":0}`, false},
		"malformed":     {`{"t":"INTERACTION_CREATE","s":7,"op":0,"d":{"id":9}}`, false},
	} {
		want, wantIDs := frame(c.event), ""
		if c.delivered {
			want, wantIDs = shortFrame(`{"op":0,"s":7,"t":"DELIVERED"}`), "9"
		}
		ids := ""
		passed, _ := readThrough(hello+frame(c.event)+hello, func(wire *wireInteraction) { ids += wire.ID })
		if passed != hello+want+hello || ids != wantIDs {
			t.Errorf("%s: delivered %q and passed %q, want %q and %q", name, ids, passed, wantIDs, hello+want+hello)
		}
	}
}

func FuzzSocket(f *testing.F) {
	f.Add(shortFrame(`{"op":10,"d":{"heartbeat_interval":1}}`) + shortFrame(`{"op":11}`) + shortFrame(`{"op":0}`))
	f.Add("\x88\x02\x0f\xa4")
	f.Add("\x81\x7e\x00\x02{}\x01\x01{\x80\x01}")
	f.Fuzz(func(t *testing.T, frames string) {
		passed, cause := passedThrough(frames)
		if cause == nil {
			t.Fatal("the stream ended without a cause")
		}
		if again, _ := passedThrough(passed); again != passed {
			t.Fatalf("of %q, %q passed, but only %q of that", frames, passed, again)
		}
	})
}

func FuzzRefusal(f *testing.F) {
	f.Add(`{"message":"You are being rate limited.","retry_after":0.25,"global":true}`, "1")
	f.Add(`{"retry_after":1e400,"errors":{"content":{}}}`, "NaN")
	f.Add(`<html>`, "-Inf")
	f.Fuzz(func(t *testing.T, data, retryAfter string) {
		got := reply{http.StatusTooManyRequests, http.Header{"Retry-After": {retryAfter}}, []byte(data)}
		if delay, _ := got.retryAfter(); delay < 0 || delay > maxPause {
			t.Errorf("delay = %v", delay)
		}
		if refusal := got.refusal(); refusal.Status != http.StatusTooManyRequests || refusal.Message == "" {
			t.Errorf("refusal = %+v", refusal)
		}
	})
}
