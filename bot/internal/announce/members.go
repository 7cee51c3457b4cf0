package announce

import (
	"context"
	"time"

	"twenty48/engine/match"
	"twenty48/engine/season"
)

// dropDeparted asks Discord, once a week, about a few absent players, and takes those who have left off the
// leaderboards. It stores the check first, so that a run that is cut off adds no questions.
func (r *run) dropDeparted(ctx context.Context) error {
	if !r.MemberCheckDue() {
		return nil
	}
	if r.Season.MembersChecked.IsZero() {
		// Each server gets its own time of the week, so that the checks do not all compete with the posts at midnight.
		offset := time.Duration(r.Scope.Server>>22) * time.Millisecond % season.CheckInterval
		return r.save(ctx, func(s *season.Season) { s.MembersChecked = r.Now.Add(-offset) })
	}
	absent, err := r.announcer.Play.AbsentLeaders(ctx, r.ServerState)
	if err != nil {
		return err
	}
	if err := r.save(ctx, func(s *season.Season) { s.MembersChecked = r.Now }); err != nil {
		return err
	}
	for _, user := range r.MembersToAsk(absent) {
		member, err := r.announcer.Client.IsMember(ctx, r.Scope.Server.String(), user.String())
		if err != nil {
			return ignoreRefusal(err)
		}
		if !member {
			r.try(ctx, r.Scope, func(ctx context.Context) error {
				return r.announcer.Play.HideScores(ctx, match.PlayerID{Scope: r.Scope, User: user})
			})
		}
	}
	return nil
}
