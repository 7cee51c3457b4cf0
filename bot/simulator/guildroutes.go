package simulator

import (
	"net/http"
	"slices"
)

// This file holds the routes that need the bot to be in the server. Roles and
// members change without the bot hearing of it, so no refusal here is a violation.

func (s *Simulator) guild(r *request) (*Server, *refusal) {
	server := s.serversByID[parseID(r.PathValue("guild"))]
	if server == nil || !server.hasBot {
		return nil, refuse(http.StatusNotFound, 10004, "", "Unknown Guild")
	}
	return server, nil
}

func (s *Simulator) guildMember(r *request) (*Server, *User, *refusal) {
	server, refused := s.guild(r)
	if refused != nil {
		return nil, nil, refused
	}
	user := s.users[parseID(r.PathValue("user"))]
	if _, member := server.members[user]; !member {
		return nil, nil, refuse(http.StatusNotFound, 10007, "", "Unknown Member")
	}
	return server, user, nil
}

func (s *Simulator) getGuild(r *request) response {
	server, refused := s.guild(r)
	if refused != nil {
		return refused.response()
	}
	return success(server.wire())
}

// listChannels leaves out threads, and the channels that the bot cannot view.
func (s *Simulator) listChannels(r *request) response {
	server, refused := s.guild(r)
	if refused != nil {
		return refused.response()
	}
	found := []wireChannel{}
	for _, c := range server.channels {
		if c.botMay(ViewChannel) {
			found = append(found, c.wireForBot())
		}
	}
	return success(found)
}

func (s *Simulator) countRoles(r *request) response {
	server, refused := s.guild(r)
	if refused != nil {
		return refused.response()
	}
	counts := map[ID]int{}
	for _, role := range server.roles {
		if role != server.everyone {
			counts[role.ID] = len(role.holders)
		}
	}
	return success(counts)
}

func (s *Simulator) getMember(r *request) response {
	server, user, refused := s.guildMember(r)
	if refused != nil {
		return refused.response()
	}
	member := server.wireMember(user)
	member.Permissions = "" // Only an interaction carries them.
	return success(member)
}

func (s *Simulator) addMemberRole(r *request) response {
	role, user, refused := s.memberRole(r)
	if refused != nil {
		return refused.response()
	}
	role.holders[user] = struct{}{}
	return noContent
}

func (s *Simulator) removeMemberRole(r *request) response {
	role, user, refused := s.memberRole(r)
	if refused != nil {
		return refused.response()
	}
	delete(role.holders, user)
	return noContent
}

func (s *Simulator) memberRole(r *request) (*Role, *User, *refusal) {
	server, user, refused := s.guildMember(r)
	if refused != nil {
		return nil, nil, refused
	}
	role := server.role(parseID(r.PathValue("role")))
	if role == nil {
		return nil, nil, refuse(http.StatusNotFound, 10011, "", "Unknown Role")
	}
	outranked := slices.ContainsFunc(server.rolesOf(s.bot), func(own *Role) bool { return own.outranks(role) })
	if !server.permissionsOf(s.bot).has(ManageRoles) || !outranked || role.traits.Managed {
		return nil, nil, missingPermissions("")
	}
	if server.twoFactor {
		return nil, nil, refuse(http.StatusForbidden, 60003, "", "Two factor is required for this operation")
	}
	return role, user, nil
}
