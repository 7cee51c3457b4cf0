package discord_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

const ping = `{"id":"1","application_id":"2","type":1,"token":"t"}`

type endpointFixture struct {
	*fixture
	running
	endpoint *discord.Endpoint
	url      string
}

func serving(t *testing.T, readTimeout time.Duration) endpointFixture {
	t.Helper()
	f := newFixture(t, simulator.Config{})
	endpoint, err := discord.NewEndpoint(f.client, discord.EndpointOptions{Addr: "127.0.0.1:0", PublicKey: f.PublicKey(), ReadTimeout: readTimeout})
	expect.NoError(t, err)
	url := "http://" + endpoint.Addr() + "/interactions"
	f.SetEndpoints(url)
	return endpointFixture{f, f.run(endpoint), endpoint, url}
}

func (f endpointFixture) post(body string, header http.Header) int {
	f.t.Helper()
	request, err := http.NewRequestWithContext(f.t.Context(), http.MethodPost, f.url, strings.NewReader(body))
	expect.NoError(f.t, err)
	request.Header, request.Close = header, true
	response, err := http.DefaultClient.Do(request)
	expect.NoError(f.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

// begin sends signed headers by hand, and leaves the body to the test.
func (f endpointFixture) begin(body, framing string) net.Conn {
	f.t.Helper()
	conn, err := net.Dial("tcp", f.endpoint.Addr())
	expect.NoError(f.t, err)
	f.t.Cleanup(func() { _ = conn.Close() })
	expect.NoError(f.t, conn.SetDeadline(time.Now().Add(patience)))
	head := bytes.NewBufferString("POST /interactions HTTP/1.1\r\nHost: bot\r\n" + framing + "\r\n")
	expect.NoError(f.t, f.Sign([]byte(body)).Write(head))
	_, err = io.WriteString(conn, head.String()+"\r\n")
	expect.NoError(f.t, err)
	return conn
}

func readStatus(t *testing.T, conn net.Conn) int {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	expect.NoError(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestEndpointPlays(t *testing.T) {
	f := serving(t, 0)
	expect.NoError(t, f.VerifyEndpoint(t.Context(), f.url))
	expect.Equal(t, "ready", f.endpoint.Ready(), true)
	expect.Equal(t, "gateway", f.endpoint.Gateway(), false)

	f.events.panicNext.Store(true)
	message := f.postBoard()
	sent, got := f.click(message)
	expect.Equal(t, "installed", got.InstalledInServer(), true)
	expect.NoError(t, got.Responder.Update(board("moved")))
	expect.Equal(t, "content", f.Current(message).Content, "moved")
	f.wantRoutes(sent, simulator.Callback)
}

func TestEndpointRefusesWhatDiscordDidNotJustSign(t *testing.T) {
	f := serving(t, 0)
	changed := func(name, value string) http.Header {
		header := f.Sign([]byte(ping))
		header.Set(name, value)
		return header
	}
	expect.Equal(t, "signed", f.post(ping, f.Sign([]byte(ping))), http.StatusOK)
	for name, header := range map[string]http.Header{
		"unsigned":        {},
		"another body":    f.Sign([]byte(ping + " ")),
		"not hex":         changed("X-Signature-Ed25519", "zz"),
		"short signature": changed("X-Signature-Ed25519", "abcd"),
		"another time":    changed("X-Signature-Timestamp", fmt.Sprint(time.Now().Unix()-60)),
		"no time":         changed("X-Signature-Timestamp", "soon"),
	} {
		expect.Equal(t, name, f.post(ping, header), http.StatusUnauthorized)
	}
	expect.Equal(t, "a stranger causes a warning", strings.Contains(f.log.String(), "clock"), false)
	f.Advance(time.Hour)
	expect.Equal(t, "from the future", f.post(ping, f.Sign([]byte(ping))), http.StatusUnauthorized)
	f.Advance(-2 * time.Hour)
	expect.Equal(t, "stale", f.post(ping, f.Sign([]byte(ping))), http.StatusUnauthorized)
	expect.Equal(t, "warnings", strings.Count(f.log.String(), "clock is wrong"), 1)
}

func TestEndpointRefusesMalformedInteractions(t *testing.T) {
	f := serving(t, 0)
	const envelope = `"id":"1","application_id":"2","token":"t"`
	for _, body := range []string{
		``, `null`, `[]`, `{`,
		`{` + envelope + `,"type":2,"user":{"id":"3"}}`,
		`{` + envelope + `,"type":2,"data":{"name":"play"}}`,
		`{` + envelope + `,"type":2,"member":{},"data":{"name":"play"}}`,
		`{` + envelope + `,"type":3,"user":{"id":"3"},"data":{"custom_id":"go"}}`,
		`{` + envelope + `,"type":3,"user":{"id":"3"},"data":{"custom_id":7},"message":{"id":"4"}}`,
		`{` + envelope + `,"type":99,"user":{"id":"3"},"data":{}}`,
	} {
		expect.Equal(t, body, f.post(body, f.Sign([]byte(body))), http.StatusBadRequest)
	}
	expect.Equal(t, "interactions delivered", len(f.events.interactions), 0)
}

func TestEndpointRefusesLargeBodies(t *testing.T) {
	f := serving(t, time.Hour)
	large := strings.Repeat(" ", 256<<10+1)
	unsent := f.begin(large, fmt.Sprint("Content-Length: ", len(large)))
	expect.Equal(t, "announced", readStatus(t, unsent), http.StatusRequestEntityTooLarge)

	chunked := f.begin(large, "Transfer-Encoding: chunked")
	_, err := fmt.Fprintf(chunked, "%x\r\n%s\r\n", len(large), large)
	expect.NoError(t, err)
	expect.Equal(t, "unannounced", readStatus(t, chunked), http.StatusRequestEntityTooLarge)
}

func TestEndpointReadsFewLargeBodiesAtOnce(t *testing.T) {
	const readers = 16
	f := serving(t, time.Hour)
	large := ping + strings.Repeat(" ", 200<<10)
	// The server asks for a body when it begins to read it.
	offer := func() (net.Conn, int) {
		conn := f.begin(large, fmt.Sprint("Expect: 100-continue\r\nContent-Length: ", len(large)))
		return conn, readStatus(t, conn)
	}
	var stalled []net.Conn
	for range 300 {
		if conn, status := offer(); status == http.StatusContinue {
			stalled = append(stalled, conn)
		} else {
			expect.Equal(t, "past the cap", status, http.StatusServiceUnavailable)
		}
	}
	expect.Equal(t, "bodies being read", len(stalled), readers)
	expect.Equal(t, "a small request meanwhile", f.post(ping, f.Sign([]byte(ping))), http.StatusOK)

	_, err := io.WriteString(stalled[0], large)
	expect.NoError(t, err)
	expect.Equal(t, "a body that arrives at last", readStatus(t, stalled[0]), http.StatusOK)
	_, status := offer()
	expect.Equal(t, "its place, taken again", status, http.StatusContinue)
}

func TestEndpointHangsUpOnSlowClients(t *testing.T) {
	f := serving(t, 200*time.Millisecond)
	noBody := f.begin(ping, fmt.Sprint("Content-Length: ", len(ping)))
	silent, err := net.Dial("tcp", f.endpoint.Addr())
	expect.NoError(t, err)
	defer silent.Close()
	expect.NoError(t, silent.SetDeadline(time.Now().Add(patience)))
	for _, conn := range []net.Conn{noBody, silent} {
		if _, err := io.ReadAll(conn); err != nil {
			t.Errorf("the endpoint kept the connection: %v", err)
		}
	}
}

func TestEndpointFinishesRequestsOnShutdown(t *testing.T) {
	f := serving(t, time.Hour)
	conn := f.begin(ping, fmt.Sprint("Expect: 100-continue\r\nContent-Length: ", len(ping)))
	expect.Equal(t, "first status", readStatus(t, conn), http.StatusContinue)
	f.stop()
	expect.Eventually(t, "the shutdown to begin", func() bool { return !f.endpoint.Ready() })
	_, err := io.WriteString(conn, ping)
	expect.NoError(t, err)
	expect.Equal(t, "status", readStatus(t, conn), http.StatusOK)
	expect.NoError(t, receive(t, f.result))
}

func TestEndpointNamesTheSettingAtFault(t *testing.T) {
	f := serving(t, 0)
	for _, c := range []struct{ addr, key, setting string }{
		{"127.0.0.1:0", "", "DISCORD_PUBLIC_KEY"},
		{"127.0.0.1:0", "abcd", "DISCORD_PUBLIC_KEY"},
		{"127.0.0.1:0", strings.Repeat("z", 64), "DISCORD_PUBLIC_KEY"},
		{f.endpoint.Addr(), f.PublicKey(), "INTERACTIONS_ADDR"},
	} {
		_, err := discord.NewEndpoint(f.client, discord.EndpointOptions{Addr: c.addr, PublicKey: c.key})
		if err == nil || !strings.Contains(err.Error(), c.setting) {
			t.Errorf("NewEndpoint(%q, %q) = %v, want it to name %s", c.addr, c.key, err, c.setting)
		}
	}
}
