package announce

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/engine/season"
)

// maxFormerWinners is how many are tried for a role that has too many members, so that a run stays short.
const maxFormerWinners = 20

// syncRole makes the winners hold the winner's role, and nobody else. It does not trust the stored list of
// holders: a restore, a lost reply or an admin may have changed who has the role. So each run asks Discord
// whether each winner has it, and how many members have it in all.
func (r *run) syncRole(ctx context.Context) error {
	if r.Season.RoleFailure.Pauses(0, r.Now) || r.Damage != nil { // with damage, the winners may be unknown
		return errPaused
	}
	if err := r.takeFromLosers(ctx); err != nil {
		return err
	}
	if role := r.Server.Results.Role; role != 0 && r.Server.Results.On() {
		holding, err := r.giveToWinners(ctx, role)
		if err == nil {
			err = r.takeFromUnknownHolders(ctx, role, holding)
		}
		if err != nil {
			return err
		}
	}
	r.roleSynced = true
	// Only the role in use is counted again. The unknown holders of any other are dropped once an admin knows.
	unknown := r.Season.UnknownHolders
	if unknown.Reported && (unknown.Role != r.Server.Results.Role || !r.Server.Results.On()) {
		unknown = season.UnknownHolders{}
	}
	if r.Season.RoleFailure.Cause == season.NoFailure && unknown == r.Season.UnknownHolders {
		return nil
	}
	return r.save(ctx, func(s *season.Season) { s.RoleFailure, s.UnknownHolders = season.Failure{}, unknown })
}

// takeFromLosers takes the role from the listed holders who should not have it. If Discord refuses, they
// stay listed for the next try, with two exceptions that are left to an admin: a player who has deleted their
// data, whose id must go, and a holder of a role that has been replaced, as the list is for one role.
func (r *run) takeFromLosers(ctx context.Context) error {
	given, chosen, winners := r.Season.Role, r.Server.Results.Role, r.RoleWinners()
	replaced := chosen != 0 && chosen != given.ID
	var refusal error
	for _, user := range given.Holders {
		if given.ID == chosen && slices.Contains(winners, user) {
			continue
		}
		err := r.announcer.Client.TakeRole(ctx, r.Scope.Server.String(), user.String(), given.ID.String())
		if err != nil && !refused(err) {
			return err
		}
		if err != nil && !replaced {
			refusal = err
			if known, err := r.announcer.Store.HasPlayer(ctx, match.PlayerID{Scope: r.Scope, User: user}); err != nil {
				return err
			} else if known {
				continue
			}
		}
		if err := r.unlist(ctx, user, err != nil); err != nil {
			return err
		}
	}
	if refusal != nil {
		return r.pauseRole(ctx, given.ID, refusal)
	}
	return nil
}

// unlist removes a user from the holders. If they still have the role, they become an unknown holder.
func (r *run) unlist(ctx context.Context, user match.UserID, stillHolds bool) error {
	return r.save(ctx, func(s *season.Season) {
		i := slices.Index(s.Role.Holders, user)
		if i < 0 {
			return
		}
		s.Role.Holders = slices.Delete(s.Role.Holders, i, i+1)
		if stillHolds {
			if s.UnknownHolders.Role != s.Role.ID {
				s.UnknownHolders = season.UnknownHolders{Role: s.Role.ID}
			}
			s.UnknownHolders.Count, s.UnknownHolders.Reported = s.UnknownHolders.Count+1, false
		}
	})
}

// giveToWinners gives the role to each winner who lacks it, and returns how many hold it.
func (r *run) giveToWinners(ctx context.Context, role match.RoleID) (holding int, err error) {
	server := r.Scope.Server.String()
	for _, user := range r.RoleWinners() {
		held, err := r.announcer.Client.MemberRoles(ctx, server, user.String())
		if discord.HasCode(err, discordgo.ErrCodeUnknownMember) {
			continue // they get it if they come back
		}
		if err == nil {
			err = r.give(ctx, user, role, slices.Contains(held, role.String()))
		}
		if refused(err) {
			return 0, r.pauseRole(ctx, role, err)
		}
		if err != nil {
			return 0, err
		}
		holding++
	}
	return holding, nil
}

// give lists a winner before it gives them the role, since a call that fails may have taken effect.
func (r *run) give(ctx context.Context, user match.UserID, role match.RoleID, holds bool) error {
	if !holds {
		// The role may have been given powers since it was chosen.
		if failure, err := r.announcer.CheckRole(ctx, r.announcer.ReadRoles(ctx, r.Scope.Server), role, 0); err != nil {
			return err
		} else if failure.Cause != season.NoFailure {
			return r.pauseRoleFor(ctx, failure)
		}
	}
	if !slices.Contains(r.Season.Role.Holders, user) {
		err := r.save(ctx, func(s *season.Season) {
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
	return r.announcer.Client.GiveRole(ctx, r.Scope.Server.String(), user.String(), role.String())
}

// takeFromUnknownHolders deals with a role that has more members than winners. Discord will not say who they are,
// so it takes the role from former winners, and stores how many are left for an admin to be told.
func (r *run) takeFromUnknownHolders(ctx context.Context, role match.RoleID, winners int) error {
	count := func() (int, error) {
		counts, err := r.announcer.Client.RoleCounts(ctx, r.Scope.Server.String())
		return max(0, counts[role.String()]-winners), err
	}
	known := 0
	if r.Season.UnknownHolders.Role == role {
		known = r.Season.UnknownHolders.Count
	}
	unknown, err := count()
	if err != nil || unknown == known {
		return ignoreRefusal(err)
	}
	if former := r.FormerWinners(); unknown > 0 && len(former) > 0 {
		for _, user := range former[:min(len(former), maxFormerWinners)] {
			if err := r.announcer.Client.TakeRole(ctx, r.Scope.Server.String(), user.String(), role.String()); refused(err) {
				return r.pauseRole(ctx, role, err)
			} else if err != nil {
				return err
			}
		}
		if unknown, err = count(); err != nil || unknown == known {
			return ignoreRefusal(err)
		}
	}
	r.again = match.Earliest(r.again, r.Now.Add(season.LiveInterval)) // in case the count lags behind this run's changes
	return r.save(ctx, func(s *season.Season) {
		if s.UnknownHolders = (season.UnknownHolders{}); unknown > 0 {
			s.UnknownHolders = season.UnknownHolders{Role: role, Count: unknown}
		}
	})
}

// pauseRole looks up why Discord has refused to change a role, and pauses for that cause.
func (r *run) pauseRole(ctx context.Context, role match.RoleID, refusal error) error {
	failure, err := r.announcer.CheckRole(ctx, r.announcer.ReadRoles(ctx, r.Scope.Server), role, 0)
	if err := ignoreRefusal(err); err != nil {
		return err
	}
	if twoFactor := errors.Is(refusal, discord.ErrTwoFactor); twoFactor || err != nil || failure.Cause == season.NoFailure {
		failure = season.Failure{Cause: season.CannotManageRoles, TwoFactor: twoFactor}
	}
	return r.pauseRoleFor(ctx, failure)
}

func (r *run) pauseRoleFor(ctx context.Context, failure season.Failure) error {
	return cmp.Or(r.save(ctx, func(s *season.Season) {
		s.RoleFailure.Record(failure.Cause, 0, r.Now)
		s.RoleFailure.TwoFactor, s.RoleFailure.Powers = failure.TwoFactor, failure.Powers
	}), errPaused)
}
