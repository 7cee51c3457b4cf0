package simulator

import (
	"net/http"
	"slices"
)

// This file holds the routes that need the bot to be in the server. Roles and
// members change without the bot hearing of it, so no refusal here is a violation.

func (s *Simulator) guild(r *request) (*Server, *refusal) {
	i := slices.IndexFunc(s.servers, func(server *Server) bool { return server.hasBot && server.ID == parseID(r.PathValue("guild")) })
	if i < 0 {
		return nil, refuse(http.StatusNotFound, 10004, "", "Unknown Guild")
	}
	return s.servers[i], nil
}

func (s *Simulator) member(r *request, server *Server) (*User, *refusal) {
	user := s.users[parseID(r.PathValue("user"))]
	if _, member := server.members[user]; !member {
		return nil, refuse(http.StatusNotFound, 10007, "", "Unknown Member")
	}
	return user, nil
}

func (s *Simulator) getGuild(_ *request, server *Server) response {
	return success(server.wire())
}

// listChannels leaves out threads, and the channels that the bot cannot view.
func (s *Simulator) listChannels(_ *request, server *Server) response {
	found := []wireChannel{}
	for _, c := range server.channels {
		if c.botMay(ViewChannel) {
			found = append(found, c.wireForBot())
		}
	}
	return success(found)
}

func (s *Simulator) countRoles(_ *request, server *Server) response {
	counts := map[ID]int{}
	for _, role := range server.roles {
		if role != server.everyone {
			counts[role.ID] = len(role.holders)
		}
	}
	return success(counts)
}

func (s *Simulator) getMember(r *request, server *Server) response {
	user, refused := s.member(r, server)
	if refused != nil {
		return refused.response()
	}
	member := server.wireMember(user)
	member.Permissions = "" // Only an interaction carries them.
	return success(member)
}

// changeRole gives a member a role, or takes it away.
func (s *Simulator) changeRole(r *request, server *Server) response {
	user, refused := s.member(r, server)
	role := server.role(parseID(r.PathValue("role")))
	outranks := func(own *Role) bool { return own.outranks(role) }
	switch {
	case refused != nil:
		return refused.response()
	case role == nil:
		return refuse(http.StatusNotFound, 10011, "", "Unknown Role").response()
	case !server.permissionsOf(s.bot).has(ManageRoles) || !slices.ContainsFunc(server.rolesOf(s.bot), outranks) || role.traits.Managed:
		return missingPermissions("").response()
	case server.twoFactor:
		return refuse(http.StatusForbidden, 60003, "", "Two factor is required for this operation").response()
	case r.call.Route == AddMemberRole:
		role.holders[user] = struct{}{}
	default:
		delete(role.holders, user)
	}
	return noContent
}
