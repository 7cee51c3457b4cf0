package play

import (
	"errors"
	"fmt"
	"time"

	"twenty48/engine/match"
	"twenty48/storage"
)

// Errors of the store.
var (
	ErrUnavailable = storage.ErrUnavailable
	ErrConflict    = storage.ErrConflict
	ErrDamaged     = storage.ErrDamaged
	ErrNotFound    = storage.ErrNotFound
	ErrUpgrading   = storage.ErrUpgrading
	// ErrPartial says that the first step of an admin's change is stored, and a later one may not be.
	ErrPartial = errors.New("the change stopped halfway")
	ErrUnsure  = errors.New("the input may or may not have been stored")
)

// Refusals. Nothing has changed.
var (
	ErrRepeated       = errors.New("the input was applied before")
	ErrNoGame         = errors.New("no game is under way")
	ErrNoFinishedGame = errors.New("no game has been finished")
	ErrNoRecord       = errors.New("no record at that size")
	ErrNotReviewable  = errors.New("no finished game of a size that can be reviewed")
	ErrNotInThisMode  = errors.New("the game's mode does not allow that")
	ErrServerOnly     = errors.New("contests need a server")
	ErrNowPrivate     = fmt.Errorf("%w for this message: the game has gone on in private", ErrNotFound)
	ErrNoEvent        = errors.New("no such event")
	ErrEventCancelled = fmt.Errorf("%w: it was cancelled", ErrNoEvent)
	ErrEventGone      = fmt.Errorf("%w: its standings are no longer kept", ErrNoEvent)
	ErrEventClosing   = errors.New("the last event's standings are not final yet")
	ErrClosed         = errors.New("the contest has closed")
	ErrEventTaken     = errors.New("the try at the event is already taken")
	ErrNotThatDay     = errors.New("no game in that day's daily game")
	ErrNotABoard      = errors.New("the reaction is no move")
)

// OpenDuelError refuses to show a duel's game while the rival can still play its tiles.
type OpenDuelError struct{ Until time.Time }

func (*OpenDuelError) Error() string { return "the game's duel is still open" }

// DailyTakenError refuses a second try at the daily game.
type DailyTakenError struct{ Next time.Time }

func (*DailyTakenError) Error() string { return storage.ErrTryTaken.Error() }

// ChannelError refuses a public post outside the channels that the admins chose.
type ChannelError struct{ Allowed []match.ChannelID }

func (*ChannelError) Error() string { return "public posts are limited to other channels" }
