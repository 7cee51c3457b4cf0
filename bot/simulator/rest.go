package simulator

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Call is one REST request of the bot's.
type Call struct {
	// Route is empty for a route that the simulator does not serve.
	Route  Route
	Method string
	// Path is the part after /api/v9.
	Path  string
	Query url.Values
	// Body is the JSON body, or the payload_json of a multipart one.
	Body json.RawMessage
	// Interaction is the one whose token was used, if any.
	Interaction ID
	// Status is the answer, and 0 for a dropped connection or a call in progress.
	Status int
}

// CallbackType is the kind of answer that a [Callback] carries, else 0.
func (c Call) CallbackType() CallbackType {
	var body struct{ Type CallbackType }
	if c.Route != Callback || json.Unmarshal(c.Body, &body) != nil {
		return 0
	}
	return body.Type
}

// Calls lists the bot's calls, on the given routes or on all, in the order in
// which they took effect or were refused.
func (s *Simulator) Calls(routes ...Route) []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.calls), func(c Call) bool { return !allows(routes, c.Route) })
}

// A handler runs with the simulator locked.
type handler func(*Simulator, *request) response

// on makes a handler that first finds what the route's path names, and refuses the call if that fails.
func on[T any](find func(*Simulator, *request) (T, *refusal), handle func(*Simulator, *request, T) response) handler {
	return func(s *Simulator, r *request) response {
		found, refused := find(s, r)
		if refused != nil {
			return refused.response()
		}
		return handle(s, r, found)
	}
}

type response struct {
	status int
	header http.Header
	// body is encoded after the lock is released, so it must be a copy.
	body any
}

var noContent = response{status: http.StatusNoContent}

func success(body any) response { return response{status: http.StatusOK, body: body} }

func (r *refusal) response() response { return response{status: r.status, body: r} }

func (r response) write(w http.ResponseWriter) {
	maps.Copy(w.Header(), r.header)
	if r.body == nil {
		w.WriteHeader(r.status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.status)
	_, _ = w.Write(encode(r.body))
}

// rest wraps a handler in what all routes share: inspection, faults,
// authorization, rate limits and the record of calls.
func (s *Simulator) rest(route Route, handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, raw *http.Request) {
		r, err := readRequest(route, raw)
		if err != nil {
			return // The bot hung up in mid-request, and nothing happened.
		}
		fault := s.admit(r)
		defer s.release()

		s.pause(fault.Before, fault.Hold)
		reply := s.process(r, handle, fault)
		s.pause(fault.After, fault.HoldReply)
		if fault.Drop {
			panic(http.ErrAbortHandler)
		}
		reply.write(w)
	}
}

// admit counts a call as in flight and runs the hooks, outside the lock.
func (s *Simulator) admit(r *request) Fault {
	s.mu.Lock()
	s.inFlight++
	if r.interaction = s.interactions.byToken[r.PathValue("token")]; r.interaction != nil {
		r.call.Interaction = r.interaction.ID
	}
	faults := s.faults
	s.mu.Unlock()

	if s.config.Inspect != nil && r.malformed == nil {
		r.offSpec = s.config.Inspect(r.call)
	}
	if faults == nil {
		return Fault{}
	}
	return faults(r.call)
}

func (s *Simulator) release() { s.change(func() { s.inFlight-- }) }

func (s *Simulator) process(r *request, handle handler, fault Fault) response {
	s.mu.Lock()
	defer s.unlockChanged()
	name := cmp.Or(string(r.call.Route), r.Method+" "+r.URL.Path)
	if r.offSpec != nil {
		s.violate(OffSpec, "%s: %v", name, r.offSpec)
	}
	if !strings.HasPrefix(r.UserAgent(), "DiscordBot (") {
		s.violate(InvalidRequest, "%s: user agent %q is not DiscordBot (url, version)", name, r.UserAgent())
	}
	if r.interaction != nil && fault.invitesRetry() {
		r.interaction.mayRepeat = true
	}

	var reply response
	if !fault.fails() || fault.Applied {
		reply = s.apply(r, handle)
	}
	if refused, ok := reply.body.(*refusal); ok && refused.rule != "" {
		s.violate(refused.rule, "%s: %s", name, refused.Message)
	}
	if fault.fails() {
		reply = fault.response()
	}
	if r.call.Status = reply.status; !s.config.Lean {
		s.calls = append(s.calls, r.call)
	}
	return reply
}

func (s *Simulator) apply(r *request, handle handler) response {
	if refused := cmp.Or(s.authorize(r), r.malformed); refused != nil {
		return refused.response()
	}
	if s.config.NoRateLimits {
		return handle(s, r)
	}
	return s.limiter.guard(r, func() response { return handle(s, r) })
}

func (s *Simulator) authorize(r *request) *refusal {
	route, given := r.call.Route, r.Header.Get("Authorization")
	optional := route == "" || route == GetGateway || route.byToken()
	if given != "Bot "+s.token && (given != "" || !optional) {
		return refuse(http.StatusUnauthorized, 0, BadToken, "401: Unauthorized")
	}
	if app := r.PathValue("app"); app != "" && parseID(app) != s.bot.ID {
		return refuse(http.StatusNotFound, 10002, InvalidRequest, "Unknown Application")
	}
	return nil
}
