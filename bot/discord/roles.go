package discord

import (
	"context"
	"fmt"
	"math"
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
	err = c.do(ctx, &request{route: "get_server", method: http.MethodGet, path: "/guilds/" + serverID, major: serverID}, &roles)
	return roles, err
}

// MemberRoles lists the ids of a member's roles.
func (c *Client) MemberRoles(ctx context.Context, serverID, userID string) ([]string, error) {
	var member struct {
		Roles []string `json:"roles"`
	}
	err := c.do(ctx, &request{route: "get_member", method: http.MethodGet, path: memberPath(serverID, userID), major: serverID}, &member)
	return member.Roles, err
}

// Find is the role with an id, or nil.
func (r *Roles) Find(id string) *discordgo.Role {
	if i := slices.IndexFunc(r.All, func(role *discordgo.Role) bool { return role.ID == id }); i >= 0 {
		return r.All[i]
	}
	return nil
}

// Reach tells whether a member with these roles may manage roles, and the position that those must be below.
func (r *Roles) Reach(userID string, held []string) (manages bool, below int) {
	if userID == r.OwnerID {
		return true, math.MaxInt
	}
	for _, role := range r.All {
		if role.ID == r.ServerID || slices.Contains(held, role.ID) {
			manages = manages || role.Permissions&(discordgo.PermissionManageRoles|discordgo.PermissionAdministrator) != 0
			below = max(below, role.Position)
		}
	}
	return manages, below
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
	err := c.do(ctx, &request{route: "change_role", method: method, path: memberPath(serverID, userID) + "/roles/" + roleID, major: serverID}, nil)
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
