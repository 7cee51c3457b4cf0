package discord

import (
	"context"
	"math"
	"slices"
)

// Reach tells whether a member with these roles may manage roles, and their highest position.
//
// Deprecated: roles can share a position. Use [Roles.CanManage] and [Roles.Outranks].
func (r *Roles) Reach(userID string, held []string) (manages bool, below int) {
	if userID == r.OwnerID {
		return true, math.MaxInt
	}
	for _, role := range r.All {
		if slices.Contains(held, role.ID) {
			below = max(below, role.Position)
		}
	}
	return r.CanManage(userID, held), below
}

// ChannelIDs lists the channels of a server that the bot can view, without threads.
//
// Deprecated: a channel that is missing here may be hidden, not deleted. Use [Client.Channel] or [Client.Channels].
func (c *Client) ChannelIDs(ctx context.Context, serverID string) ([]string, error) {
	channels, err := c.Channels(ctx, serverID)
	ids := make([]string, len(channels))
	for i, channel := range channels {
		ids[i] = channel.ID
	}
	return ids, err
}
