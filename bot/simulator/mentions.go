package simulator

import (
	"regexp"
	"slices"
	"strings"
)

// Ping is a mention that the message's allowed_mentions let through.
type Ping struct {
	Message ID
	// Target is the id of the user or role, or 0 for @everyone and @here.
	Target ID
	// OnEdit is set when an edit made the mention, including the edit that ends
	// a deferred reply. Discord highlights those, but is not known to notify.
	OnEdit bool
}

// Pings lists who was pinged, in order.
func (s *Simulator) Pings() []Ping {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.pings)
}

// Pinged lists the targets of one message's pings, in order.
func (s *Simulator) Pinged(m Message) []ID {
	var targets []ID
	for _, ping := range s.Pings() {
		if ping.Message == m.ID {
			targets = append(targets, ping.Target)
		}
	}
	return targets
}

type allowedMentions struct {
	Parse []string `json:"parse"`
	Users []ID     `json:"users"`
	Roles []ID     `json:"roles"`
}

func (a *allowedMentions) check() *refusal {
	if a == nil {
		return nil
	}
	if len(a.Users) > 0 && slices.Contains(a.Parse, "users") || len(a.Roles) > 0 && slices.Contains(a.Parse, "roles") {
		return invalid("allowed_mentions both parses and lists one kind of mention")
	}
	return nil
}

var mentionPattern = regexp.MustCompile(`<@([!&]?)(\d+)>|@everyone|@here`)

func (s *Simulator) recordPings(m *Message, d draft) {
	if s.config.Lean || !strings.Contains(m.Content, "@") {
		return
	}
	allowed := d.AllowedMentions
	if allowed == nil && m.unprompted() {
		allowed = &allowedMentions{Parse: []string{"users", "roles", "everyone"}}
	} else if allowed == nil {
		allowed = &allowedMentions{Parse: []string{"users"}}
	}
	var pinged []ID
	for _, match := range mentionPattern.FindAllStringSubmatch(m.Content, -1) {
		target := parseID(match[2])
		kind, listed := "users", allowed.Users
		switch {
		case match[2] == "":
			kind, listed = "everyone", nil
		case match[1] == "&":
			kind, listed = "roles", allowed.Roles
		}
		if (slices.Contains(allowed.Parse, kind) || slices.Contains(listed, target)) && !slices.Contains(pinged, target) {
			pinged = append(pinged, target)
			s.pings = append(s.pings, Ping{Message: m.ID, Target: target, OnEdit: m.Edits > 0})
		}
	}
}
