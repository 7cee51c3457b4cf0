package simulator

import (
	"maps"
	"slices"
)

// ChannelType is Discord's number for a kind of channel.
type ChannelType int

// The kinds of channel.
const (
	TextChannel         ChannelType = 0
	DMChannel           ChannelType = 1
	VoiceChannel        ChannelType = 2
	GroupDMChannel      ChannelType = 3
	CategoryChannel     ChannelType = 4
	AnnouncementChannel ChannelType = 5
	AnnouncementThread  ChannelType = 10
	ThreadChannel       ChannelType = 11
	StageChannel        ChannelType = 13
	ForumChannel        ChannelType = 15
	MediaChannel        ChannelType = 16
)

// holdsMessages is false for the kinds that hold only channels or threads.
func (t ChannelType) holdsMessages() bool {
	return t != CategoryChannel && t != ForumChannel && t != MediaChannel
}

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
	overwrites map[ID]overwrite // by role, or by the bot's own id
	locked     bool
	archived   bool
	deleted    bool
}

// AddChannel makes a text channel.
func (g *Server) AddChannel(name string) *Channel { return g.AddChannelOfType(name, TextChannel) }

// AddChannelOfType makes a channel of any kind. People meet in a forum or a media channel through [Channel.AddThread].
func (g *Server) AddChannelOfType(name string, kind ChannelType) *Channel {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	c := g.sim.addChannel(&Channel{Name: name, Type: kind, Server: g})
	g.channels = append(g.channels, c)
	return c
}

// AddThread makes a public thread, or a post in a forum. It shares the channel's permissions.
func (c *Channel) AddThread(name string) *Channel {
	c.sim.mu.Lock()
	defer c.sim.unlockChanged()
	kind := ThreadChannel
	if c.Type == AnnouncementChannel {
		kind = AnnouncementThread
	}
	return c.sim.addChannel(&Channel{Name: name, Type: kind, Server: c.Server, Parent: c})
}

// AddGroupDM makes a conversation between people, where only user installs work.
func (s *Simulator) AddGroupDM(users ...*User) *Channel {
	s.mu.Lock()
	defer s.unlockChanged()
	return s.addChannel(&Channel{Name: "group", Type: GroupDMChannel, recipients: slices.Clone(users)})
}

func (s *Simulator) addChannel(c *Channel) *Channel {
	c.ID, c.sim, c.overwrites = s.worldID(channelEra, len(s.channels)), s, map[ID]overwrite{}
	s.channels[c.ID] = c
	return c
}

// Delete removes a server's channel with its threads and messages, and sends CHANNEL_DELETE or THREAD_DELETE.
func (c *Channel) Delete() {
	s := c.sim
	s.mu.Lock()
	defer s.unlockChanged()
	c.deleted = true
	if g := c.Server; g != nil {
		g.channels = slices.DeleteFunc(g.channels, (*Channel).gone)
	}
	maps.DeleteFunc(s.messages, func(_ ID, m *Message) bool { return s.channels[m.ChannelID].gone() })
	event := "CHANNEL_DELETE"
	if c.Parent != nil {
		event = "THREAD_DELETE"
	}
	if c.hasBot() {
		s.gateway.publish(c.serverID(), guildsIntent, event, c.wireForBot())
	}
}

func (c *Channel) gone() bool { return c.deleted || c.Parent != nil && c.Parent.deleted }

// SetAppPermissions gives the bot an overwrite that allows p and denies the rest of [DefaultPermissions].
// Without [ViewChannel], the channel is hidden from the bot.
func (c *Channel) SetAppPermissions(p Permissions) {
	c.sim.change(func() { c.overwrites[c.sim.bot.ID] = overwrite{allow: p, deny: DefaultPermissions &^ p} })
}

// SetOverwrite replaces what the channel allows and denies to a role. Of all its effects, only those
// on the bot are simulated.
func (c *Channel) SetOverwrite(role *Role, allow, deny Permissions) {
	c.sim.change(func() { c.overwrites[role.ID] = overwrite{allow, deny} })
}

// SetArchived archives or unarchives a thread. An archived one takes no edits, reactions or commands.
// A new message unarchives it, unless it is locked.
func (c *Channel) SetArchived(archived bool) { c.sim.change(func() { c.archived = archived }) }

// SetLocked locks or unlocks a thread. In a locked one reactions still arrive, but edits fail.
func (c *Channel) SetLocked(locked bool) { c.sim.change(func() { c.locked = locked }) }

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
	}
	return c.permissionsOf(c.sim.bot)
}

// permissionsOf applies the overwrites in Discord's order: @everyone's, the member's roles' together, the member's own.
func (c *Channel) permissionsOf(u *User) Permissions {
	if c.Parent != nil {
		return c.Parent.permissionsOf(u)
	}
	p := c.Server.permissionsOf(u)
	if p == allPermissions {
		return p
	}
	var ofRoles overwrite
	for _, role := range c.Server.rolesOf(u) {
		ofRoles.allow |= c.overwrites[role.ID].allow
		ofRoles.deny |= c.overwrites[role.ID].deny
	}
	for _, o := range []overwrite{c.overwrites[c.Server.ID], ofRoles, c.overwrites[u.ID]} {
		p = p&^o.deny | o.allow
	}
	return p
}

func (c *Channel) botMay(p Permissions) bool {
	return c.Type == DMChannel || c.hasBot() && c.appPermissions().has(p)
}

// botMayRead reports whether the bot has access to the messages. A voice channel's chat also takes Connect.
func (c *Channel) botMayRead() bool {
	return c.botMay(ViewChannel) && (c.Type != VoiceChannel && c.Type != StageChannel || c.botMay(Connect))
}

// sendPermission is what a new message takes.
func (c *Channel) sendPermission() Permissions {
	if c.Parent != nil {
		return SendMessagesInThreads
	}
	return SendMessages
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
