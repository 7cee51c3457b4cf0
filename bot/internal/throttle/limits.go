// Package throttle keeps one user, or one kind of work, from using up the bot.
//
// [Limits] has the rules for each user: a rate of inputs, a cooldown between costly actions, and
// a guard against double clicks on a board. [Pool] bounds the processor time that slow
// work takes from moves. Both are in memory, so each process counts for itself.
package throttle

import (
	"math"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"twenty48/bot/internal/cache"
	"twenty48/engine/match"
	"twenty48/render"
)

// burstSeconds is how many seconds' worth of inputs a user may send at once.
const burstSeconds = 3

// Cooldown is the least time between two of a user's actions of one kind.
type Cooldown struct {
	Action render.Action
	Period time.Duration
}

// CooldownError says how long a user has still to wait.
type CooldownError struct {
	Action render.Action
	Wait   time.Duration
}

func (e CooldownError) Error() string { return "cooling down for " + e.Wait.String() }

type userCooldown struct {
	user     match.UserID
	cooldown Cooldown
}

// Limits holds the state of the users who were active most recently. It is safe for concurrent use.
type Limits struct {
	perSecond float64
	now       func() time.Time
	buckets   *lru.Cache[match.UserID, *rate.Limiter]
	started   *lru.Cache[userCooldown, time.Time]
	clicks    *lru.Cache[match.UserID, handledClick]
}

// NewLimits allows each user perSecond inputs a second. Zero turns off the rate limit, the
// cooldowns and the double-click guard. The last two go by now, and the rate by the real clock.
func NewLimits(perSecond float64, now func() time.Time) *Limits {
	return &Limits{
		perSecond: perSecond, now: now,
		buckets: cache.New[match.UserID, *rate.Limiter](cache.Users),
		started: cache.New[userCooldown, time.Time](cache.Users),
		clicks:  cache.New[match.UserID, handledClick](cache.Users),
	}
}

// AllowInput counts an input, unless it is over the user's rate.
func (l *Limits) AllowInput(user match.UserID) bool {
	return l.perSecond == 0 || l.bucket(user).Allow()
}

// Charge counts extra inputs, up to one burst, for an input that was costly. The user may go into
// debt, and is then refused until the rate has paid that off.
func (l *Limits) Charge(user match.UserID, inputs int) {
	if l.perSecond > 0 && inputs > 0 {
		bucket := l.bucket(user)
		bucket.ReserveN(time.Now(), min(inputs, bucket.Burst()))
	}
}

func (l *Limits) bucket(user match.UserID) *rate.Limiter {
	bucket, ok := l.buckets.Get(user)
	if !ok {
		bucket = rate.NewLimiter(rate.Limit(l.perSecond), int(math.Ceil(l.perSecond*burstSeconds)))
		l.buckets.Add(user, bucket)
	}
	return bucket
}

// CheckCooldown returns a [CooldownError] while the user's cooldown runs.
func (l *Limits) CheckCooldown(user match.UserID, c Cooldown) error {
	if started, ok := l.started.Peek(userCooldown{user, c}); ok {
		if wait := c.Period - l.now().Sub(started); wait > 0 {
			return CooldownError{c.Action, wait}
		}
	}
	return nil
}

// StartCooldown notes that the user has done the action now.
func (l *Limits) StartCooldown(user match.UserID, c Cooldown) {
	if l.perSecond > 0 {
		l.started.Add(userCooldown{user, c}, l.now())
	}
}

// CancelCooldown is for an action that failed.
func (l *Limits) CancelCooldown(user match.UserID, c Cooldown) {
	l.started.Remove(userCooldown{user, c})
}
