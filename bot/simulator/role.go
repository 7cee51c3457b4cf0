package simulator

import (
	"cmp"
	"maps"
	"slices"
)

// absentOwner owns a server until [Server.SetOwner] names someone.
const absentOwner ID = 1 << 22

// Role is a role of a server's. Its exported fields never change.
type Role struct {
	ID   ID
	Name string

	server  *Server
	traits  RoleTraits
	holders map[*User]struct{}
}

// RoleTraits are what a role may do, and how it ranks.
type RoleTraits struct {
	// Position is higher for a higher role. @everyone has 0, and the default for others is 1.
	// At one position, the older role ranks higher.
	Position    int
	Permissions Permissions
	// Managed marks the role of a bot or an integration, which nobody can give.
	Managed bool
	// Mentionable lets a sender without [MentionEveryone] ping the role.
	Mentionable bool
}

// AddRole makes a role that nobody holds.
func (g *Server) AddRole(name string, traits RoleTraits) *Role {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	return g.addRole(name, traits)
}

func (g *Server) addRole(name string, traits RoleTraits) *Role {
	traits.Position = cmp.Or(traits.Position, 1)
	role := &Role{ID: g.sim.worldID(roleEra, g.sim.rolesMade), Name: name, server: g, traits: traits, holders: map[*User]struct{}{}}
	g.sim.rolesMade++
	g.roles = append(g.roles, role)
	return role
}

// Roles lists the server's roles in the order in which they were made.
func (g *Server) Roles() []*Role {
	g.sim.mu.Lock()
	defer g.sim.mu.Unlock()
	return slices.Clone(g.roles)
}

// Everyone is the role that every member has. Its id is the server's.
func (g *Server) Everyone() *Role { return g.everyone }

// BotRole is the managed role that came with the bot, or nil in a server without it. It starts out at
// position 1, with no permissions beyond those of @everyone.
func (g *Server) BotRole() *Role {
	g.sim.mu.Lock()
	defer g.sim.mu.Unlock()
	return g.botRole
}

// SetOwner hands the server to a member, who then has every permission and outranks every role.
func (g *Server) SetOwner(u *User) { g.sim.change(func() { g.owner = u.ID }) }

// RequireTwoFactor sets whether the server requires two-factor authentication for moderation. The
// application's owner has none, so Discord then refuses the bot's changes of roles.
func (g *Server) RequireTwoFactor(required bool) { g.sim.change(func() { g.twoFactor = required }) }

func (r *Role) outranks(other *Role) bool {
	return cmp.Or(cmp.Compare(r.traits.Position, other.traits.Position), cmp.Compare(other.ID, r.ID)) > 0
}

// SetPermissions replaces what the role allows.
func (r *Role) SetPermissions(p Permissions) {
	r.server.sim.change(func() { r.traits.Permissions = p })
}

// SetMentionable sets whether anyone may ping the role.
func (r *Role) SetMentionable(on bool) { r.server.sim.change(func() { r.traits.Mentionable = on }) }

// SetPosition moves the role up or down.
func (r *Role) SetPosition(position int) {
	r.server.sim.change(func() { r.traits.Position = position })
}

// Give gives a member the role, as an admin does.
func (r *Role) Give(u *User) { r.server.sim.change(func() { r.holders[u] = struct{}{} }) }

// Take takes the role from a member, as an admin does.
func (r *Role) Take(u *User) { r.server.sim.change(func() { delete(r.holders, u) }) }

// Delete removes the role from the server and from its holders.
func (r *Role) Delete() { r.server.sim.change(r.remove) }

func (r *Role) remove() {
	clear(r.holders)
	for _, channel := range r.server.sim.channels {
		delete(channel.overwrites, r.ID)
	}
	r.server.roles = slices.DeleteFunc(r.server.roles, func(other *Role) bool { return other == r })
}

// Holders lists the members who were given the role, oldest account first.
func (r *Role) Holders() []*User {
	r.server.sim.mu.Lock()
	defer r.server.sim.mu.Unlock()
	return slices.SortedFunc(maps.Keys(r.holders), func(a, b *User) int { return cmp.Compare(a.ID, b.ID) })
}

// role finds a role other than @everyone, or returns nil.
func (g *Server) role(id ID) *Role {
	if i := slices.IndexFunc(g.roles, func(r *Role) bool { return r.ID == id }); i >= 0 && id != g.ID {
		return g.roles[i]
	}
	return nil
}

// rolesOf leaves out @everyone, as Discord does.
func (g *Server) rolesOf(u *User) []*Role {
	var held []*Role
	for _, role := range g.roles {
		if _, holds := role.holders[u]; holds {
			held = append(held, role)
		}
	}
	return held
}

func (g *Server) permissionsOf(u *User) Permissions {
	p, membership := g.everyone.traits.Permissions, g.members[u]
	for _, role := range g.rolesOf(u) {
		p |= role.traits.Permissions
	}
	if membership.Admin {
		p |= ManageServer
	}
	if u.ID == g.owner || p&Administrator != 0 {
		return allPermissions
	}
	return p &^ membership.Denied
}
