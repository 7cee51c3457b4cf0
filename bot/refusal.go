package bot

import (
	"errors"

	"twenty48/bot/internal/throttle"
	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/render"
)

var (
	errUnknown  = errors.New("no such route")
	errTooFast  = errors.New("over the user's rate limit")
	errCrowded  = errors.New("the lanes are full")
	errLate     = errors.New("the input waited too long on its lane")
	errExpired  = errors.New("the input came too late to be answered")
	errNotAdmin = errors.New("not an admin")
	errPanic    = errors.New("the handler panicked")
)

// refusal is an error that names its own notice. An error that only one handler returns needs no row in explanations.
type refusal render.Key

func (r refusal) Error() string { return string(r) }

// explanations give the notice for each expected error. The first row that matches is used.
var explanations = []struct {
	cause  error
	notice render.Key
	result result
}{
	{play.ErrUnsure, "notice.store_unsure", unavailable},
	{play.ErrUnavailable, "notice.store_away", unavailable},
	{play.ErrUpgrading, "notice.upgrading", throttled},
	{play.ErrDamaged, "notice.damaged", failed},
	{play.ErrConflict, "notice.crowded", throttled},
	{errCrowded, "notice.crowded", throttled},
	{errLate, "notice.late", throttled},
	{errTooFast, "notice.too_fast", throttled},
	{throttle.ErrBusy, "notice.busy", throttled},
	{errUnknown, "notice.unknown", refused},
	{errNotAdmin, "notice.admin_only", refused},
	{engine.ErrOver, "notice.game_over", refused},
	{play.ErrRepeated, "notice.already_done", refused},
	{play.ErrNowPrivate, "notice.concealed", refused},
	{play.ErrNotFound, "notice.gone", refused},
	{play.ErrNoGame, "notice.no_game", refused},
	{play.ErrNoFinishedGame, "notice.no_finished_game", refused},
	{play.ErrNoRecord, "notice.no_record", refused},
	{play.ErrNotReviewable, "notice.not_reviewable", refused},
	{play.ErrNotInThisMode, "notice.no_aids", refused},
	{play.ErrServerOnly, "notice.server_only", refused},
	{play.ErrEventCancelled, "notice.event_was_cancelled", refused},
	{play.ErrEventGone, "notice.event_gone", refused},
	{play.ErrEventClosing, "notice.event_winding_up", refused},
	{play.ErrNoEvent, "notice.no_event", refused},
	{play.ErrEventTaken, "notice.event_taken", refused},
	{play.ErrNotThatDay, "notice.not_that_day", refused},
	{play.ErrPuzzleOpen, "puzzle.still_open", refused},
	{match.ErrEventOpen, "notice.event_open", refused},
	{match.ErrBlocked, "notice.blocked", refused},
	{match.ErrOpponentBlocked, "notice.opponent_blocked", refused},
	{match.ErrOwnOpponent, "notice.duel_yourself", refused},
	{match.ErrAskedLately, "notice.duel_lately", refused},
	{match.ErrTooManyDuels, "notice.duel_too_many", refused},
	{match.ErrOpponentBusy, "notice.duel_rival_busy", refused},
	{match.ErrNotInDuel, "notice.duel_not_yours", refused},
	{match.ErrNotInvited, "notice.duel_not_asked", refused},
}

// classify finds an error's notice, and how to count it. Errors whose notice has arguments are listed
// here. An error that matches nothing is a bug.
func classify(p *render.Printer, err error) (render.Notice, result) {
	for _, known := range explanations {
		if errors.Is(err, known.cause) {
			return p.Notice(known.notice), known.result
		}
	}
	if e, ok := errors.AsType[refusal](err); ok {
		return p.Notice(render.Key(e)), refused
	}
	if errors.Is(err, match.ErrBlocklistFull) {
		return p.BlocklistFull(), refused
	}
	if e, ok := errors.AsType[unknownZoneError](err); ok {
		return p.UnknownZone(string(e)), refused
	}
	if e, ok := errors.AsType[badOptionError](err); ok {
		return p.BadOption(string(e)), refused
	}
	if e, ok := errors.AsType[*engine.NotationError](err); ok {
		return p.BadMoves(e), refused
	}
	if e, ok := errors.AsType[throttle.CooldownError](err); ok {
		return p.CooldownFor(e.Action, e.Wait), throttled
	}
	if e, ok := errors.AsType[*play.NoPuzzleError](err); ok {
		return p.NoPuzzle(e.NoPuzzle), refused
	}
	if e, ok := errors.AsType[*relay.WaitError](err); ok {
		return p.RelayWait(e), refused
	}
	if e, ok := errors.AsType[*play.OpenDuelError](err); ok {
		return p.Sealed(e.Until), refused
	}
	if e, ok := errors.AsType[*play.DailyTakenError](err); ok {
		return p.DailyTaken(e.Next), refused
	}
	if e, ok := errors.AsType[*play.ChannelError](err); ok {
		return p.NotInThisChannel(e.Allowed), refused
	}
	return p.Notice("notice.failed"), failed
}

// explain reports an error, and returns the notice for the player.
func (b *bot) explain(r *request, err error) *render.Message {
	b.report(r.route, err)
	if e, ok := errors.AsType[*play.NoBoardError](err); ok {
		return r.printer().OfferGames(e.Current, e.Unfinished)
	}
	notice, _ := classify(r.printer(), err)
	return notice.Message()
}

// report counts an error, and logs it if the host should know.
func (b *bot) report(route string, err error) {
	_, result := classify(render.English(), err)
	b.metrics.count(route, result)
	switch result {
	case failed:
		b.log.Error("an input failed", "route", route, "error", err)
	case unavailable:
		b.outageLog.Do(func() { b.log.Warn("Redis is out of service; inputs are refused until it is back", "error", err) })
	}
}
