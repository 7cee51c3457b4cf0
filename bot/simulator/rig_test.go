package simulator

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

const testCommands = `[
 {"name":"2048","description":"d","options":[
  {"type":1,"name":"play","description":"d","options":[
   {"type":4,"name":"size","description":"d","min_value":3,"max_value":8},
   {"type":3,"name":"period","description":"d","choices":[{"name":"This week","value":"week"}]},
   {"type":5,"name":"private","description":"d"},
   {"type":6,"name":"user","description":"d"},
   {"type":8,"name":"role","description":"d"},
   {"type":7,"name":"channel","description":"d","channel_types":[0]}]},
  {"type":1,"name":"move","description":"d","options":[
   {"type":3,"name":"moves","description":"d","required":true,"max_length":20},
   {"type":3,"name":"zone","description":"d","autocomplete":true},
   {"type":5,"name":"quiet","description":"d"}]}]},
 {"name":"admin","description":"d","default_member_permissions":"32","contexts":[0],"integration_types":[0]}]`

const testBoard = `{"content":"board","embeds":[{"fields":[{"name":"Score","value":"4"}]}],"components":[
 {"type":1,"components":[{"type":2,"style":1,"custom_id":"left","emoji":{"name":"⬅️"}},
  {"type":2,"style":2,"custom_id":"off","label":"Off","disabled":true}]},
 {"type":1,"components":[{"type":3,"custom_id":"theme","options":[{"label":"Plain text","value":"text"}]}]},
 {"type":1,"components":[{"type":8,"custom_id":"where","min_values":0,"max_values":2}]}]}`

// rig is a simulator with one member, where the test plays the bot by hand.
type rig struct {
	*Simulator
	t      testing.TB
	ctx    context.Context
	server *Server
	ada    Seat
}

func newRig(t testing.TB, config Config) *rig {
	t.Helper()
	if config.AnswerDeadline == 0 {
		config.AnswerDeadline = time.Hour
	}
	sim := must(Start(config))
	t.Cleanup(sim.Close)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	r := &rig{Simulator: sim, t: t, ctx: ctx, server: sim.AddServer("Club")}
	r.ada = sim.AddUser("ada").In(r.server.AddChannel("general"))
	r.server.Join(r.ada.User, Membership{Nick: "Countess"})
	if !config.EntryPoint {
		r.call("PUT", r.app("/commands"), testCommands).is(200, 0)
	}
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type reply struct {
	t      testing.TB
	status int
	header http.Header
	body   string
}

func (r reply) is(status, code int) reply {
	r.t.Helper()
	var refused refusal
	_ = json.Unmarshal([]byte(r.body), &refused)
	if r.status != status || refused.Code != code {
		r.t.Fatalf("got %d %s, want %d with code %d", r.status, r.body, status, code)
	}
	return r
}

func (r *rig) call(method, path, body string) reply {
	return r.send(method, path, body, "Content-Type", "application/json")
}

// send reports a broken connection as status 0.
func (r *rig) send(method, path, body string, headers ...string) reply {
	req := must(http.NewRequestWithContext(r.ctx, method, r.APIURL()+"/v9"+path, strings.NewReader(body)))
	req.Header.Set("Authorization", "Bot "+r.Token())
	req.Header.Set("User-Agent", "DiscordBot (test, 1)")
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	resp, err := r.client.Do(req)
	if err != nil {
		return reply{t: r.t, body: err.Error()}
	}
	defer resp.Body.Close()
	return reply{r.t, resp.StatusCode, resp.Header, string(must(io.ReadAll(resp.Body)))}
}

func (r *rig) upload(method, path, payload, filename, data string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(io.WriteString(must(form.CreateFormField("payload_json")), payload))
	must(io.WriteString(must(form.CreateFormFile("files[0]", filename)), data))
	form.Close()
	return r.send(method, path, body.String(), "Content-Type", form.FormDataContentType())
}

func (r *rig) app(path string) string { return "/applications/" + r.bot.ID.String() + path }

func (r *rig) webhook(in *Interaction) string {
	return fmt.Sprintf("/webhooks/%s/%s", r.bot.ID, in.token)
}

func (r *rig) original(in *Interaction) string { return r.webhook(in) + "/messages/@original" }

func callbackPath(in *Interaction) string {
	return fmt.Sprintf("/interactions/%s/%s/callback", in.ID, in.token)
}

func messagePath(m Message) string { return fmt.Sprintf("/channels/%s/messages/%s", m.ChannelID, m.ID) }

func arrowPath(m Message) string { return messagePath(m) + "/reactions/%E2%AC%85%EF%B8%8F/@me" }

func (r *rig) answer(in *Interaction, kind CallbackType, data string) reply {
	return r.call("POST", callbackPath(in), fmt.Sprintf(`{"type":%d,"data":%s}`, kind, data))
}

func (r *rig) command() *Interaction { return must(r.ada.Run("/2048 play")) }

func (r *rig) postFor(seat Seat, data string) Message {
	r.t.Helper()
	in := must(seat.Run("/2048 play"))
	r.answer(in, NewMessage, data).is(204, 0)
	return must(in.Reply(r.ctx))
}

func (r *rig) board() Message { return r.postFor(r.ada, testBoard) }

func (r *rig) await(done func() bool) {
	r.t.Helper()
	if err := r.Wait(r.ctx, done); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) broke(want ...Rule) {
	r.t.Helper()
	if got := r.Violations(); !slices.EqualFunc(got, want, func(v Violation, rule Rule) bool { return v.Rule == rule }) {
		r.t.Fatalf("violations are %v, want %v", got, want)
	}
}

func refusedWith(t testing.TB, err error, reason string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got error %v, want one with %q", err, reason)
	}
}
