package simulator

import "time"

// User is a person or a bot. Its exported fields never change.
type User struct {
	ID   ID
	Name string
	Bot  bool

	sim         *Simulator
	displayName string
	locale      Locale
	installed   bool
	dm          *Channel
	modal       *Interaction // the one whose modal is open
	unanswered  map[ID]int   // clicks, by message
}

// AddUser makes a person who is in no server yet.
func (s *Simulator) AddUser(name string) *User { return s.addUser(name, false) }

// AddBot makes another application's bot user.
func (s *Simulator) AddBot(name string) *User { return s.addUser(name, true) }

func (s *Simulator) addUser(name string, bot bool) *User {
	s.mu.Lock()
	defer s.unlockChanged()
	u := &User{ID: s.worldID(userEra, len(s.users)), Name: name, Bot: bot, sim: s, locale: defaultLocale, unanswered: map[ID]int{}}
	s.users[u.ID] = u
	return u
}

// SetDisplayName sets the user's global name, which starts out null.
func (u *User) SetDisplayName(name string) { u.sim.change(func() { u.displayName = name }) }

// InstallApp installs the application to the user's account, so that its
// commands work in group DMs and in servers without the bot.
func (u *User) InstallApp() { u.sim.change(func() { u.installed = true }) }

// DM is the user's conversation with the bot.
func (u *User) DM() *Channel {
	u.sim.mu.Lock()
	defer u.sim.unlockChanged()
	if u.dm == nil {
		u.dm = u.sim.addChannel(&Channel{Name: u.sim.bot.Name, Type: DMChannel, recipients: []*User{u}})
	}
	return u.dm
}

// Server is a guild. Its exported fields never change.
type Server struct {
	ID   ID
	Name string

	sim               *Simulator
	hasBot            bool
	unavailable       bool
	twoFactor         bool
	members           map[*User]Membership
	openCommands      []string
	locale            Locale
	owner             ID
	joinedAt          time.Time  // of the bot
	channels          []*Channel // oldest first, without threads
	systemChannel     *Channel
	roles             []*Role
	everyone, botRole *Role
}

// Membership is a user's standing in a server.
type Membership struct {
	Nick string
	// Admin grants Manage Server.
	Admin bool
	// Denied is taken from what the member's roles allow.
	Denied Permissions
}

// AddServer makes a server with the bot in it. Servers made one after another
// fall on consecutive shards.
func (s *Simulator) AddServer(name string) *Server {
	server := s.AddServerWithoutBot(name)
	server.AddBot()
	return server
}

// AddServerWithoutBot makes a server where only user installs work.
func (s *Simulator) AddServerWithoutBot(name string) *Server {
	s.mu.Lock()
	defer s.unlockChanged()
	server := &Server{
		ID: s.worldID(serverEra, len(s.servers)), Name: name,
		sim: s, members: map[*User]Membership{}, locale: defaultLocale, owner: absentOwner,
	}
	server.everyone = server.addRole("@everyone", RoleTraits{Permissions: DefaultPermissions})
	server.everyone.ID, server.everyone.traits.Position = server.ID, 0
	s.servers = append(s.servers, server)
	return server
}

// Join makes the user a member, or changes their membership.
func (g *Server) Join(u *User, m Membership) { g.sim.change(func() { g.members[u] = m }) }

// Leave removes a member, as a kick or a ban does too. Without a privileged intent the bot hears nothing of it.
func (g *Server) Leave(u *User) { g.sim.change(func() { g.dropMember(u) }) }

func (g *Server) dropMember(u *User) {
	delete(g.members, u)
	for _, role := range g.roles {
		delete(role.holders, u)
	}
}

// AddBot installs the application to the server, and sends GUILD_CREATE.
func (g *Server) AddBot() {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	if !g.hasBot {
		g.joinedAt = g.sim.Now()
	}
	g.hasBot = true
	g.members[g.sim.bot] = Membership{}
	if g.botRole == nil {
		g.botRole = g.addRole(g.sim.bot.Name, RoleTraits{Managed: true})
		g.botRole.holders[g.sim.bot] = struct{}{}
	}
	g.sim.gateway.publish(g.ID, guildsIntent, "GUILD_CREATE", g.wireCreated(nil))
}

// HasBot reports whether the bot user is a member.
func (g *Server) HasBot() bool {
	g.sim.mu.Lock()
	defer g.sim.mu.Unlock()
	return g.hasBot
}

// SetJoinedAt changes when the bot joined, as later GUILD_CREATE events tell it.
func (g *Server) SetJoinedAt(at time.Time) { g.sim.change(func() { g.joinedAt = at }) }

// SetSystemChannel picks the channel where Discord greets new members. A server starts without one.
func (g *Server) SetSystemChannel(c *Channel) { g.sim.change(func() { g.systemChannel = c }) }

// RemoveBot removes the application from the server, and sends GUILD_DELETE.
func (g *Server) RemoveBot() {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	g.hasBot = false
	g.dropMember(g.sim.bot)
	if g.botRole != nil {
		g.botRole.remove()
		g.botRole = nil
	}
	g.sim.gateway.publish(g.ID, guildsIntent, "GUILD_DELETE", wireGuild{ID: g.ID})
}

// SetUnavailable starts an outage (GUILD_DELETE with "unavailable") or ends it
// (GUILD_CREATE).
func (g *Server) SetUnavailable(unavailable bool) {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	g.unavailable = unavailable
	switch {
	case !g.hasBot:
	case unavailable:
		g.sim.gateway.publish(g.ID, guildsIntent, "GUILD_DELETE", wireGuild{ID: g.ID, Unavailable: true})
	default:
		g.sim.gateway.publish(g.ID, guildsIntent, "GUILD_CREATE", g.wireCreated(new(false)))
	}
}

// OpenCommand lets every member run a top-level command whatever its
// default_member_permissions, as a server's admins can.
func (g *Server) OpenCommand(name string) {
	g.sim.change(func() { g.openCommands = append(g.openCommands, name) })
}
