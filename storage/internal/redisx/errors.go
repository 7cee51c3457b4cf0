package redisx

import (
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/redis/go-redis/v9"
)

var (
	// ErrUnavailable means that Redis gave no usable answer, or refused; see [RefusedError].
	ErrUnavailable = errors.New("redis is unavailable")
	// ErrUnconfirmed comes with [ErrUnavailable] when a write may have been stored all the same.
	ErrUnconfirmed = errors.New("the write is unconfirmed")
	// ErrConflict means that another write came first and nothing was written. Load and try again.
	ErrConflict = errors.New("changed since it was loaded")
	// ErrDamaged means that a key has the wrong type, or that its value cannot be decoded.
	ErrDamaged = errors.New("unreadable record")
)

// Cause is why Redis refuses a command.
type Cause string

// The causes. Each lasts until the host acts.
const (
	OutOfMemory Cause = "it has reached maxmemory"
	ReadOnly    Cause = "it is a read-only replica"
	CannotSave  Cause = "it cannot save to its disk, which may be full"
	NoScripts   Cause = "it does not let this user run scripts"
	Forbidden   Cause = "this user's ACL forbids a command or a key"
)

// RefusedError means that Redis answered, and would not run the command. Trying again at once does
// not help. It leaves out Redis's own words, which may quote a record.
type RefusedError struct{ Cause Cause }

func (e *RefusedError) Error() string { return "redis refuses: " + string(e.Cause) }

// Unwrap makes a refusal an [ErrUnavailable].
func (*RefusedError) Unwrap() error { return ErrUnavailable }

// refusals are tried in order, and match anywhere in a reply: Redis puts a prefix before a script's
// error, and the prefix differs between versions.
var refusals = []struct {
	words string
	cause Cause
}{
	{"OOM command not allowed", OutOfMemory},
	{"READONLY ", ReadOnly},
	{"MISCONF ", CannotSave},
	{"unknown command 'eval", NoScripts},
	{"unknown command `eval", NoScripts},
	{"permissions to run the 'eval", NoScripts},
	{"NOPERM ", Forbidden},
	{"ACL failure in script", Forbidden},
	{"The user executing the script can't", Forbidden},
}

// Classify turns an error of go-redis into one of this package's.
func Classify(err error) error {
	switch {
	case err == nil:
		return nil
	case redis.HasErrorPrefix(err, "WRONGTYPE"):
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	case isReply(err):
		for _, refusal := range refusals {
			if strings.Contains(err.Error(), refusal.words) {
				return &RefusedError{Cause: refusal.cause}
			}
		}
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// CommandError is the classified error of a command on one key. A missing key is not an error.
func CommandError(command redis.Cmder) error {
	switch err := command.Err(); {
	case err == nil, errors.Is(err, redis.Nil):
		return nil
	case redis.HasErrorPrefix(err, "WRONGTYPE"):
		return fmt.Errorf("%w: key %v: %w", ErrDamaged, command.Args()[1], err)
	default:
		return Classify(err)
	}
}

// classifyWrite is [Classify] for a write. It adds [ErrUnconfirmed] if the write may have run.
func (c *Client) classifyWrite(err error) error {
	classified := Classify(err)
	if _, refused := errors.AsType[*RefusedError](classified); refused || !errors.Is(classified, ErrUnavailable) {
		return classified
	}
	// A Cluster client sends a command again by itself, and reports only the last try.
	if errors.Is(err, errUnsent) || c.oneNode && (isReply(err) || gotNoConnection(err)) {
		return classified
	}
	return fmt.Errorf("%w: %w", ErrUnconfirmed, classified)
}

func isReply(err error) bool {
	_, ok := errors.AsType[redis.Error](err)
	return ok
}

func gotNoConnection(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	return ok && network.Op == "dial" || errors.Is(err, redis.ErrPoolTimeout) || errors.Is(err, redis.ErrPoolExhausted)
}

// PreferError returns the first error, unless that is nil or [ErrDamaged] and there is a second.
// Many callers ignore damage, so it must not hide another failure.
func PreferError(first, second error) error {
	if first == nil || second != nil && errors.Is(first, ErrDamaged) {
		return second
	}
	return first
}
