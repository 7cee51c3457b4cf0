package discord

import (
	"errors"
	"fmt"
	"net/http"
)

// Kinds of refusal, for use with errors.Is.
var (
	ErrUnauthorized    = errors.New("discord refused the bot token")
	ErrForbidden       = errors.New("the bot lacks access or a permission")
	ErrExpired         = errors.New("the interaction has expired")
	ErrAlreadyAnswered = errors.New("the interaction was already answered")
)

// Discord's JSON error codes.
const (
	codeUnknownWebhook      = 10015
	codeUnknownInteraction  = 10062
	codeAlreadyAcknowledged = 40060
	codeMissingAccess       = 50001
	codeMissingPermissions  = 50013
	codeInvalidWebhookToken = 50027
)

// Error is a refusal by Discord. It never holds a token or a URL.
type Error struct {
	Status  int // HTTP status
	Code    int // Discord's JSON error code, or 0
	Message string
}

func (e *Error) Error() string {
	if e.Code == 0 {
		return fmt.Sprintf("Discord answered %d: %s", e.Status, e.Message)
	}
	return fmt.Sprintf("Discord answered %d (code %d): %s", e.Status, e.Code, e.Message)
}

// Is matches the kinds of refusal above.
func (e *Error) Is(target error) bool {
	switch e.Code {
	case codeUnknownWebhook, codeUnknownInteraction, codeInvalidWebhookToken:
		return target == ErrExpired
	case codeAlreadyAcknowledged:
		return target == ErrAlreadyAnswered
	case codeMissingAccess, codeMissingPermissions:
		return target == ErrForbidden
	}
	return e.Status == http.StatusUnauthorized && target == ErrUnauthorized
}
