package herald

import (
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine/match"
)

// powers are the permissions that a game must not hand out.
const powers = discordgo.PermissionAdministrator | discordgo.PermissionManageServer | discordgo.PermissionManageRoles |
	discordgo.PermissionManageChannels | discordgo.PermissionManageMessages | discordgo.PermissionManageThreads |
	discordgo.PermissionManageNicknames | discordgo.PermissionManageWebhooks | discordgo.PermissionManageEmojis |
	discordgo.PermissionManageEvents | discordgo.PermissionKickMembers | discordgo.PermissionBanMembers |
	discordgo.PermissionModerateMembers | discordgo.PermissionMentionEveryone | discordgo.PermissionViewAuditLogs |
	discordgo.PermissionVoiceMuteMembers | discordgo.PermissionVoiceDeafenMembers | discordgo.PermissionVoiceMoveMembers |
	permissionPinMessages

const permissionPinMessages = 1 << 51

// RoleObstacle is what keeps the bot, which has these roles, from giving a winner a role.
func (h *Herald) RoleObstacle(roles *discord.Roles, own []string, id match.RoleID) match.Cause {
	role := roles.Find(id.String())
	manages, below := roles.Reach(h.App.String(), own)
	switch {
	case role == nil:
		return match.RoleGone
	case role.Permissions&powers != 0:
		return match.RoleTooStrong
	case !manages:
		return match.CannotManageRoles
	case role.Position >= below:
		return match.RoleTooHigh
	}
	return match.NoTrouble
}

// obstacle looks at a role as it is now, since it may have been given powers since it was chosen.
func (v *visit) obstacle(ctx context.Context, id match.RoleID) (match.Cause, error) {
	var roles discord.Roles
	var own []string
	err := v.call(ctx, func(c *discord.Client) (err error) {
		roles, err = c.Roles(ctx, v.Scope.Server.String())
		return err
	})
	if err == nil {
		err = v.call(ctx, func(c *discord.Client) (err error) {
			own, err = c.MemberRoles(ctx, v.Scope.Server.String(), v.herald.App.String())
			return err
		})
	}
	if err != nil && !discord.Passing(err) {
		return match.CannotManageRoles, nil
	}
	return v.herald.RoleObstacle(&roles, own, id), err
}

// passRole takes the winner's role from those who had it, and gives it to those who have won it.
func (v *visit) passRole(ctx context.Context) error {
	losers, winners := v.RoleChanges()
	if v.Season.RoleTrouble.Pauses(0, v.Now) {
		return errPaused
	}
	if err := v.takeRoleBack(ctx, losers); err != nil || len(winners) == 0 {
		return err
	}
	role := v.Server.Results.Role
	if cause, err := v.obstacle(ctx, role); err != nil {
		return err
	} else if cause != match.NoTrouble {
		return v.pauseRole(ctx, cause)
	}
	for _, user := range winners {
		err := v.call(ctx, func(c *discord.Client) error {
			return c.GiveRole(ctx, v.Scope.Server.String(), user.String(), role.String())
		})
		if err != nil && !discord.Passing(err) {
			return v.pauseRole(ctx, match.CannotManageRoles)
		}
		if err == nil {
			err = v.note(ctx, func(s *match.Season) {
				s.Role.ID, s.Role.Holders, s.RoleTrouble = role, append(withoutUser(s.Role.Holders, user), user), match.Trouble{}
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (v *visit) takeRoleBack(ctx context.Context, losers []match.UserID) error {
	role, refused := v.Season.Role.ID, false
	for _, user := range losers {
		err := v.call(ctx, func(c *discord.Client) error {
			return c.TakeRole(ctx, v.Scope.Server.String(), user.String(), role.String())
		})
		if err != nil && discord.Passing(err) {
			return err
		}
		refused = refused || err != nil
		// After a refusal there is a second try, but not at the price of keeping the id of somebody who
		// has deleted their data, or of holding up a new role.
		if err == nil || len(v.Season.TitlesOf(user)) == 0 || role != v.Server.Results.Role {
			if err := v.note(ctx, func(s *match.Season) { s.Role.Holders = withoutUser(s.Role.Holders, user) }); err != nil {
				return err
			}
		}
	}
	if !refused {
		return nil
	}
	cause, err := v.obstacle(ctx, role)
	if err != nil {
		return err
	}
	return v.pauseRole(ctx, max(cause, match.CannotManageRoles))
}

func (v *visit) pauseRole(ctx context.Context, cause match.Cause) error {
	if err := v.note(ctx, func(s *match.Season) { s.RoleTrouble.Recur(cause, 0, v.Now) }); err != nil {
		return err
	}
	return errPaused
}

func withoutUser(users []match.UserID, user match.UserID) []match.UserID {
	return slices.DeleteFunc(users, func(other match.UserID) bool { return other == user })
}
