package main_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

// behindFront returns the settings for a Discord whose replies pass through change, as through Cloudflare.
func (h *host) behindFront(change func(*http.Response)) env {
	api, err := url.Parse(h.discord.APIURL())
	h.must(err)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: api.Scheme, Host: api.Host})
	proxy.ModifyResponse = func(reply *http.Response) error {
		change(reply)
		return nil
	}
	front := httptest.NewServer(proxy)
	h.t.Cleanup(front.Close)
	return env{"DISCORD_API_URL": front.URL + api.Path}
}

func replaceReply(reply *http.Response, status int, body []byte) {
	_ = reply.Body.Close()
	reply.StatusCode, reply.Body, reply.ContentLength = status, io.NopCloser(bytes.NewReader(body)), -1
	reply.Header.Del("Content-Length")
}

// withApplication sets fields of the application, as its owner would in the Developer Portal.
func (h *host) withApplication(fields string) env {
	return h.behindFront(func(reply *http.Response) {
		if !strings.HasSuffix(reply.Request.URL.Path, "/applications/@me") {
			return
		}
		var app map[string]json.RawMessage
		decodeErr, changeErr := json.NewDecoder(reply.Body).Decode(&app), json.Unmarshal([]byte(fields), &app)
		body, err := json.Marshal(app)
		if err := errors.Join(decodeErr, changeErr, err); err != nil {
			h.t.Error(err)
		}
		replaceReply(reply, http.StatusOK, body)
	})
}

func TestDoctorChecksTheDefaultInstallSettings(t *testing.T) {
	h := newHost(t)
	install := func(params string) string {
		return `{"integration_types_config":{"0":{"oauth2_install_params":` + params + `}}}`
	}
	for fields, want := range map[string]string{
		install(`{"scopes":["applications.commands"],"permissions":"0"}`):           "warn install .*does not bring the bot.*welcome.*results.*roles.*reaction.*Default Install Settings",
		install(`{"scopes":["applications.commands","bot"],"permissions":"66624"}`): "warn install .*fewer permissions",
		install(`{"scopes":["bot"],"permissions":"8"}`):                             "warn install .*Administrator",
		install(`{"scopes":["bot"],"permissions":"85056"}`):                         "ok install",
		`{"bot_public":false}`: "ok install",
	} {
		h.wantDiagnosis(h.withApplication(fields), 0, want)
	}
}

func TestARequiredCodeGrantIsNamed(t *testing.T) {
	h := newHost(t)
	h.wantDiagnosis(h.withApplication(`{"bot_require_code_grant":true,"bot_public":false}`), 1, "FAIL install .*turn off Requires OAuth2 Code Grant")
	h.startBot(h.withApplication(`{"bot_require_code_grant":true}`)).awaitLog("WARN.*requires a code grant")
}

func TestUntickedGuildInstallIsNamed(t *testing.T) {
	h := newHost(t)
	settings := h.withApplication(`{"integration_types_config":{"1":{}}}`)
	h.discord.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.OverwriteCommands {
			return simulator.Fault{Status: http.StatusBadRequest, Code: 50035}
		}
		return simulator.Fault{}
	})
	h.wantDiagnosis(settings, 1, "FAIL install .*tick Guild Install")
	output := strings.TrimSpace(h.wantRun(settings, 1))
	expect.Contains(t, output[strings.LastIndex(output, "\n"):], "tick Guild Install")
}

func TestHelpLinksThePrivacyPolicyAndSupport(t *testing.T) {
	const privacy, support = "https://example.com/privacy", "https://example.com/support"
	h := newHost(t)
	h.wantDiagnosis(nil, 0, "warn privacy .*Privacy Policy URL", "warn support .*SUPPORT_URL")

	settings := h.withApplication(`{"privacy_policy_url":"` + privacy + `"}`)
	settings["SUPPORT_URL"] = support
	h.wantDiagnosis(settings, 0, "ok privacy", "ok support")
	h.startBot(settings)
	help := h.discord.Player("ada").Run("/2048 help")
	help.Reply()
	expect.Contains(t, string(help.Calls()[0].Body), privacy, support)
}

func TestACloudflareBanIsNamedAndNotPressed(t *testing.T) {
	for body, status := range map[string]int{
		"error code: 1015": http.StatusTooManyRequests,
		`<!DOCTYPE html><div id="cf-error-details">Sorry, you have been blocked</div>`:     http.StatusForbidden,
		`{"code":0,"message":"You are being blocked from accessing our API temporarily."}`: http.StatusTooManyRequests,
	} {
		h := newHost(t)
		settings := h.behindFront(func(reply *http.Response) { replaceReply(reply, status, []byte(body)) })
		h.wantDiagnosis(settings, 1, "FAIL address .*Cloudflare has banned")
		if output := h.wantRun(settings, 1); !strings.Contains(output, "Cloudflare has banned") || strings.Count(output, "\n") != 1 {
			t.Errorf("the start printed %q", output)
		}
		if calls := len(h.discord.Calls()); calls != 2 {
			t.Errorf("%s drew %d calls, want one from each run", body, calls)
		}
	}
}

func TestAWrongClockIsNamed(t *testing.T) {
	h := newHost(t)
	settings := h.behindFront(func(reply *http.Response) {
		reply.Header.Set("Date", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
	})
	h.wantDiagnosis(settings, 0, "warn clock .*behind Discord's")
	settings["INTERACTIONS_ADDR"], settings["DISCORD_PUBLIC_KEY"] = "127.0.0.1:0", h.discord.PublicKey()
	h.wantDiagnosis(settings, 1, "FAIL clock .*401")
	h.startBot(settings).awaitLog("WARN.*clock.*401")
}

func TestABotWithItsCommandsStartsThroughAFailureToRegister(t *testing.T) {
	h := newHost(t)
	h.startBot(nil).Kill()
	h.discord.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.ListCommands {
			return simulator.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour}
		}
		return simulator.Fault{}
	})
	h.startBot(nil).awaitLog("WARN.*cannot register the commands now")
	h.newGame(h.discord.Player("ada"), 4).move()
}
