package bot

import (
	"errors"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

var (
	errUnknown  = errors.New("no such route")
	errTooFast  = errors.New("over the user's rate limit")
	errCrowded  = errors.New("no room in time for the input")
	errLate     = errors.New("the input waited out its time in the lane")
	errExpired  = errors.New("the input came too late to be answered")
	errNotAdmin = errors.New("not an admin")
	errPanic    = errors.New("the handler panicked")
)

// refusal is a notice as an error, for a handler that knows best what to say.
type refusal render.Notice

func (r refusal) Error() string { return string(r) }

// explanations are tried in order. An error that none of them matches is a fault.
var explanations = []struct {
	cause  error
	notice render.Notice
	result result
}{
	{play.ErrUnsure, render.StoreUnsure, unavailable},
	{play.ErrUnavailable, render.StoreAway, unavailable},
	{play.ErrDamaged, render.Damaged, failed},
	{play.ErrContended, render.Crowded, throttled},
	{errCrowded, render.Crowded, throttled},
	{errLate, render.Late, throttled},
	{errTooFast, render.TooFast, throttled},
	{errBusy, render.Busy, throttled},
	{errUnknown, render.Unknown, refused},
	{errNotAdmin, render.AdminOnly, refused},
	{engine.ErrOver, render.GameOver, refused},
	{play.ErrRepeated, render.AlreadyDone, refused},
	{play.ErrConcealed, render.Concealed, refused},
	{play.ErrGone, render.Gone, refused},
	{play.ErrNoGame, render.NoGame, refused},
	{play.ErrNoFinishedGame, render.NoFinishedGame, refused},
	{play.ErrNoRecord, render.NoRecord, refused},
	{play.ErrNotReviewable, render.NotReviewable, refused},
	{play.ErrNotInThisMode, render.NoAids, refused},
	{play.ErrServerOnly, render.ServerOnly, refused},
	{play.ErrNoEvent, render.NoEvent, refused},
	{play.ErrEventTaken, render.EventTaken, refused},
	{play.ErrNotThatDay, render.NotThatDay, refused},
	{match.ErrEventOpen, render.EventOpen, refused},
	{match.ErrBlocked, render.Blocked, refused},
	{match.ErrOpponentBlocked, render.OpponentBlocked, refused},
	{match.ErrBlocklistFull, render.BlocklistFull, refused},
	{match.ErrOwnOpponent, render.DuelYourself, refused},
	{match.ErrAskedLately, render.DuelLately, refused},
	{match.ErrTooManyDuels, render.DuelTooMany, refused},
	{match.ErrOpponentBusy, render.DuelRivalBusy, refused},
	{match.ErrNotInDuel, render.DuelNotYours, refused},
	{match.ErrNotInvited, render.DuelNotAsked, refused},
}

func classify(err error) (render.Notice, result) {
	for _, known := range explanations {
		if errors.Is(err, known.cause) {
			return known.notice, known.result
		}
	}
	if e, ok := errors.AsType[refusal](err); ok {
		return render.Notice(e), refused
	}
	if e, ok := errors.AsType[badOptionError](err); ok {
		return render.BadOption(string(e)), refused
	}
	if e, ok := errors.AsType[*engine.NotationError](err); ok {
		return render.BadMoves(e), refused
	}
	if e, ok := errors.AsType[cooldownError](err); ok {
		return render.CooldownFor(e.chore, e.wait), throttled
	}
	if e, ok := errors.AsType[*play.SealedError](err); ok {
		return render.Sealed(e.Until), refused
	}
	if e, ok := errors.AsType[*play.DailyTakenError](err); ok {
		return render.DailyTaken(e.Next), refused
	}
	if e, ok := errors.AsType[*play.ChannelError](err); ok {
		return render.NotInThisChannel(e.Allowed), refused
	}
	return render.Failed, failed
}

// explain reports an error, and says what to tell the player.
func (b *bot) explain(route string, err error) render.Notice {
	b.report(route, err)
	notice, _ := classify(err)
	return notice
}

// report counts an error, and logs it if the host should know.
func (b *bot) report(route string, err error) {
	_, result := classify(err)
	b.metrics.count(route, result)
	switch result {
	case failed:
		b.log.Error("an input failed", "route", route, "error", err)
	case unavailable:
		b.outageLog.Do(func() { b.log.Warn("Redis is out of service; inputs are refused until it does", "error", err) })
	}
}
