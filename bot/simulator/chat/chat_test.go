package chat

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
)

const parrotCommands = `[{"name":"say","description":"Repeat a canned message","options":[
 {"type":3,"name":"what","description":"Which one","required":true},
 {"type":3,"name":"mood","description":"How","choices":[{"name":"very glad","value":"glad"},{"name":"sad","value":"sad"}]},
 {"type":6,"name":"to","description":"Whom"}]},
 {"name":"zone","description":"Pick a zone","description_localizations":{"de":"Zone wählen"},"options":[
 {"type":3,"name":"name","description":"Which","autocomplete":true},
 {"type":8,"name":"role","description":"For whom"},
 {"type":7,"name":"channel","description":"Where"},
 {"type":3,"name":"span","description":"How long","choices":[{"name":"week","name_localizations":{"de":"Woche"},"value":"w"}]}]},
 {"type":2,"name":"Greet"}]`

// stage is the page over a parrot: a bot that answers "/say what:x", or the
// component x, with the canned callback x, and is silent if there is none.
// In a callback, VALUES stands for the values of a select, and TYPED for the text of a modal.
// Its user command greets the target.
type stage struct {
	t   *testing.T
	sim *simulator.Simulator
	url string
}

func newStage(t *testing.T, deadline time.Duration, canned map[string]string) stage {
	t.Helper()
	sim, err := simulator.Start(simulator.Config{AnswerDeadline: deadline})
	if err != nil {
		t.Fatal(err)
	}
	parrot := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var in struct {
			ID, Token string
			Data      struct {
				CustomID   string `json:"custom_id"`
				Values     []string
				Target     string `json:"target_id"`
				Components []struct{ Components []struct{ Value string } }
				Options    []struct{ Value string }
			}
		}
		_ = json.NewDecoder(r.Body).Decode(&in)
		callback := canned[in.Data.CustomID]
		if len(in.Data.Options) > 0 {
			callback = canned[in.Data.Options[0].Value]
		}
		if in.Data.Target != "" {
			callback = says("Hello <@" + in.Data.Target + ">")
		}
		for _, row := range in.Data.Components {
			callback = strings.ReplaceAll(callback, "TYPED", row.Components[0].Value)
		}
		w.WriteHeader(http.StatusAccepted)
		if callback != "" {
			callBack(r.Context(), sim.APIURL()+"/v9/interactions/"+in.ID+"/"+in.Token+"/callback",
				strings.ReplaceAll(callback, "VALUES", "<#"+strings.Join(in.Data.Values, "> <#")+">"))
		}
	}))
	page := httptest.NewServer(New(sim, Options{Starter: "/say what:hello", Hostname: "demo.test"}))
	t.Cleanup(func() {
		sim.Close()
		page.Close()
		parrot.Close()
	})
	sim.SetEndpoints(parrot.URL)
	s := stage{t, sim, page.URL}
	s.asBot(http.MethodPut, fmt.Sprintf("/applications/%s/commands", sim.Bot().ID), parrotCommands)
	return s
}

// callBack leaves a failure to show as an interaction that is not answered.
func callBack(ctx context.Context, url, callback string) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(callback))
	req.Header.Set("Content-Type", "application/json")
	if strings.HasPrefix(callback, "--part") {
		req.Header.Set("Content-Type", "multipart/form-data; boundary=part")
	}
	if resp, err := http.DefaultClient.Do(req); err == nil {
		resp.Body.Close()
	}
}

func (s stage) asBot(method, path, body string) {
	s.t.Helper()
	status, reply := s.request(method, s.sim.APIURL()+"/v9"+path, body, "Authorization", "Bot "+s.sim.Token(), "Content-Type", "application/json")
	if status >= http.StatusBadRequest {
		s.t.Fatal(reply)
	}
}

// withFile is a callback that uploads one file.
func withFile(callback, name, data string) string {
	return "--part\r\nContent-Disposition: form-data; name=\"payload_json\"\r\n\r\n" + callback +
		"\r\n--part\r\nContent-Disposition: form-data; name=\"files[0]\"; filename=\"" + name + "\"\r\n\r\n" + data + "\r\n--part--\r\n"
}

// request returns the first line of the body, which is one view of a stream.
func (s stage) request(method, url, body string, headers ...string) (int, string) {
	s.t.Helper()
	req, err := http.NewRequestWithContext(s.t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	req.Host = req.Header.Get("Host")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		s.t.Fatal(err)
	}
	defer resp.Body.Close()
	line, err := bufio.NewReader(resp.Body).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		s.t.Fatal(err)
	}
	return resp.StatusCode, line
}

func (s stage) view(query string) (v view) {
	s.t.Helper()
	_, event := s.request(http.MethodGet, s.url+"/views?"+query, "")
	if err := json.Unmarshal([]byte(strings.TrimPrefix(event, "data: ")), &v); err != nil {
		s.t.Fatalf("%v in %q", err, event)
	}
	return v
}

func (s stage) expect(method, path, body string, wantStatus int, wantText string) {
	s.t.Helper()
	if status, text := s.request(method, s.url+path, body); status != wantStatus || !strings.Contains(text, wantText) {
		s.t.Errorf("%s %s %.80s: got %d %q, want %d %q", method, path, body, status, text, wantStatus, wantText)
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	s := newStage(t, time.Minute, nil)
	for _, c := range []struct {
		path    string
		headers []string
		want    int
	}{
		{"/", nil, 200},
		{"/", []string{"Host", "localhost:2048"}, 200},
		{"/", []string{"Host", "[::1]:2048"}, 200},
		{"/", []string{"Host", "demo.test:2048"}, 200},
		{"/", []string{"Host", "localhost.example:2048"}, 403},
		{"/", []string{"Host", "192.0.2.1:2048"}, 403},
		{"/", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}, 200},
		{"/", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "iframe"}, 403},
		{"/views", []string{"Origin", s.url}, 200},
		{"/views", []string{"Origin", "http://127.0.0.1:1"}, 403},
		{"/views", []string{"Origin", "null"}, 403},
		{"/views", []string{"Sec-Fetch-Site", "same-site"}, 403},
	} {
		if got, _ := s.request(http.MethodGet, s.url+c.path, "", c.headers...); got != c.want {
			t.Errorf("%s with %q: got %d, want %d", c.path, c.headers, got, c.want)
		}
	}
	if got, _ := s.request(http.MethodPost, s.url+"/actions", `{"kind":"run","target":"/say what:x"}`, "Origin", "http://other.example"); got != http.StatusForbidden {
		t.Errorf("a foreign action got %d", got)
	}
}

func TestAPrivateMessageAndItsFileAreForOneReader(t *testing.T) {
	s := newStage(t, time.Minute, map[string]string{"secret": withFile(`{"type":4,"data":{"flags":64}}`, "a.html", "<p>mine")})
	s.expect("POST", "/actions", `{"kind":"run","target":"/say what:secret"}`, 200, "")
	mine := s.view("")
	other := "member=" + mine.Members[1].ID.String()
	if len(mine.Messages) != 1 || len(s.view(other).Messages) != 0 {
		t.Fatal("the message is not for its reader alone")
	}
	file := "/files/" + mine.Messages[0].Attachments[0].ID.String()
	s.expect("GET", file, "", 200, "<p>mine")
	s.expect("GET", file+"?"+other, "", 404, "")

	dismiss := fmt.Sprintf(`{"kind":"dismiss","message":"%s"}`, mine.Messages[0].ID)
	s.expect("POST", "/actions?"+other, dismiss, 422, "your own")
	s.expect("POST", "/actions", dismiss, 200, "")
	s.expect("GET", file, "", 404, "")
}

func TestOnlyPicturesAreShownInline(t *testing.T) {
	for contentType, want := range map[string]string{"image/png": "inline", "text/html; charset=utf-8": "attachment"} {
		w := httptest.NewRecorder()
		writeFile(w, simulator.Attachment{Filename: "a", ContentType: contentType})
		if got := w.Header().Get("Content-Disposition"); !strings.HasPrefix(got, want) {
			t.Errorf("%s is served as %q, want %s", contentType, got, want)
		}
	}
}

func TestAClickOnAButtonThatHasGoneIsIgnored(t *testing.T) {
	s := newStage(t, time.Minute, map[string]string{"x": says("no buttons")})
	s.expect("POST", "/actions", `{"kind":"run","target":"/say what:x"}`, 200, "")
	for _, kind := range []string{"click", "choose"} {
		action := fmt.Sprintf(`{"kind":%q,"message":"%s","target":"t48:gone"}`, kind, s.view("").Messages[0].ID)
		if status, text := s.request("POST", s.url+"/actions", action); status != http.StatusOK || text != "" {
			t.Errorf("%s got %d %q", kind, status, text)
		}
	}
}

func TestFailuresAreExplained(t *testing.T) {
	s := newStage(t, time.Millisecond, nil)
	s.expect("POST", "/actions", `{"kind":"run","target":"/say what:x"}`, 200, "interaction failed")
	s.expect("POST", "/actions", `{"kind":"run","target":"/say"}`, 422, "needs the option what")
	s.expect("POST", "/actions", `{"kind":"click","message":"1"}`, 422, "sees no message")
	s.expect("POST", "/actions", `{"kind":"dance"}`, 422, "no action")
	s.expect("POST", "/actions", `{"target":"`+strings.Repeat("x", maxActionBytes)+`"}`, 400, "too long")
	s.expect("POST", "/actions", `{"kind":"locale","target":"tlh"}`, 422, "no language")
	s.expect("POST", "/actions?place=dm", `{"kind":"server-locale","target":"de"}`, 422, "no server")
	s.expect("POST", "/suggestions", "/say what:x", 422, "autocomplete")
	s.expect("POST", "/suggestions", "/zone name:x", 504, "did not answer")
	s.expect("POST", "/actions?place=nowhere", `{}`, 404, "")
	s.expect("GET", "/views?member=1", "", 404, "")
	s.expect("GET", "/emojis/1", "", 404, "")
}
