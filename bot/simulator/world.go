package simulator

import (
	"slices"
	"strconv"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the simulator gives a meaning.
const (
	Administrator      Permissions = 1 << 3
	ManageServer       Permissions = 1 << 5
	AddReactions       Permissions = 1 << 6
	ViewChannel        Permissions = 1 << 10
	SendMessages       Permissions = 1 << 11
	EmbedLinks         Permissions = 1 << 14
	AttachFiles        Permissions = 1 << 15
	ReadMessageHistory Permissions = 1 << 16
	MentionEveryone    Permissions = 1 << 17
	UseExternalEmojis  Permissions = 1 << 18
	UseExternalApps    Permissions = 1 << 50

	// DefaultPermissions are those of a member, and of the bot, in a new channel.
	DefaultPermissions = AddReactions | ViewChannel | SendMessages | EmbedLinks | AttachFiles |
		ReadMessageHistory | UseExternalEmojis | UseExternalApps

	// guestPermissions are the app's where it is only installed to a user.
	guestPermissions = EmbedLinks | AttachFiles | MentionEveryone
)

func (p Permissions) has(wanted Permissions) bool {
	return p&wanted == wanted || p&Administrator != 0
}

func (p Permissions) decimal() string { return strconv.FormatUint(uint64(p), 10) }

// User is a person or a bot. Its exported fields never change.
type User struct {
	ID   ID
	Name string
	Bot  bool

	sim         *Simulator
	displayName string
	installed   bool
	dm          *Channel
}

// AddUser makes a person who is in no server yet.
func (s *Simulator) AddUser(name string) *User { return s.addUser(name, false) }

// AddBot makes another application's bot user.
func (s *Simulator) AddBot(name string) *User { return s.addUser(name, true) }

func (s *Simulator) addUser(name string, bot bool) *User {
	s.mu.Lock()
	defer s.unlockChanged()
	u := &User{ID: s.worldID(userEra, len(s.users)), Name: name, Bot: bot, sim: s}
	s.users[u.ID] = u
	return u
}

// SetDisplayName sets the user's global name, which starts out null.
func (u *User) SetDisplayName(name string) {
	u.sim.mu.Lock()
	defer u.sim.unlockChanged()
	u.displayName = name
}

// InstallApp installs the application to the user's account, so that its
// commands work in group DMs and in servers without the bot.
func (u *User) InstallApp() {
	u.sim.mu.Lock()
	defer u.sim.unlockChanged()
	u.installed = true
}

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

	sim          *Simulator
	hasApp       bool // installed, with or without the bot user
	hasBot       bool
	unavailable  bool
	members      map[*User]Membership
	openCommands []string
}

// Membership is a user's standing in a server.
type Membership struct {
	Nick string
	// Admin grants Manage Server.
	Admin bool
	// Denied is taken from [DefaultPermissions].
	Denied Permissions
}

func (m Membership) permissions() Permissions {
	if m.Admin {
		return DefaultPermissions&^m.Denied | ManageServer
	}
	return DefaultPermissions &^ m.Denied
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
	server := &Server{ID: s.worldID(serverEra, len(s.servers)), Name: name, sim: s, members: map[*User]Membership{}}
	s.servers = append(s.servers, server)
	return server
}

// Join makes the user a member, or changes their membership.
func (g *Server) Join(u *User, m Membership) {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	g.members[u] = m
}

// Leave removes a member. Without a privileged intent the bot hears nothing of it.
func (g *Server) Leave(u *User) {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	delete(g.members, u)
}

// AddBot installs the application to the server, and sends GUILD_CREATE.
func (g *Server) AddBot() {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	g.hasApp, g.hasBot = true, true
	g.members[g.sim.bot] = Membership{}
	g.sim.gateway.publish(g.ID, guildsIntent, "GUILD_CREATE", g.wire())
}

// AddApp installs only the application's commands, as the Add App button does.
// No bot user joins, and no event tells of it.
func (g *Server) AddApp() {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	g.hasApp = true
}

// RemoveBot removes the application from the server, and sends GUILD_DELETE.
func (g *Server) RemoveBot() {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	g.hasApp, g.hasBot = false, false
	delete(g.members, g.sim.bot)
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
		g.sim.gateway.publish(g.ID, guildsIntent, "GUILD_CREATE", g.wire())
	}
}

// OpenCommand lets every member run a top-level command whatever its
// default_member_permissions, as a server's admins can.
func (g *Server) OpenCommand(name string) {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	g.openCommands = append(g.openCommands, name)
}

// ChannelType is Discord's number for a kind of channel.
type ChannelType int

// The kinds of channel.
const (
	TextChannel    ChannelType = 0
	DMChannel      ChannelType = 1
	GroupDMChannel ChannelType = 3
	ThreadChannel  ChannelType = 11
)

// Channel is a place for messages. Its exported fields never change.
type Channel struct {
	ID   ID
	Name string
	Type ChannelType
	// Server is nil in a DM.
	Server *Server
	// Parent is nil except in a thread.
	Parent *Channel

	sim        *Simulator
	recipients []*User
	granted    Permissions
	locked     bool
}

// AddChannel makes a text channel.
func (g *Server) AddChannel(name string) *Channel {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	return g.sim.addChannel(&Channel{Name: name, Type: TextChannel, Server: g})
}

// AddThread makes a public thread, which shares the channel's permissions.
func (c *Channel) AddThread(name string) *Channel {
	c.sim.mu.Lock()
	defer c.sim.unlockChanged()
	return c.sim.addChannel(&Channel{Name: name, Type: ThreadChannel, Server: c.Server, Parent: c})
}

// AddGroupDM makes a conversation between people, where only user installs work.
func (s *Simulator) AddGroupDM(users ...*User) *Channel {
	s.mu.Lock()
	defer s.unlockChanged()
	return s.addChannel(&Channel{Name: "group", Type: GroupDMChannel, recipients: slices.Clone(users)})
}

func (s *Simulator) addChannel(c *Channel) *Channel {
	c.ID, c.sim, c.granted = s.worldID(channelEra, len(s.channels)), s, DefaultPermissions
	s.channels[c.ID] = c
	return c
}

// SetAppPermissions replaces the bot's permissions in a text channel.
func (c *Channel) SetAppPermissions(p Permissions) {
	c.sim.mu.Lock()
	defer c.sim.unlockChanged()
	c.granted = p
}

// SetLocked locks or unlocks a thread. In a locked one reactions still arrive, but edits fail.
func (c *Channel) SetLocked(locked bool) {
	c.sim.mu.Lock()
	defer c.sim.unlockChanged()
	c.locked = locked
}

func (c *Channel) hasBot() bool {
	return c.Type == DMChannel || c.Server != nil && c.Server.hasBot
}

func (c *Channel) admits(u *User) bool {
	if c.Server == nil {
		return slices.Contains(c.recipients, u)
	}
	_, member := c.Server.members[u]
	return member
}

func (c *Channel) serverID() ID {
	if c.Server == nil {
		return 0
	}
	return c.Server.ID
}

// appPermissions is what an interaction reports. In the bot's DM it lacks the
// reaction bits, although the bot can react there.
func (c *Channel) appPermissions() Permissions {
	switch {
	case !c.hasBot():
		return guestPermissions
	case c.Type == DMChannel:
		return guestPermissions | UseExternalEmojis
	case c.Parent != nil:
		return c.Parent.granted
	default:
		return c.granted
	}
}

func (c *Channel) botMay(p Permissions) bool {
	return c.Type == DMChannel || c.hasBot() && c.appPermissions().has(p)
}

// context is the interaction context: a server, the bot's DM or another DM.
func (c *Channel) context() int {
	switch c.Type {
	case DMChannel:
		return 1
	case GroupDMChannel:
		return 2
	default:
		return 0
	}
}
