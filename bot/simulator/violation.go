package simulator

import (
	"fmt"
	"net/http"
	"slices"
)

// Rule names a kind of mistake that a bot can make.
type Rule string

// The rules that the simulator watches. A 429 breaks none, as a bot cannot
// always foresee one: see [Simulator.RateLimited].
const (
	// Unanswered: an interaction got no first answer in time.
	Unanswered Rule = "unanswered"
	// AnsweredTwice: a second first answer, which no repeated delivery or lost reply excuses.
	AnsweredTwice Rule = "answered twice"
	// WrongCallback: an answer that does not suit the interaction, or comes out of turn.
	WrongCallback Rule = "wrong callback"
	// DeadToken: an interaction token that is unknown or has expired.
	DeadToken Rule = "dead token"
	// InvalidRequest: a malformed request, or one over a size limit.
	InvalidRequest Rule = "invalid request"
	// Ephemerality: a private message used as a public one, or the reverse.
	Ephemerality Rule = "ephemerality"
	// UnknownEmoji: a custom emoji that the application does not own.
	UnknownEmoji Rule = "unknown emoji"
	// Forbidden: a call without access or permission.
	Forbidden Rule = "forbidden"
	// BadToken: a missing or wrong bot token.
	BadToken Rule = "bad token"
	// UnknownRoute: a route that the simulator does not serve.
	UnknownRoute Rule = "unknown route"
	// GatewayMisuse: bad intents, shards or frames, or identifying too often.
	GatewayMisuse Rule = "gateway misuse"
	// OffSpec: a call that [Config.Inspect] refused.
	OffSpec Rule = "off spec"
)

// maxViolations bounds the list when a broken bot is under load.
const maxViolations = 1000

// Violation is one mistake of the bot's.
type Violation struct {
	Rule   Rule
	Detail string
}

func (v Violation) String() string { return string(v.Rule) + ": " + v.Detail }

// Violations lists the bot's mistakes in order, up to the first thousand.
func (s *Simulator) Violations() []Violation {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.violations)
}

func (s *Simulator) violate(rule Rule, format string, args ...any) {
	if len(s.violations) < maxViolations {
		s.violations = append(s.violations, Violation{rule, fmt.Sprintf(format, args...)})
	}
}

// refusal is an error response. Its rule is empty when the bot is not to blame.
type refusal struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	status  int
	rule    Rule
}

func refuse(status, code int, rule Rule, message string) *refusal {
	return &refusal{Code: code, Message: message, status: status, rule: rule}
}

func invalid(format string, args ...any) *refusal {
	return refuse(http.StatusBadRequest, 50035, InvalidRequest, "Invalid Form Body: "+fmt.Sprintf(format, args...))
}

func unknownMessage(rule Rule) *refusal {
	return refuse(http.StatusNotFound, 10008, rule, "Unknown Message")
}

func missingAccess(rule Rule) *refusal {
	return refuse(http.StatusForbidden, 50001, rule, "Missing Access")
}

func missingPermissions(rule Rule) *refusal {
	return refuse(http.StatusForbidden, 50013, rule, "Missing Permissions")
}

func lockedThread() *refusal { return refuse(http.StatusForbidden, 160005, "", "Thread is locked") }

func archivedThread() *refusal { return refuse(http.StatusBadRequest, 50083, "", "Thread is archived") }
