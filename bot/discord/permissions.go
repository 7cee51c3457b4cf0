package discord

import (
	"slices"

	"github.com/bwmarrin/discordgo"
)

// allPermissions are those of an owner or an administrator.
const allPermissions = 1<<63 - 1

// PermissionsIn is what a member with the held roles may do in a channel. For a thread, give its parent.
func (r *Roles) PermissionsIn(channel Channel, userID string, held []string) int64 {
	permissions := r.Permissions(userID, held)
	if permissions == allPermissions {
		return permissions
	}
	// Discord's order: @everyone's overwrite, then those of the roles together, then the member's own.
	for _, ids := range [][]string{{r.ServerID}, held, {userID}} {
		allow, deny := channel.OverwritesFor(ids...)
		permissions = permissions&^deny | allow
	}
	if permissions&discordgo.PermissionViewChannel == 0 {
		return 0
	}
	return permissions
}

// OverwritesFor sums what a channel allows and denies to some roles or members.
func (c Channel) OverwritesFor(ids ...string) (allow, deny int64) {
	for _, overwrite := range c.Overwrites {
		if slices.Contains(ids, overwrite.ID) {
			allow, deny = allow|overwrite.Allow, deny|overwrite.Deny
		}
	}
	return allow, deny
}
