package announce

import (
	"context"
	"time"

	"twenty48/engine/match"
	"twenty48/engine/season"
)

// dropDeparted asks Discord, once a week, about a few absent players, and takes those who have left off the
// leaderboards. It stores the check first, so that a run that is cut off adds no questions.
func (v *run) dropDeparted(ctx context.Context) error {
	if !v.MemberCheckDue() {
		return nil
	}
	if v.Season.MembersChecked.IsZero() {
		// Each server gets its own time of the week, so that the checks do not all compete with the posts at midnight.
		offset := time.Duration(v.Scope.Server>>22) * time.Millisecond % season.CheckInterval
		return v.save(ctx, func(s *season.Season) { s.MembersChecked = v.Now.Add(-offset) })
	}
	absent, err := v.announcer.Play.AbsentLeaders(ctx, v.ServerState)
	if err != nil {
		return err
	}
	if err := v.save(ctx, func(s *season.Season) { s.MembersChecked = v.Now }); err != nil {
		return err
	}
	for _, user := range v.MembersToAsk(absent) {
		member, err := v.announcer.Client.IsMember(ctx, v.Scope.Server.String(), user.String())
		if err != nil {
			return ignoreRefusal(err)
		}
		if !member {
			v.try(ctx, v.Scope, func(ctx context.Context) error {
				return v.announcer.Play.HideScores(ctx, match.PlayerID{Scope: v.Scope, User: user})
			})
		}
	}
	return nil
}
