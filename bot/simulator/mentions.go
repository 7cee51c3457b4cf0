package simulator

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Ping is a mention that took effect: allowed_mentions let it through, and the bot may ping its target.
// One that an edit makes is highlighted, but notifies nobody: see [Message.Notified].
type Ping struct {
	Message ID
	// Target is the id of the user or role, or 0 for @everyone and @here.
	Target ID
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
	if !strings.Contains(m.Content, "@") {
		return
	}
	allowed := d.AllowedMentions
	if allowed == nil && m.unprompted() {
		allowed = &allowedMentions{Parse: []string{"users", "roles", "everyone"}}
	} else if allowed == nil {
		allowed = &allowedMentions{Parse: []string{"users"}}
	}
	var pinged, notified []ID
	for _, match := range mentionPattern.FindAllStringSubmatch(m.Content, -1) {
		target := parseID(match[2])
		users, pings := s.channels[m.ChannelID].audience(target, match[1] == "&", allowed)
		if !pings || slices.Contains(pinged, target) {
			continue
		}
		pinged = append(pinged, target)
		for _, u := range users {
			notified = append(notified, u.ID)
		}
		if !s.config.Lean {
			s.pings = append(s.pings, Ping{Message: m.ID, Target: target})
		}
	}
	if m.Edits == 0 && d.Flags&silentFlag == 0 {
		slices.Sort(notified)
		m.Notified = slices.Compact(notified)
	}
}

// audience returns whom a mention reaches in the channel, and whether it pings at all.
func (c *Channel) audience(target ID, isRole bool, allowed *allowedMentions) (users []*User, pings bool) {
	switch {
	case target != 0 && !isRole:
		if u := c.sim.users[target]; c.admits(u) {
			users = []*User{u}
		}
		return users, slices.Contains(allowed.Parse, "users") || slices.Contains(allowed.Users, target)
	case c.Server == nil:
		return nil, false
	case !isRole:
		return slices.Collect(maps.Keys(c.Server.members)), slices.Contains(allowed.Parse, "everyone") && c.botMay(MentionEveryone)
	}
	role := c.Server.role(target)
	if role == nil || !slices.Contains(allowed.Parse, "roles") && !slices.Contains(allowed.Roles, target) {
		return nil, false
	}
	return slices.Collect(maps.Keys(role.holders)), role.traits.Mentionable || c.botMay(MentionEveryone)
}
