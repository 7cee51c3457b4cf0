package bot

import (
	"math"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"twenty48/engine/match"
	"twenty48/render"
)

const (
	burstSeconds = 3
	// trackedUsers bounds the limiter's memory. Whoever drops out has been idle the longest.
	trackedUsers = 20_000
)

// chore is a costly or noisy thing that a user must pause between.
type chore struct {
	kind     render.Chore
	cooldown time.Duration
}

var (
	hintChore   = chore{render.HintChore, 2 * time.Second}
	reviewChore = chore{render.ReviewChore, 15 * time.Second}
	replayChore = chore{render.ReplayChore, 15 * time.Second}
	shareChore  = chore{render.ShareChore, time.Minute}
	exportChore = chore{render.ExportChore, time.Minute}
	statsChore  = chore{render.StatsChore, 2 * time.Second}
	// inviteChore cools down only after a deletion, which wipes what the limits on invitations count.
	inviteChore = chore{render.InviteChore, time.Hour}
)

type userChore struct {
	user  match.UserID
	chore chore
}

type cooldownError struct {
	chore render.Chore
	wait  time.Duration
}

func (e cooldownError) Error() string { return "cooling down for " + e.wait.String() }

// limits holds each user's rate limit and cooldowns, within this process.
type limits struct {
	perSecond float64 // 0 turns everything off
	now       func() time.Time
	buckets   *lru.Cache[match.UserID, *rate.Limiter]
	lastDone  *lru.Cache[userChore, time.Time]
	questions *lru.Cache[match.ViewID, question]
}

func newLimits(perSecond float64, now func() time.Time) *limits {
	return &limits{
		perSecond: perSecond, now: now,
		buckets:   newLRU[match.UserID, *rate.Limiter](trackedUsers),
		lastDone:  newLRU[userChore, time.Time](trackedUsers),
		questions: newLRU[match.ViewID, question](rememberedMessages),
	}
}

func (l *limits) allowInput(user match.UserID) bool {
	if l.perSecond == 0 {
		return true
	}
	return l.bucket(user).Allow()
}

// charge counts a costly input as several. The user's next ones wait until it is paid off.
func (l *limits) charge(user match.UserID, inputs int) {
	if l.perSecond > 0 && inputs > 0 {
		bucket := l.bucket(user)
		bucket.ReserveN(time.Now(), min(inputs, bucket.Burst()))
	}
}

func (l *limits) bucket(user match.UserID) *rate.Limiter {
	bucket, ok := l.buckets.Get(user)
	if !ok {
		bucket = rate.NewLimiter(rate.Limit(l.perSecond), int(math.Ceil(l.perSecond*burstSeconds)))
		l.buckets.Add(user, bucket)
	}
	return bucket
}

func (l *limits) checkCooldown(user match.UserID, c chore) error {
	if last, ok := l.lastDone.Peek(userChore{user, c}); ok {
		if wait := c.cooldown - l.now().Sub(last); wait > 0 {
			return cooldownError{c.kind, wait}
		}
	}
	return nil
}

func (l *limits) cancelCooldown(user match.UserID, c chore) { l.lastDone.Remove(userChore{user, c}) }

func (l *limits) startCooldown(user match.UserID, c chore) {
	if l.perSecond > 0 {
		l.lastDone.Add(userChore{user, c}, l.now())
	}
}
