package simtest

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"twenty48/bot/simulator"
)

func TestTheDescriptionJudgesCalls(t *testing.T) {
	if sharedFolderAbsent() {
		t.Skipf("%s is absent", sharedFolder)
	}
	description, err := loadSpec()
	if err != nil {
		t.Fatal(err)
	}
	const row = `{"type":7,"data":{"components":[{"type":1,"components":[{"type":2,"style":1,"custom_id":"a","emoji":%s}]}]}}`
	for _, c := range []struct {
		route       simulator.Route
		query, body string
		valid       bool
	}{
		{simulator.Callback, "with_response=true", fmt.Sprintf(row, `{"name":"⬅️"}`), true},
		{simulator.Callback, "", fmt.Sprintf(row, `{}`), false},
		{simulator.Callback, "with_response=perhaps", `{"type":6}`, false},
		{simulator.Callback, "wait=true", `{"type":6}`, false},
		{simulator.Callback, "", `{"type":3}`, false},
		{simulator.Callback, "", ``, false},
		{simulator.EditOriginal, "", `{"attachments":[{"id":"0"}]}`, true},
		{simulator.EditOriginal, "", `{"attachments":[{"id":0}]}`, false},
		{simulator.EditMessage, "", `{"allowed_mentions":{"parse":["friends"]}}`, false},
		{simulator.OverwriteCommands, "", `[{"name":"a","default_member_permissions":"32"}]`, true},
		{simulator.OverwriteCommands, "", `[{"name":"a","contexts":[]}]`, false},
		{simulator.Callback, "", `{"type":8,"data":{"choices":[{"name":"a","value":"b"}]}}`, true},
		{simulator.Callback, "", `{"type":8,"data":{"choices":[{"name":"a"}]}}`, false},
		{simulator.CreateMessage, "", `{"content":"a","nonce":"b","enforce_nonce":true}`, true},
		{simulator.CreateMessage, "", `{"content":"a","enforce_nonce":"yes"}`, false},
		{simulator.CreateMessage, "", `{"components":[{"type":1,"components":[{"type":8,"custom_id":"a","channel_types":[13,16]}]}]}`, true},
		{simulator.CreateMessage, "", `{"components":[{"type":1,"components":[{"type":8,"custom_id":"a","channel_types":[17]}]}]}`, false},
		{simulator.AddMemberRole, "", ``, true},
		{simulator.CreateEmoji, "", `{"name":"t2"}`, false},
		{simulator.AddReaction, "", ``, true},
		{simulator.AddReaction, "", `{}`, false},
		{"", "", ``, false},
	} {
		query, _ := url.ParseQuery(c.query)
		if err := description.check(simulator.Call{Route: c.route, Query: query, Body: []byte(c.body)}); (err == nil) != c.valid {
			t.Errorf("%s?%s %s: got %v, want valid = %t", c.route, c.query, c.body, err, c.valid)
		}
	}
}

// witness is a test that keeps its failures.
type witness struct {
	testing.TB
	failures []string
}

func (w *witness) Errorf(format string, args ...any) {
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
}

func TestAViolationFailsTheTestUnlessAllowed(t *testing.T) {
	for allowed, wantFailures := range map[simulator.Rule]int{simulator.BadToken: 0, simulator.Unanswered: 1} {
		var w witness
		t.Run(string(allowed), func(t *testing.T) {
			w.TB = t
			discord := Start(&w, simulator.Config{})
			discord.Allow(allowed)
			req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, discord.APIURL()+"/v9/applications/@me", nil)
			req.Header.Set("User-Agent", "DiscordBot (test, 1)")
			resp, err := http.DefaultClient.Do(req)
			if err != nil {
				t.Fatal(err)
			}
			resp.Body.Close()
		})
		if len(w.failures) != wantFailures || wantFailures > 0 && !strings.Contains(w.failures[0], "bad token") {
			t.Errorf("allowing %q, the failures are %q, want %d", allowed, w.failures, wantFailures)
		}
	}
}
