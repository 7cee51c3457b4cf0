package simulator

import (
	"fmt"
	"strings"
)

// resolved describes the users, channels and roles that an interaction's values name.
type resolved struct {
	Users    map[ID]*wireUser   `json:"users,omitempty"`
	Members  map[ID]*wireMember `json:"members,omitempty"`
	Channels map[ID]wireChannel `json:"channels,omitempty"`
	Roles    map[ID]wireRole    `json:"roles,omitempty"`
}

// user takes a name, an id or a mention. Someone outside the server is resolved
// without a member, as on Discord.
func (r *resolved) user(seat Seat, typed string) (string, error) {
	name := strings.Trim(typed, "<@>")
	var found *User
	for _, u := range seat.User.sim.users {
		if (u.Name == name || u.ID.String() == name) && (found == nil || seat.Channel.admits(u)) {
			found = u
		}
	}
	if found == nil {
		return "", fmt.Errorf("there is no user %s", typed)
	}
	if r.Users == nil {
		r.Users, r.Members = map[ID]*wireUser{}, map[ID]*wireMember{}
	}
	r.Users[found.ID] = found.wire()
	if server := seat.Channel.Server; server != nil && seat.Channel.admits(found) {
		r.Members[found.ID] = server.wireMember(found)
		r.Members[found.ID].User = nil
	}
	return found.ID.String(), nil
}

func (r *resolved) channel(seat Seat, typed string, types []ChannelType) (string, error) {
	name := strings.Trim(typed, "<#>")
	for _, c := range seat.User.sim.channels {
		here := c.Server != nil && c.Server == seat.Channel.Server && !c.gone()
		if here && (c.Name == name || c.ID.String() == name) && allows(types, c.Type) {
			if r.Channels == nil {
				r.Channels = map[ID]wireChannel{}
			}
			r.Channels[c.ID] = c.wire()
			return c.ID.String(), nil
		}
	}
	return "", fmt.Errorf("there is no channel %s to choose", typed)
}

func (r *resolved) role(seat Seat, typed string) (string, error) {
	if server := seat.Channel.Server; server != nil {
		name := strings.Trim(typed, "<@&>")
		for _, role := range server.roles {
			if strings.TrimPrefix(role.Name, "@") == name || role.ID.String() == name {
				if r.Roles == nil {
					r.Roles = map[ID]wireRole{}
				}
				r.Roles[role.ID] = role.wire()
				return role.ID.String(), nil
			}
		}
	}
	return "", fmt.Errorf("there is no role %s", typed)
}
