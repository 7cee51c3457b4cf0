package bot

import (
	"context"
	"slices"

	"twenty48/bot/discord"
	"twenty48/bot/internal/announce"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

// checkRole refuses a role that the admin or the bot could not give.
func (b *bot) checkRole(ctx context.Context, r *request, id match.RoleID, barred int64) error {
	if id == 0 {
		return nil
	}
	roles := b.announcer.ReadRoles(ctx, r.input.Scope.Server)
	switch admin, role := r.input.User.String(), roles.Find(id.String()); {
	case roles.Err != nil || role == nil: // CheckRole says which
	case role.Managed || role.ID == r.GuildID:
		return errNotGivable
	case !roles.CanManage(admin, r.Member.Roles) || !roles.Outranks(admin, r.Member.Roles, role):
		return refusal("notice.role_not_yours")
	}
	return checkResult(b.announcer.CheckRole(ctx, roles, id, barred))
}

// checkResult turns what Discord said of a channel or a role into a refusal, or nil.
func checkResult(failure season.Failure, err error) error {
	switch {
	case err != nil && discord.IsTransient(err):
		return refusal("notice.discord_away")
	case err != nil:
		return refusal("notice.not_a_member")
	case failure.Cause != season.NoFailure:
		return obstacleError(failure)
	}
	return nil
}

// remind gives a member the role that the morning post pings, or takes it back.
func (b *bot) remind(ctx context.Context, r *request) error {
	setup, err := b.play.Setup(ctx, r.input.Scope)
	if err != nil {
		return err
	}
	if setup.Ping == 0 {
		return refusal("remind.no_role")
	}
	var failure season.Failure
	change, done := b.client.TakeRole, render.Key("remind.off")
	if !slices.Contains(r.Member.Roles, setup.Ping.String()) {
		change, done = b.client.GiveRole, "remind.on"
		// The role may have gained powers since it was chosen.
		failure, err = b.announcer.CheckRole(ctx, b.announcer.ReadRoles(ctx, r.input.Scope.Server), setup.Ping, announce.BarredForPing)
	}
	if err == nil && failure.Cause == season.NoFailure {
		err = change(ctx, r.GuildID, r.input.User.String(), setup.Ping.String())
	}
	switch {
	case err != nil && discord.IsTransient(err):
		return refusal("remind.discord_away")
	case err != nil || failure.Cause != season.NoFailure:
		return refusal("remind.cannot")
	}
	b.reply(r, r.notice(done))
	return nil
}
