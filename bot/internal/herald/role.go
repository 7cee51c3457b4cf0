package herald

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine/match"
)

// maxFormerWinners is how many are tried for a role that has too many members, so that a visit stays short.
const maxFormerWinners = 20

// syncRole makes the winners hold the winner's role, and nobody else. It does not trust the stored list of
// holders: a restore, a lost reply or an admin may have changed who has the role. So each visit asks Discord
// whether each winner has it, and how many members have it in all.
func (v *visit) syncRole(ctx context.Context) error {
	if v.Season.RoleTrouble.Pauses(0, v.Now) {
		return errPaused
	}
	if err := v.takeFromLosers(ctx); err != nil {
		return err
	}
	if role := v.Server.Results.Role; role != 0 && v.Server.Results.On() {
		holding, err := v.giveToWinners(ctx, role)
		if err == nil {
			err = v.takeFromStrays(ctx, role, holding)
		}
		if err != nil {
			return err
		}
	}
	v.roleSynced = true
	// Only the role in use is counted again. The strays of any other are dropped once an admin knows.
	strays := v.Season.Strays
	if strays.Told && (strays.Role != v.Server.Results.Role || !v.Server.Results.On()) {
		strays = match.Strays{}
	}
	if v.Season.RoleTrouble.Cause == match.NoTrouble && strays == v.Season.Strays {
		return nil
	}
	return v.save(ctx, func(s *match.Season) { s.RoleTrouble, s.Strays = match.Trouble{}, strays })
}

// takeFromLosers takes the role from the listed holders who should not have it. If Discord refuses, they
// stay listed for the next try, with two exceptions that are left to an admin: a player who has deleted their
// data, whose id must go, and a holder of a role that has been replaced, as the list is for one role.
func (v *visit) takeFromLosers(ctx context.Context) error {
	given, chosen, winners := v.Season.Role, v.Server.Results.Role, v.RoleWinners()
	replaced := chosen != 0 && chosen != given.ID
	var refusal error
	for _, user := range given.Holders {
		if given.ID == chosen && slices.Contains(winners, user) {
			continue
		}
		err := v.herald.Client.TakeRole(ctx, v.Scope.Server.String(), user.String(), given.ID.String())
		if err != nil && !refused(err) {
			return err
		}
		if err != nil && !replaced {
			refusal = err
			if known, err := v.herald.Store.HasPlayer(ctx, match.Seat{Scope: v.Scope, User: user}); err != nil {
				return err
			} else if known {
				continue
			}
		}
		if err := v.unlist(ctx, user, err != nil); err != nil {
			return err
		}
	}
	if refusal != nil {
		return v.pauseRole(ctx, given.ID, refusal)
	}
	return nil
}

// unlist removes a user from the holders. If they still have the role, they become a stray.
func (v *visit) unlist(ctx context.Context, user match.UserID, stillHolds bool) error {
	return v.save(ctx, func(s *match.Season) {
		i := slices.Index(s.Role.Holders, user)
		if i < 0 {
			return
		}
		s.Role.Holders = slices.Delete(s.Role.Holders, i, i+1)
		if stillHolds {
			if s.Strays.Role != s.Role.ID {
				s.Strays = match.Strays{Role: s.Role.ID}
			}
			s.Strays.Count, s.Strays.Told = s.Strays.Count+1, false
		}
	})
}

// giveToWinners gives the role to each winner who lacks it, and returns how many hold it.
func (v *visit) giveToWinners(ctx context.Context, role match.RoleID) (holding int, err error) {
	server := v.Scope.Server.String()
	for _, user := range v.RoleWinners() {
		held, err := v.herald.Client.MemberRoles(ctx, server, user.String())
		if discord.HasCode(err, discordgo.ErrCodeUnknownMember) {
			continue // they get it if they come back
		}
		if err == nil {
			err = v.give(ctx, user, role, slices.Contains(held, role.String()))
		}
		if refused(err) {
			return 0, v.pauseRole(ctx, role, err)
		}
		if err != nil {
			return 0, err
		}
		holding++
	}
	return holding, nil
}

// give lists a winner before it gives them the role, since a call that fails may have taken effect.
func (v *visit) give(ctx context.Context, user match.UserID, role match.RoleID, holds bool) error {
	if !holds {
		// The role may have been given powers since it was chosen.
		if cause, err := v.checkRole(ctx, role); err != nil {
			return err
		} else if cause != match.NoTrouble {
			return v.pauseRoleFor(ctx, cause, false)
		}
	}
	if !slices.Contains(v.Season.Role.Holders, user) {
		err := v.save(ctx, func(s *match.Season) {
			if s.Role.ID = role; !slices.Contains(s.Role.Holders, user) {
				s.Role.Holders = append(s.Role.Holders, user)
			}
		})
		if err != nil {
			return err
		}
	}
	if holds {
		return nil
	}
	return v.herald.Client.GiveRole(ctx, v.Scope.Server.String(), user.String(), role.String())
}

// takeFromStrays deals with a role that has more members than winners. Discord will not say who they are,
// so it takes the role from former winners, and stores how many are left for an admin to be told.
func (v *visit) takeFromStrays(ctx context.Context, role match.RoleID, winners int) error {
	count := func() (int, error) {
		counts, err := v.herald.Client.RoleCounts(ctx, v.Scope.Server.String())
		return max(0, counts[role.String()]-winners), err
	}
	known := 0
	if v.Season.Strays.Role == role {
		known = v.Season.Strays.Count
	}
	strays, err := count()
	if err != nil || strays == known {
		return ignoreRefusal(err)
	}
	if former := v.FormerWinners(); strays > 0 && len(former) > 0 {
		for _, user := range former[:min(len(former), maxFormerWinners)] {
			if err := v.herald.Client.TakeRole(ctx, v.Scope.Server.String(), user.String(), role.String()); refused(err) {
				return v.pauseRole(ctx, role, err)
			} else if err != nil {
				return err
			}
		}
		if strays, err = count(); err != nil || strays == known {
			return ignoreRefusal(err)
		}
	}
	v.again = match.Sooner(v.again, v.Now.Add(match.LivePace)) // in case the count lags behind this visit's changes
	return v.save(ctx, func(s *match.Season) {
		if s.Strays = (match.Strays{}); strays > 0 {
			s.Strays = match.Strays{Role: role, Count: strays}
		}
	})
}

func (v *visit) checkRole(ctx context.Context, role match.RoleID) (match.Cause, error) {
	roles, err := v.herald.ReadRoles(ctx, v.Scope.Server)
	if err != nil {
		return match.NoTrouble, err
	}
	return v.herald.CheckRole(ctx, &roles, role)
}

// pauseRole looks up why Discord has refused to change a role, and pauses for that cause.
func (v *visit) pauseRole(ctx context.Context, role match.RoleID, refusal error) error {
	if errors.Is(refusal, discord.ErrTwoFactor) {
		return v.pauseRoleFor(ctx, match.CannotManageRoles, true)
	}
	cause, err := v.checkRole(ctx, role)
	if err := ignoreRefusal(err); err != nil {
		return err
	}
	return v.pauseRoleFor(ctx, cmp.Or(cause, match.CannotManageRoles), false)
}

func (v *visit) pauseRoleFor(ctx context.Context, cause match.Cause, twoFactor bool) error {
	return cmp.Or(v.save(ctx, func(s *match.Season) {
		s.RoleTrouble.Recur(cause, 0, v.Now)
		s.RoleTrouble.TwoFactor = twoFactor
	}), errPaused)
}
