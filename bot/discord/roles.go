package discord

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// Roles are a server's roles, and who owns it.
type Roles struct {
	ServerID string            `json:"id"` // also the id of @everyone
	OwnerID  string            `json:"owner_id"`
	All      []*discordgo.Role `json:"roles"`
}

// Roles reads a server's roles.
func (c *Client) Roles(ctx context.Context, serverID string) (roles Roles, err error) {
	err = c.do(ctx, &request{route: "get_server", method: http.MethodGet, path: "/guilds/" + serverID, majorID: serverID}, &roles)
	return roles, err
}

// MemberRoles lists the ids of a member's roles.
func (c *Client) MemberRoles(ctx context.Context, serverID, userID string) ([]string, error) {
	var member struct {
		Roles []string `json:"roles"`
	}
	err := c.do(ctx, &request{route: "get_member", method: http.MethodGet, path: memberPath(serverID, userID), majorID: serverID}, &member)
	return member.Roles, err
}

// IsMember reports whether a user is in a server. It is false without an error only if Discord
// says that the member is unknown, as after leaving or a ban.
func (c *Client) IsMember(ctx context.Context, serverID, userID string) (bool, error) {
	_, err := c.MemberRoles(ctx, serverID, userID)
	if HasCode(err, discordgo.ErrCodeUnknownMember) {
		return false, nil
	}
	return err == nil, err
}

// RoleCounts tells how many members hold each role but @everyone, by the role's id.
func (c *Client) RoleCounts(ctx context.Context, serverID string) (counts map[string]int, err error) {
	err = c.do(ctx, &request{route: "count_roles", method: http.MethodGet, path: "/guilds/" + serverID + "/roles/member-counts", majorID: serverID}, &counts)
	return counts, err
}

// Find is the role with an id, or nil.
func (r *Roles) Find(id string) *discordgo.Role {
	if i := slices.IndexFunc(r.All, func(role *discordgo.Role) bool { return role.ID == id }); i >= 0 {
		return r.All[i]
	}
	return nil
}

// Permissions are what a member with the held roles may do in the server, before any channel's overwrites.
func (r *Roles) Permissions(userID string, held []string) (permissions int64) {
	for _, role := range r.All {
		if role.ID == r.ServerID || slices.Contains(held, role.ID) {
			permissions |= role.Permissions
		}
	}
	if userID == r.OwnerID || permissions&discordgo.PermissionAdministrator != 0 {
		return allPermissions
	}
	return permissions
}

// CanManage reports whether a member with the held roles has Manage Roles.
func (r *Roles) CanManage(userID string, held []string) bool {
	return r.Permissions(userID, held)&discordgo.PermissionManageRoles != 0
}

// Outranks reports whether a member with the held roles ranks above a role, as one who gives it must.
// Of two roles at one position, the one with the lower id ranks higher.
func (r *Roles) Outranks(userID string, held []string, role *discordgo.Role) bool {
	return userID == r.OwnerID || slices.ContainsFunc(r.All, func(own *discordgo.Role) bool {
		// A shorter id is a lower one.
		order := cmp.Or(cmp.Compare(own.Position, role.Position), cmp.Compare(len(role.ID), len(own.ID)), cmp.Compare(role.ID, own.ID))
		return order > 0 && slices.Contains(held, own.ID)
	})
}

// GiveRole gives a member a role. One who has left the server is no error.
func (c *Client) GiveRole(ctx context.Context, serverID, userID, roleID string) error {
	return c.changeRole(ctx, http.MethodPut, serverID, userID, roleID, discordgo.ErrCodeUnknownMember)
}

// TakeRole takes a role from a member. If either is gone, that is no error.
func (c *Client) TakeRole(ctx context.Context, serverID, userID, roleID string) error {
	return c.changeRole(ctx, http.MethodDelete, serverID, userID, roleID, discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownRole)
}

func (c *Client) changeRole(ctx context.Context, method, serverID, userID, roleID string, harmless ...int) error {
	err := c.do(ctx, &request{route: "change_role", method: method, path: memberPath(serverID, userID) + "/roles/" + roleID, majorID: serverID}, nil)
	if HasCode(err, harmless...) {
		return nil
	}
	return err
}

func memberPath(serverID, userID string) string { return "/guilds/" + serverID + "/members/" + userID }

// RoleInviteURL adds Manage Roles to what the bot may do in a server.
func (a Application) RoleInviteURL(serverID string) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot&permissions=%d&guild_id=%s",
		a.ID, InvitePermissions|discordgo.PermissionManageRoles, serverID)
}
