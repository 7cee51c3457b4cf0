package discord

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Kinds of refusal, for use with errors.Is.
var (
	ErrUnauthorized    = errors.New("discord refused the bot token")
	ErrExpired         = errors.New("the interaction has expired")
	ErrAlreadyAnswered = errors.New("the interaction was already answered")
	// ErrBanned comes from Cloudflare, which stands in front of Discord.
	ErrBanned = errors.New("this machine's address is blocked")

	// ErrNoAccess refuses a call about a channel that the bot cannot view.
	ErrNoAccess       = errors.New("the bot cannot view the channel")
	ErrChannelDeleted = errors.New("the channel has been deleted")
	ErrMessageDeleted = errors.New("the message has been deleted")
	// ErrThreadArchived refuses an edit. A new message unarchives the thread, unless that meets ErrThreadLocked.
	ErrThreadArchived = errors.New("the thread is archived")
	ErrThreadLocked   = errors.New("the thread is locked")
	// ErrTwoFactor refuses a change of roles until the application's owner turns two-factor authentication on.
	ErrTwoFactor = errors.New("the server requires two-factor authentication for moderation")
)

// JSON error codes that discordgo has no name for.
const (
	codeOldMessageEdits   = 30046
	codeCloudflareBlock   = 40333
	codeTwoFactorRequired = 60003
)

// refusalKinds gives the kind of refusal that each of Discord's JSON error codes stands for.
var refusalKinds = map[int]error{
	discordgo.ErrCodeUnknownWebhook:                        ErrExpired,
	discordgo.ErrCodeUnknownInteraction:                    ErrExpired,
	discordgo.ErrCodeInvalidWebhookTokenProvided:           ErrExpired,
	discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged: ErrAlreadyAnswered,
	discordgo.ErrCodeMissingAccess:                         ErrNoAccess,
	discordgo.ErrCodeUnknownChannel:                        ErrChannelDeleted,
	discordgo.ErrCodeUnknownMessage:                        ErrMessageDeleted,
	discordgo.ErrCodePerformedOperationOnArchivedThread:    ErrThreadArchived,
	discordgo.ErrCodeThreadIsLocked:                        ErrThreadLocked,
	codeTwoFactorRequired:                                  ErrTwoFactor,
}

// Error is a refusal by Discord. It never holds a token or a URL.
type Error struct {
	Status  int // HTTP status
	Code    int // Discord's JSON error code, or 0
	Message string
	// RetryAfter is how long a rate limit lasts, or 0 for any other refusal.
	RetryAfter time.Duration

	banned bool
}

func (e *Error) Error() string {
	if e.Code == 0 {
		return fmt.Sprintf("Discord answered %d: %s", e.Status, e.Message)
	}
	return fmt.Sprintf("Discord answered %d (code %d): %s", e.Status, e.Code, e.Message)
}

// Is matches the kinds of refusal above.
func (e *Error) Is(target error) bool {
	if e.banned {
		return target == ErrBanned
	}
	if kind, known := refusalKinds[e.Code]; known {
		return target == kind
	}
	return e.Status == http.StatusUnauthorized && target == ErrUnauthorized
}

// IsTransient reports whether a failure is transient, so that the same call may work later:
// a network error, a rate limit, a block by Cloudflare or a fault on Discord's side.
func IsTransient(err error) bool {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.banned || refusal.Code == codeCloudflareBlock ||
			refusal.Status == http.StatusTooManyRequests || refusal.Status >= http.StatusInternalServerError
	}
	return !errors.Is(err, errBadURL) && !errors.Is(err, ErrAlreadyAnswered) && !errors.Is(err, ErrNoServerInstall)
}

// RetryAfter is how long the rate limit behind an error lasts, or 0 if there is none.
func RetryAfter(err error) time.Duration {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.RetryAfter
	}
	return 0
}

// HasCode reports whether an error is Discord's refusal with one of these JSON error codes.
func HasCode(err error, codes ...int) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, refusal.Code)
}
