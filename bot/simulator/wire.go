package simulator

import (
	"encoding/json"
	"maps"
	"slices"
	"time"
)

// This file holds the shapes that the bot receives.

type wireUser struct {
	ID            ID      `json:"id"`
	Username      string  `json:"username"`
	Discriminator string  `json:"discriminator"`
	GlobalName    *string `json:"global_name"`
	Avatar        *string `json:"avatar"`
	Bot           bool    `json:"bot,omitempty"`
}

func (u *User) wire() *wireUser {
	return &wireUser{ID: u.ID, Username: u.Name, Discriminator: "0", GlobalName: orNull(u.displayName), Bot: u.Bot}
}

type wireMember struct {
	User        *wireUser `json:"user,omitempty"`
	Nick        *string   `json:"nick"`
	Roles       []ID      `json:"roles"`
	JoinedAt    string    `json:"joined_at"`
	Permissions string    `json:"permissions,omitempty"`
}

func (g *Server) wireMember(u *User) *wireMember {
	w := &wireMember{
		User: u.wire(), Nick: orNull(g.members[u].Nick), Roles: []ID{},
		JoinedAt: "2020-01-01T00:00:00+00:00", Permissions: g.permissionsOf(u).decimal(),
	}
	for _, role := range g.rolesOf(u) {
		w.Roles = append(w.Roles, role.ID)
	}
	return w
}

type wireRole struct {
	ID          ID     `json:"id"`
	Name        string `json:"name"`
	Position    int    `json:"position"`
	Permissions string `json:"permissions"`
	Managed     bool   `json:"managed"`
	Mentionable bool   `json:"mentionable"`
}

func (r *Role) wire() wireRole {
	return wireRole{
		ID: r.ID, Name: r.Name, Position: r.traits.Position, Permissions: r.traits.Permissions.decimal(),
		Managed: r.traits.Managed, Mentionable: r.traits.Mentionable,
	}
}

type wireGuild struct {
	ID            ID         `json:"id"`
	Name          string     `json:"name,omitempty"`
	OwnerID       ID         `json:"owner_id,omitempty"`
	Locale        Locale     `json:"preferred_locale,omitempty"`
	Roles         []wireRole `json:"roles,omitempty"`
	SystemChannel *ID        `json:"system_channel_id,omitempty"`
	MemberCount   int        `json:"member_count,omitempty"`
	Unavailable   bool       `json:"unavailable,omitempty"`
}

func (g *Server) wire() wireGuild {
	w := wireGuild{ID: g.ID, Name: g.Name, OwnerID: g.owner, Locale: g.locale, MemberCount: len(g.members)}
	for _, role := range g.roles {
		w.Roles = append(w.Roles, role.wire())
	}
	if c := g.systemChannel; c != nil && !c.gone() {
		w.SystemChannel = &c.ID
	}
	return w
}

// wireCreatedGuild is the payload of GUILD_CREATE.
type wireCreatedGuild struct {
	wireGuild
	// Unavailable is left out on a join, and false after an identify or an outage.
	Unavailable *bool         `json:"unavailable,omitempty"`
	JoinedAt    time.Time     `json:"joined_at"`
	Channels    []wireChannel `json:"channels"`
	// Without a privileged intent, the bot is told only of itself.
	Members [1]*wireMember `json:"members"`
}

func (g *Server) wireCreated(unavailable *bool) wireCreatedGuild {
	w := wireCreatedGuild{wireGuild: g.wire(), Unavailable: unavailable, JoinedAt: g.joinedAt.UTC(), Channels: []wireChannel{}}
	for _, c := range g.channels {
		w.Channels = append(w.Channels, c.wireForBot())
	}
	w.Members[0] = g.wireMember(g.sim.bot)
	w.Members[0].JoinedAt, w.Members[0].Permissions = w.JoinedAt.Format(time.RFC3339Nano), ""
	return w
}

type wireChannel struct {
	ID         ID              `json:"id"`
	Type       ChannelType     `json:"type"`
	Name       string          `json:"name,omitempty"`
	GuildID    ID              `json:"guild_id,omitempty"`
	ParentID   ID              `json:"parent_id,omitempty"`
	Flags      int             `json:"flags,omitempty"`
	Thread     *wireThread     `json:"thread_metadata,omitempty"`
	Overwrites []wireOverwrite `json:"permission_overwrites,omitzero"`
}

type wireThread struct {
	Archived bool `json:"archived"`
	Locked   bool `json:"locked"`
}

type wireOverwrite struct {
	ID    ID     `json:"id"`
	Type  int    `json:"type"`
	Allow string `json:"allow"`
	Deny  string `json:"deny"`
}

func (c *Channel) wire() wireChannel {
	w := wireChannel{ID: c.ID, Type: c.Type, Name: c.Name, GuildID: c.serverID()}
	if c.Parent != nil {
		w.ParentID, w.Thread = c.Parent.ID, &wireThread{c.archived, c.locked}
	}
	return w
}

// wireForBot is the channel with its overwrites, or obfuscated if the bot cannot view it.
func (c *Channel) wireForBot() wireChannel {
	const forRole, forMember, obfuscatedFlag = 0, 1, 1 << 17
	w, overwrites := c.wire(), c.overwrites
	if c.Server == nil || c.Parent != nil {
		return w
	}
	if !c.botMay(ViewChannel) {
		w.Name, w.Flags, overwrites = "___hidden___", obfuscatedFlag, map[ID]overwrite{c.Server.ID: {deny: ViewChannel}}
	}
	w.Overwrites = []wireOverwrite{}
	for _, id := range slices.Sorted(maps.Keys(overwrites)) {
		kind := forRole
		if id == c.sim.bot.ID {
			kind = forMember
		}
		w.Overwrites = append(w.Overwrites, wireOverwrite{id, kind, overwrites[id].allow.decimal(), overwrites[id].deny.decimal()})
	}
	return w
}

type wireMessage struct {
	ID            ID           `json:"id"`
	Type          int          `json:"type"`
	ChannelID     ID           `json:"channel_id"`
	ApplicationID ID           `json:"application_id,omitempty"`
	WebhookID     ID           `json:"webhook_id,omitempty"`
	Nonce         string       `json:"nonce,omitempty"`
	Author        *wireUser    `json:"author"`
	Content       string       `json:"content"`
	Embeds        []Embed      `json:"embeds"`
	Components    []Row        `json:"components"`
	Attachments   []Attachment `json:"attachments"`
	Flags         int          `json:"flags"`
	Timestamp     time.Time    `json:"timestamp"`
	Metadata      wireMetadata `json:"interaction_metadata,omitzero"`
}

type wireMetadata struct {
	ID   ID              `json:"id"`
	Type interactionType `json:"type"`
	User *wireUser       `json:"user"`
}

func (s *Simulator) wireMessage(m *Message) *wireMessage {
	const replyType, commandReplyType = 19, 20
	w := &wireMessage{
		ID: m.ID, ChannelID: m.ChannelID, Nonce: m.Nonce,
		Author: s.bot.wire(), Content: m.Content, Embeds: orEmpty(m.Embeds), Components: orEmpty(m.Rows),
		Attachments: orEmpty(m.Attachments), Timestamp: m.ID.Time().UTC(),
	}
	if m.unprompted() {
		return w
	}
	w.Type, w.ApplicationID, w.WebhookID = commandReplyType, s.bot.ID, s.bot.ID
	w.Metadata = wireMetadata{ID: m.interaction, Type: commandInteraction, User: s.users[m.Invoker].wire()}
	if m.Command == "" {
		w.Type, w.Metadata.Type = replyType, componentInteraction
	}
	if m.Private() {
		w.Flags |= ephemeralFlag
	}
	if m.Loading {
		w.Flags |= loadingFlag
	}
	return w
}

// owners says which installations authorize an interaction. Server points at 0
// in the bot's DM.
type owners struct {
	Server *ID `json:"0,omitempty"`
	User   ID  `json:"1,omitempty"`
}

type wireInteraction struct {
	ID             ID              `json:"id"`
	ApplicationID  ID              `json:"application_id"`
	Type           interactionType `json:"type"`
	Token          string          `json:"token"`
	Version        int             `json:"version"`
	GuildID        ID              `json:"guild_id,omitempty"`
	GuildLocale    Locale          `json:"guild_locale,omitempty"`
	ChannelID      ID              `json:"channel_id"`
	Channel        wireChannel     `json:"channel"`
	Context        int             `json:"context"`
	Locale         Locale          `json:"locale"`
	Member         *wireMember     `json:"member,omitempty"`
	User           *wireUser       `json:"user,omitempty"`
	AppPermissions string          `json:"app_permissions"`
	Entitlements   [0]struct{}     `json:"entitlements"`
	Owners         owners          `json:"authorizing_integration_owners"`
	UploadLimit    int             `json:"attachment_size_limit"`
	Data           json.RawMessage `json:"data"`
	Message        *wireMessage    `json:"message,omitempty"`
}

func (in *Interaction) wire(data json.RawMessage, clicked *Message) wireInteraction {
	s, user, channel := in.sim, in.seat.User, in.seat.Channel
	w := wireInteraction{
		ID: in.ID, ApplicationID: s.bot.ID, Type: in.kind, Token: in.token, Version: 1,
		ChannelID: channel.ID, Channel: channel.wire(), Context: channel.context(), Locale: user.locale,
		AppPermissions: channel.appPermissions().decimal(), Owners: in.owners, UploadLimit: maxUploadBytes, Data: data,
	}
	if server := channel.Server; server != nil {
		w.GuildID, w.GuildLocale, w.Member = server.ID, server.locale, server.wireMember(user)
	} else {
		w.User = user.wire()
	}
	if clicked != nil {
		w.Message = s.wireMessage(clicked)
	}
	return w
}

// encode marshals one of the simulator's own types, which cannot fail.
func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
